// Code taken from a file, whole or by its named regions, as the book's listings show it.
#ifndef FENCELINE_LISTING_H
#define FENCELINE_LISTING_H

// The lines between `// [NAME]` and `// [/NAME]` for each of `regions`, which ends with null; the
// whole file if it is empty. Marks and the common margin are left out. For g_free; null if the
// file or a region is missing.
char *listing_of(const char *path, const char *const *regions);

#endif
