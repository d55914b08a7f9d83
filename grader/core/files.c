// Files and folders; see files.h.
#include "core/files.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "core/list.h"

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static bool is_small_file(const char *path, const char *shown, GError **error)
{
    struct stat about;
    if (stat(path, &about) != 0)
        return refuse(error, "put the file there, under exactly that name", "cannot read %s: %s",
                      shown, g_strerror(errno));
    if (!S_ISREG(about.st_mode))
        return refuse(error, "put a plain file there", "%s is not a plain file", shown);
    if (about.st_size > LARGEST_TEXT_FILE)
        return refuse(error, "check that it is the right file",
                      "%s is larger than the limit of 1 MiB", shown);
    return true;
}

char *file_read_text(const char *path, GError **error)
{
    g_autofree char *shown = path_shown(path);
    g_autofree char *bytes = NULL;
    size_t size = 0;
    if (!is_small_file(path, shown, error) || !g_file_get_contents(path, &bytes, &size, error))
        return NULL;
    if (strlen(bytes) != size) {
        refuse(error, "save it as plain text in UTF-8",
               "%s holds zero bytes: it is UTF-16, or not text at all", shown);
        return NULL;
    }
    GString *const text = g_string_sized_new(size);
    const char *at =
        bytes + (g_str_has_prefix(bytes, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0);
    for (; *at; at++)
        if (at[0] != '\r' || at[1] != '\n')
            g_string_append_c(text, *at == '\r' ? '\n' : *at);
    return g_string_free(text, FALSE);
}

bool file_write(const char *path, const char *text, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return file_write_bytes(path, bytes, error);
}

bool file_write_bytes(const char *path, GBytes *bytes, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(GError) cause = NULL;
    const char *const fix = "free some space, or get permission to write there";
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return unable(error, fix, "cannot make the folder %s: %s", folder, g_strerror(errno));
    return g_file_set_contents_full(
               path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes),
               G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0666, &cause) ||
           unable(error, fix, "cannot write %s: %s", path, cause->message);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *folder_entries(const char *folder)
{
    GPtrArray *const names = LIST(g_free);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, by_name);
    return names;
}

GPtrArray *folder_names(const char *folder)
{
    GPtrArray *const names = folder_entries(folder);
    for (guint i = names->len; i-- > 0;)
        if (*(const char *)names->pdata[i] == '.')
            g_ptr_array_remove_index(names, i);
    return names;
}

char *path_shown(const char *path)
{
    g_autofree char *current = g_get_current_dir();
    const size_t length = strlen(current);
    return g_strdup(g_str_has_prefix(path, current) && path[length] == '/' ? path + length + 1
                                                                           : path);
}
