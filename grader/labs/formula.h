// The arithmetic of lab.ini: numbers, names, + - * / ^, parentheses, and ceil, floor, log2, sqrt,
// min and max.
#ifndef FENCELINE_FORMULA_H
#define FENCELINE_FORMULA_H

#include <stdbool.h>

struct names {
    bool (*find)(void *context, const char *name, double *value); // false if there is none
    void *context;
};

struct comparison {
    double left, right;
    enum relation { AT_MOST, AT_LEAST, EXACTLY } relation; // <=, >=, ==
    bool holds;
};

// Both give null, or what is wrong with `text`, for g_free. `names` may be null.
char *formula_value(const char *text, const struct names *names, double *value);
char *formula_compare(const char *text, const struct names *names, struct comparison *comparison);

#endif
