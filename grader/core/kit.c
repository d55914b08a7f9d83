// Where things are; see kit.h.
#include "core/kit.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "core/files.h"
#include "core/text.h"

static const char *executable(void)
{
    static char *path;
    if (!path)
        path = g_file_read_link("/proc/self/exe", NULL);
    return path;
}

// Our programs are in build/ or a folder below it.
static const char *kit_root(void)
{
    static char *root;
    if (!root)
        root = g_strndup(executable(), (size_t)(g_strrstr(executable(), "/build/") - executable()));
    return root;
}

static bool holds_folder(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_IS_DIR);
}

bool kit_is_installed(void)
{
    g_autofree char *marker = kit_path("build/installed");
    return g_file_test(marker, G_FILE_TEST_EXISTS);
}

static char *cache_root(void)
{
    const char *const chosen = g_getenv("FENCELINE_CACHE");
    return chosen && *chosen ? g_canonicalize_filename(chosen, NULL)
                             : g_build_filename(g_get_user_cache_dir(), "fenceline", NULL);
}

// Null if there is none.
static char *workspace_root(void)
{
    char *const folder = g_get_current_dir();
    for (char *end = folder + strlen(folder); end && end > folder; end = strrchr(folder, '/')) {
        *end = '\0';
        if (holds_folder(folder, WORKSPACE_MARKER) && holds_folder(folder, "labs"))
            return folder;
    }
    g_free(folder);
    return kit_is_installed() ? NULL : g_strdup(kit_root());
}

bool workspace_require(GError **error)
{
    g_autofree char *root = workspace_root();
    if (root)
        return true;
    g_autofree char *fix =
        g_strdup_printf("go to yours; or run `%s init DIR`, and then `cd DIR`", kit_command());
    return refuse(error, fix, "this folder is not in a workspace");
}

G_GNUC_PRINTF(2, 0)
static char *path_below(const char *root, const char *format, va_list arguments)
{
    g_autofree char *rest = g_strdup_vprintf(format, arguments);
    return g_build_filename(root, rest, NULL);
}

char *kit_path(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *const path = path_below(kit_root(), format, arguments);
    va_end(arguments);
    return path;
}

char *workspace_path(const char *format, ...)
{
    g_autofree char *root = workspace_root();
    if (!root)
        root = cache_root();
    va_list arguments;
    va_start(arguments, format);
    char *const path = path_below(root, format, arguments);
    va_end(arguments);
    return path;
}

char *cache_folder(const char *name, GError **error)
{
    g_autofree char *root = cache_root();
    g_autofree char *folder = g_build_filename(root, name, NULL);
    if (g_mkdir_with_parents(folder, 0700) == 0 && access(folder, W_OK | X_OK) == 0)
        return g_steal_pointer(&folder);
    unable(error, "make it writable, or set FENCELINE_CACHE to a folder that you can write",
           "cannot write to the cache folder %s: %s", root, g_strerror(errno));
    return NULL;
}

const char *kit_command(void)
{
    static char *command;
    if (!command) {
        g_autofree char *shown = path_shown(program_invocation_name);
        command = text_quoted(shown);
    }
    return command;
}
