// Makes the order of packets unkind; see pipes.h. Groups, waves and lanes take their turns in a
// seeded order, an item lets its neighbours in after each packet, and at the end the groups'
// packets are dealt into one another. None of this can break what the specification promises:
// each item and each group keeps its own order, barriers hold, and a reservation stays in one piece.
#include <stdlib.h>

#include "engine/pipe_state.h"

enum { PINNED = 3 };

// Chance alone would leave a few items in ascending order, or give a reader the writer's order. So
// the first three, wherever they land, come in an order that is neither.
static size_t *new_turns(const struct run *run, size_t count)
{
    static const size_t pinned[][PINNED] = {{2, 1, 0}, {2, 0, 1}};
    const uint64_t seed = integer_mix(run->settings->seed ^ g_str_hash(run->kernel->name));
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    size_t *const turns = g_new(size_t, count);
    for (size_t i = 0; i < count; i++) {
        const size_t other = g_rand_int(random) % (i + 1);
        turns[i] = other == i ? i : turns[other];
        turns[other] = i;
    }
    const size_t *next = pinned[run->pipes->reads] + (count < PINNED ? PINNED - count : 0);
    for (size_t i = 0; i < count && count > 1; i++)
        if (turns[i] < PINNED)
            turns[i] = *next++;
    return turns;
}

size_t pipes_in_turn(const struct run *run, size_t turn, size_t count)
{
    size_t *turns = g_hash_table_lookup(run->pipes->turns, GSIZE_TO_POINTER(count));
    if (!turns) {
        turns = new_turns(run, count);
        g_hash_table_insert(run->pipes->turns, GSIZE_TO_POINTER(count), turns);
    }
    return turns[turn];
}

static int by_rank(const void *a, const void *b)
{
    const struct batch *const first = a, *const second = b;
    return (first->rank > second->rank) - (first->rank < second->rank);
}

void ring_interleave(struct ring *ring)
{
    GArray *const batches = ring->batches;
    if (batches->len == 0)
        return;
    const size_t bytes = ring->header.packet_bytes;
    const uint32_t start = g_array_index(batches, struct batch, 0).position;
    const uint32_t total = ring->header.write_end.next_position - start;
    g_autofree unsigned char *packets = g_malloc_n(total, bytes);
    for (uint32_t i = 0; i < total; i++)
        memcpy(packets + i * bytes, ring_slot(ring, start + i), bytes);
    g_array_sort(batches, by_rank); // stable
    uint32_t position = start;
    for (size_t b = 0; b < batches->len; b++) {
        const struct batch *const batch = &g_array_index(batches, struct batch, b);
        for (uint32_t i = 0; i < batch->count; i++)
            memcpy(ring_slot(ring, position++), packets + (batch->position - start + i) * bytes,
                   bytes);
    }
}
