// Compiles and loads judges; see oracle.h.
#include "grade/oracle.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "core/files.h"
#include "core/kit.h"
#include "core/list.h"
#include "core/text.h"
#include "run/compile.h"

#define RESTORE_FIX "restore or correct that file: it is part of the lab's definition"

static bool hash_file(GChecksum *hash, const char *path, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autofree char *text = file_read_text(path, &cause);
    if (!text) {
        g_autofree char *said = error_cause(cause);
        return unable(error, RESTORE_FIX, "%s", said);
    }
    g_checksum_update(hash, (const guchar *)text, (gssize)strlen(text) + 1);
    return true;
}

// Of all that the compiled judge depends on.
static char *version_of(const struct definition *lab, const char *source, GError **error)
{
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    g_autofree char *interface = kit_path("common/judge.h");
    g_checksum_update(hash, (const guchar *)VERSION, -1);
    if (!hash_file(hash, interface, error) || !hash_file(hash, source, error))
        return NULL;
    g_autoptr(GPtrArray) names = folder_names(lab->folder);
    EACH (const char, name, names) {
        g_autofree char *path = g_build_filename(lab->folder, name, NULL);
        if (g_str_has_suffix(name, ".h") && !hash_file(hash, path, error))
            return NULL;
    }
    return g_strdup(g_checksum_get_string(hash));
}

// Several graders may do this at once, so the library gets its name only when it is whole.
static bool compile_judge(const char *source, const char *library, GError **error)
{
    g_autofree char *partial = g_strdup_printf("%s.%08x", library, g_random_int());
    g_autoptr(Process) compiler =
        compile_start(FLAVOUR_JUDGE, (const char *[]){source, NULL}, partial, error);
    if (!compiler)
        return false;
    process_finish(compiler, (struct limits){0});
    return (process_succeeded(compiler) && rename(partial, library) == 0) ||
           unable(error, RESTORE_FIX, "the lab's judge does not compile:\n%s",
                  g_strchomp(compiler->output->str));
}

bool oracle_load(const struct definition *lab, struct oracle *oracle, GError **error)
{
    g_autofree char *source = g_build_filename(lab->folder, "judge.c", NULL);
    g_autofree char *version = version_of(lab, source, error);
    g_autofree char *cache = version ? cache_folder("judges", error) : NULL;
    if (!cache)
        return false;
    g_autofree char *library = g_strdup_printf("%s/%s-%s.so", cache, lab->name, version);
    if (access(library, R_OK) != 0 && !compile_judge(source, library, error))
        return false;
    void *const loaded = dlopen(library, RTLD_NOW);
    if (!loaded)
        return unable(error,
                      "correct judge.c; or set FENCELINE_CACHE to a folder where programs may run",
                      "cannot load the lab's judge: %s", dlerror());
    *(void **)&oracle->pose = dlsym(loaded, "pose");
    *(void **)&oracle->review = dlsym(loaded, "review");
    return oracle->pose || unable(error, RESTORE_FIX, "%s does not define `pose`", source);
}
