// A typed loop over a GPtrArray:  EACH (const struct mark, mark, finding->marks) { ... }
// The array holds no null pointer. `break` and `continue` work as in any loop.
#ifndef FENCELINE_LIST_H
#define FENCELINE_LIST_H

#include <glib.h>

// NOLINTBEGIN(bugprone-macro-parentheses): a type and a name cannot be put in parentheses
#define EACH(type, item, array)                                                                    \
    for (type * item, **item##_at = (type **)(array)->pdata;                                       \
         (void *)item##_at != (void *)((array)->pdata + (array)->len) && (item = *item##_at);      \
         item##_at++)
// NOLINTEND(bugprone-macro-parentheses)

// A new array that frees its items with `free_item`.
#define LIST(free_item) g_ptr_array_new_with_free_func((GDestroyNotify)(free_item))

#endif
