// Compiled programs, by content; see shelf.h. An entry is its key followed by the program.
#include "run/shelf.h"

#include <string.h>
#include <sys/stat.h>

#include "core/files.h"
#include "core/kit.h"
#include "core/list.h"

// Anything that reads another file, but for an #include of a header by a plain name. A false alarm
// only means that the program is compiled.
#define OTHER_INPUT                                                                                \
    "#\\s*(include(?!\\s*(<[\\w/]+\\.h>|\"[\\w-]+\\.h\"))|import|embed)|__has_include|asm|"        \
    "__TIME|__DATE"

// The tools and libraries are not read, since that would take as long as linking.
static void hash_identity(GChecksum *hash, const char *path)
{
    struct stat about = {0};
    if (path)
        stat(path, &about);
    const gint64 facts[] = {(gint64)about.st_ino, about.st_size, about.st_ctim.tv_sec,
                            about.st_ctim.tv_nsec};
    g_checksum_update(hash, (const guchar *)facts, sizeof facts);
}

static void hash_tools(GChecksum *hash)
{
    static const char *const of_the_kit[] = {"build/lib/libcommon.a", "build/lib/hooks.o",
                                             "build/lib/hooks.flags",
                                             "build/lib/loader/libOpenCL.so.1"};
    g_autofree char *compiler = g_find_program_in_path("gcc");
    hash_identity(hash, compiler);
    hash_identity(hash, "/proc/self/exe"); // which holds the compiler's options
    for (size_t i = 0; i < G_N_ELEMENTS(of_the_kit); i++) {
        g_autofree char *path = kit_path("%s", of_the_kit[i]);
        hash_identity(hash, path);
    }
    g_autofree char *common = kit_path("common");
    g_autoptr(GPtrArray) names = folder_names(common);
    EACH (const char, name, names) {
        g_autofree char *path = g_build_filename(common, name, NULL);
        hash_identity(hash, path);
    }
}

static void hash_text(GChecksum *hash, const char *text)
{
    g_checksum_update(hash, (const guchar *)text, (gssize)strlen(text) + 1);
}

char *shelf_key(enum flavour flavour, const char *folder)
{
    if (g_getenv("CPATH") || g_getenv("C_INCLUDE_PATH")) // the user's own headers may be there
        return NULL;
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(hash, (const guchar *)&flavour, sizeof flavour);
    hash_tools(hash);
    g_autoptr(GPtrArray) names = folder_names(folder);
    EACH (const char, name, names) {
        if (!g_str_has_suffix(name, ".c") && !g_str_has_suffix(name, ".h"))
            continue;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *text = file_read_text(path, NULL);
        if (!text || g_regex_match_simple(OTHER_INPUT, text, G_REGEX_RAW, 0))
            return NULL;
        hash_text(hash, name);
        hash_text(hash, text);
    }
    return g_strdup(g_checksum_get_string(hash));
}

static char *entry_path(const char *name)
{
    g_autofree char *folder = cache_folder(SHELF_FOLDER, NULL);
    return folder ? g_build_filename(folder, name, NULL) : NULL;
}

bool shelf_take(const char *name, const char *key, const char *program)
{
    g_autofree char *path = entry_path(name);
    g_autofree char *entry = NULL;
    gsize size = 0;
    return path && g_file_get_contents(path, &entry, &size, NULL) && g_str_has_prefix(entry, key) &&
           g_file_set_contents(program, entry + strlen(key), (gssize)(size - strlen(key)), NULL);
}

void shelf_put(const char *name, const char *key, const char *program)
{
    g_autofree char *path = entry_path(name);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    if (!path || !g_file_get_contents(program, &bytes, &size, NULL))
        return;
    g_autoptr(GString) entry = g_string_append_len(g_string_new(key), bytes, (gssize)size);
    g_file_set_contents(path, entry->str, (gssize)entry->len, NULL);
}
