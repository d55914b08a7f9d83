// The files outside its scratch folders that a confined process may use: what gcc, the drivers and
// the layers need, and no folder where people keep their own things.
#ifndef FENCELINE_GRANTS_H
#define FENCELINE_GRANTS_H

#include <glib.h>

struct grant {
    enum use { USE_READ, USE_WRITE, USE_GPU } use;
    char path[]; // a file, or a folder with all that is below it
};

// Of struct grant. No grant holds one of `secrets`, which ends with null.
GPtrArray *grants_list(const char *const *secrets);

#endif
