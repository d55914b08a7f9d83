// Tells words that kernels made from words that they were handed; see origin.h.
#include "simulator/origin.h"

#include <glib.h>
#include <string.h>

enum source { HANDED = 1, MADE };

struct origin {
    GHashTable *first_seen; // word -> enum source
};

struct origin *origin_new(void)
{
    struct origin *const origin = g_new(struct origin, 1);
    origin->first_seen = g_hash_table_new(NULL, NULL);
    return origin;
}

void origin_free(struct origin *origin)
{
    g_hash_table_unref(origin->first_seen);
    g_free(origin);
}

// A last, partial word is filled out with zeros.
static void see(struct origin *origin, const unsigned char *bytes, size_t size, enum source source)
{
    uint32_t previous = 0;
    for (size_t at = 0; at < size; at += sizeof previous) {
        uint32_t word = 0;
        memcpy(&word, bytes + at, MIN(sizeof word, size - at));
        if (at > 0 && word == previous)
            continue;
        previous = word;
        if (g_hash_table_size(origin->first_seen) >= MOST_ORIGIN_WORDS)
            return;
        if (!g_hash_table_contains(origin->first_seen, GUINT_TO_POINTER(word)))
            g_hash_table_insert(origin->first_seen, GUINT_TO_POINTER(word),
                                GUINT_TO_POINTER(source));
    }
}

static void see_memories(struct origin *origin, const struct engine_launch *launch,
                         enum source source)
{
    for (unsigned i = 0; i < launch->memory_count; i++)
        see(origin, launch->memories[i].bytes, launch->memories[i].size, source);
}

void origin_before(struct origin *origin, const struct engine_launch *launch,
                   unsigned argument_count)
{
    for (unsigned i = 0; i < argument_count; i++)
        if (launch->arguments[i].kind == ARGUMENT_VALUE)
            see(origin, launch->arguments[i].value, launch->arguments[i].size, HANDED);
    see_memories(origin, launch, HANDED);
}

void origin_after(struct origin *origin, const struct engine_launch *launch)
{
    see_memories(origin, launch, MADE);
}

bool origin_made(const struct origin *origin, uint32_t word)
{
    return g_hash_table_lookup(origin->first_seen, GUINT_TO_POINTER(word)) ==
           GUINT_TO_POINTER(MADE);
}
