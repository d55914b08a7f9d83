// An INI file as sections of entries that remember their lines, so that a mistake in one can be
// shown. A value goes on over indented lines. A key may stand only once in a section.
#ifndef FENCELINE_INI_H
#define FENCELINE_INI_H

#include "core/error.h"

struct ini_entry {
    char *key, *value;
    unsigned line;
    bool used; // set by ini_entry
};

struct ini_section {
    char *name;
    unsigned line;      // of its first entry
    GPtrArray *entries; // of struct ini_entry, in order
};

struct ini {
    char *shown; // the path
    GPtrArray *sections;
};

struct ini *ini_read(const char *path, GError **error);
void ini_free(struct ini *ini);
typedef struct ini Ini;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ini, ini_free)

// Each gives null if there is none, and `section` may be null.
struct ini_section *ini_section(const struct ini *ini, const char *name);
struct ini_entry *ini_entry(const struct ini_section *section, const char *key);
const char *ini_value(const struct ini_section *section, const char *key);

// Sets a usage error that starts "FILE:LINE: ", and returns false. Line 0 means the whole file.
bool ini_mistake(const struct ini *ini, unsigned line, GError **error, const char *fix,
                 const char *format, ...) G_GNUC_PRINTF(5, 6);

// False, with an error, if an entry was never asked for: a misspelt key must not go unnoticed.
bool ini_all_used(const struct ini *ini, const char *fix, GError **error);

#endif
