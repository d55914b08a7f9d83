// Files and folders, with errors that name the cause and the fix.
#ifndef FENCELINE_FILES_H
#define FENCELINE_FILES_H

#include "core/error.h"

enum { LARGEST_TEXT_FILE = 1 << 20 };

// A text file that a person wrote, for g_free: less its byte-order mark and with plain newlines.
// Refuses anything but a regular file of at most LARGEST_TEXT_FILE bytes that holds text.
char *file_read_text(const char *path, GError **error);

// Replaces a file in one step, making its folder if need be.
bool file_write(const char *path, const char *text, GError **error);
bool file_write_bytes(const char *path, GBytes *bytes, GError **error);

// The names in a folder that do not start with a dot, sorted. Empty if there is no such folder.
GPtrArray *folder_names(const char *folder);

// The same, with those that do.
GPtrArray *folder_entries(const char *folder);

// `path` as a person should see it, for g_free: relative, if it is below the current folder.
char *path_shown(const char *path);

#endif
