// Draws a problem's arrays as PNG files. Both give the path, for g_free.
#ifndef FENCELINE_PICTURE_H
#define FENCELINE_PICTURE_H

#include "grade/problem.h"

// `values` is the array's given, expected or actual contents.
char *picture_write(const struct problem_array *array, const void *values, const char *folder,
                    const char *name, GError **error);

// Expected, actual and their difference, side by side.
char *picture_write_difference(const struct problem_array *array, const char *folder,
                               const char *name, GError **error);

#endif
