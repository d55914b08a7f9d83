// Finds labs. A lab is a folder NN-name in a folder of $FENCELINE_LABS (a list with colons, for a
// teacher's private labs), in the workspace's labs/, or in the kit's. Strings are for g_free.
#ifndef FENCELINE_CATALOG_H
#define FENCELINE_CATALOG_H

#include "core/error.h"

#define LAB_NAME_PATTERN "^[0-9]{2}-[a-z0-9-]+$"

// The folders of all labs' definitions, in the order of their names.
GPtrArray *catalog_all(void);

// The same, less those that only the workspace defines or defines otherwise.
GPtrArray *catalog_shipped(void);

// The folder of the lab that the user calls `6`, `06`, `map-unmap` or `06-map-unmap`.
char *catalog_find(const char *wanted, GError **error);

// The folders of the labs named; of all, if `wanted` is empty.
GPtrArray *catalog_select(char *const *wanted, GError **error);

#define SUMMIT "summit" // in a solution's folder: the tuned solution, and with .md its walk-through

// Where the learner's files of a lab are: in `from`, if that is not null, or else in the workspace.
// `from` holds a folder for each lab, unless it is this lab's summit.
char *catalog_work_folder(const char *folder, const char *from);

// Where its solution and its chapter are, if they are anywhere: beside its labs/ folder.
char *catalog_solution_folder(const char *folder);
char *catalog_chapter(const char *folder);

#endif
