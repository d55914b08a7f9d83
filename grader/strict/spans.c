// A set of bytes as a sorted list of spans; see spans.h.
#include "strict/spans.h"

struct entry {
    uintptr_t start, end;
    const struct site *site;
};

static guint length(const struct spans *set)
{
    return set->list ? set->list->len : 0;
}

// Null past the end of the list.
static struct entry *entry_at(const struct spans *set, guint index)
{
    return index < length(set) ? &g_array_index(set->list, struct entry, index) : NULL;
}

// The index of the first span that holds `byte` or lies above it.
static guint index_of(const struct spans *set, uintptr_t byte)
{
    guint low = 0, high = length(set);
    while (low < high) {
        const guint middle = (low + high) / 2;
        if (entry_at(set, middle)->end <= byte)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool spans_are_full(const struct spans *set)
{
    return length(set) == MOST_SPANS;
}

static void insert(struct spans *set, guint index, struct entry entry)
{
    if (!set->list)
        set->list = g_array_new(false, false, sizeof entry);
    if (!spans_are_full(set))
        g_array_insert_val(set->list, index, entry);
}

// Gives the index at which a span of those bytes would go.
static guint remove_run(struct spans *set, uintptr_t start, uintptr_t end)
{
    guint first = index_of(set, start);
    struct entry *const below = entry_at(set, first);
    if (below && below->start < start) {
        const struct entry rest = {end, below->end, below->site};
        below->end = start;
        first++;
        if (rest.start < rest.end)
            insert(set, first, rest);
    }
    const guint kept = index_of(set, end);
    struct entry *const above = entry_at(set, kept);
    if (above)
        above->start = MAX(above->start, end);
    if (kept > first)
        g_array_remove_range(set->list, first, kept - first);
    return first;
}

static void add_run(struct spans *set, struct entry added)
{
    const guint index = remove_run(set, added.start, added.end);
    const struct entry *const above = entry_at(set, index);
    if (above && above->start == added.end && above->site == added.site) {
        added.end = above->end;
        g_array_remove_index(set->list, index);
    }
    struct entry *const below = index > 0 ? entry_at(set, index - 1) : NULL;
    if (below && below->end == added.start && below->site == added.site)
        below->end = added.end;
    else
        insert(set, index, added);
}

static size_t row_count(const struct region *bytes)
{
    return bytes->width ? bytes->rows * bytes->slices : 0;
}

void spans_add(struct spans *set, const struct region *bytes, const struct site *site)
{
    for (size_t row = 0; row < row_count(bytes); row++) {
        const uintptr_t start = region_row(bytes, row);
        add_run(set, (struct entry){start, start + bytes->width, site});
    }
}

void spans_remove(struct spans *set, const struct region *bytes)
{
    for (size_t row = 0; length(set) > 0 && row < row_count(bytes); row++) {
        const uintptr_t start = region_row(bytes, row);
        remove_run(set, start, start + bytes->width);
    }
}

void spans_clear(struct spans *set)
{
    g_clear_pointer(&set->list, g_array_unref);
}

const struct site *spans_find(const struct spans *set, const struct region *bytes)
{
    const struct entry *entry;
    for (guint i = index_of(set, bytes->start);
         (entry = entry_at(set, i)) && entry->start < region_end(bytes); i++)
        if (region_touches(bytes, entry->start, entry->end))
            return entry->site;
    return NULL;
}
