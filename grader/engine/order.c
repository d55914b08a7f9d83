// Keeps the happens-before order; see order.h.
//
// Vector clocks would grow with the launch, and be copied by every atomic. Instead each release
// adds one node to a graph of causes, which is searched only when two accesses might race.
#include "engine/order.h"

#include "engine/hand_off.h"

enum { CAUSES_PER_CHUNK = 1024, MOST_CHUNKS = 4096, LONG_SEARCH = 64 };

// All that `item` did up to `time`, all that its group did before `fenced`, and both parents.
struct cause {
    struct cause *parents[2];
    uint32_t item, time, fenced;
    uint32_t search; // the last that came by
};

// What an acquire would gain from the value that a location holds.
struct sequence {
    const struct cause *causes[REACHES][FENCES];
    uint32_t writer;
};

struct order {
    GPtrArray *chunks, *stack;
    size_t used;
    GHashTable *sequences; // by the location's bytes
    const struct cause *searched_far, *indexed;
    GHashTable *releases; // by group: those behind `indexed`
    uint32_t search;
};

static struct order *order_of(struct run *run)
{
    if (!run->order) {
        run->order = g_new0(struct order, 1);
        run->order->chunks = g_ptr_array_new_with_free_func(g_free);
        run->order->stack = g_ptr_array_new();
        run->order->sequences = g_hash_table_new_full(NULL, NULL, NULL, g_free);
        run->order->releases =
            g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    }
    return run->order;
}

void order_free(struct order *order)
{
    g_ptr_array_unref(order->chunks);
    g_ptr_array_unref(order->stack);
    g_hash_table_unref(order->sequences);
    g_hash_table_unref(order->releases);
    g_free(order);
}

static bool is_full(const struct order *order)
{
    return order->used == (size_t)CAUSES_PER_CHUNK * MOST_CHUNKS;
}

static const struct cause *add_cause(struct run *run, const struct cause *a, const struct cause *b,
                                     uint32_t item, uint32_t fenced)
{
    struct order *const order = order_of(run);
    const size_t index = order->used % CAUSES_PER_CHUNK;
    if (index == 0 && !is_full(order))
        g_ptr_array_add(order->chunks, g_new(struct cause, CAUSES_PER_CHUNK));
    struct cause *const chunk = order->chunks->pdata[order->chunks->len - 1];
    if (is_full(order))
        return chunk;
    order->used++;
    chunk[index] =
        (struct cause){{(struct cause *)a, (struct cause *)b}, item, run->now, fenced, 0};
    return &chunk[index];
}

static const struct cause *join(struct run *run, const struct cause *a, const struct cause *b)
{
    if (!a || a == b || (b && (b->parents[0] == a || b->parents[1] == a)))
        return b;
    return b ? add_cause(run, a, b, 0, 0) : a;
}

// What the item did before this time is covered by the cause itself.
static uint32_t covered_until(const struct run *run, const struct cause *cause, uint32_t item)
{
    if (run_group_of(run, cause->item) != run_group_of(run, item))
        return 0;
    return cause->item == item || run_is_copier(run, item) ? cause->time + 1 : cause->fenced;
}

// Starts a walk over a cause and all that lies behind it.
static void start_walk(struct order *order, const struct cause *from)
{
    order->search++;
    g_ptr_array_set_size(order->stack, 0);
    g_ptr_array_add(order->stack, (void *)from);
}

// The walk's next cause that is no older than `since`, or null.
static const struct cause *walk_on(struct run *run, uint32_t since)
{
    struct order *const order = run->order;
    while (order->stack->len > 0) {
        struct cause *const cause = g_ptr_array_steal_index(order->stack, order->stack->len - 1);
        if (!cause || cause->search == order->search || cause->time < since)
            continue;
        cause->search = order->search;
        run->steps++;
        g_ptr_array_add(order->stack, cause->parents[0]);
        g_ptr_array_add(order->stack, cause->parents[1]);
        return cause;
    }
    return NULL;
}

static void index_releases(struct run *run, const struct cause *known)
{
    struct order *const order = run->order;
    g_hash_table_remove_all(order->releases);
    order->indexed = known;
    start_walk(order, known);
    for (const struct cause *cause; (cause = walk_on(run, 0));) {
        void *const group = GUINT_TO_POINTER(run_group_of(run, cause->item));
        if (!cause->item)
            continue;
        if (!g_hash_table_contains(order->releases, group))
            g_hash_table_insert(order->releases, group, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(order->releases, group), (void *)cause);
    }
}

static bool index_covers(const struct run *run, const struct access *access)
{
    const GPtrArray *const releases = g_hash_table_lookup(
        run->order->releases, GUINT_TO_POINTER(run_group_of(run, access->item)));
    for (size_t i = 0; releases && i < releases->len; i++)
        if (access->time < covered_until(run, releases->pdata[i], access->item))
            return true;
    return false;
}

// The last to arrive reads what everybody wrote, so a second long search of one graph indexes it.
bool order_by_release(struct run *run, const struct cause *known, const struct access *earlier)
{
    struct order *const order = run->order;
    if (is_full(order)) // past the limit, a doubt goes the kernel's way
        return true;
    if (known == order->searched_far && known != order->indexed)
        index_releases(run, known);
    if (known == order->indexed)
        return index_covers(run, earlier);
    start_walk(order, known);
    const struct cause *cause;
    for (size_t walked = 0; (cause = walk_on(run, earlier->time)); walked++) {
        if (walked == LONG_SEARCH)
            order->searched_far = known;
        if (earlier->time < covered_until(run, cause, earlier->item))
            return true;
    }
    return false;
}

enum reach order_reach(uint64_t scope)
{
    return scope == SCOPE_DEVICE || scope == SCOPE_ALL_DEVICES ? REACH_DEVICE
           : scope == SCOPE_GROUP                              ? REACH_GROUP
                                                               : REACH_NONE;
}

static const struct cause *release(struct run *run, const struct item *item, enum fence fence)
{
    return add_cause(run, item->view.known[fence], NULL, item->number, run->fenced[fence]);
}

// What was released to one group is lost once another has the location.
static struct sequence *find_sequence(struct run *run, const struct place *place)
{
    struct sequence *const sequence =
        run->order ? g_hash_table_lookup(run->order->sequences, place->bytes) : NULL;
    if (sequence && sequence->writer < run->first_item) {
        memset(sequence->causes[REACH_GROUP], 0, sizeof *sequence->causes);
        if (place->object->space == SPACE_LOCAL)
            *sequence = (struct sequence){0};
    }
    return sequence;
}

void order_read(struct run *run, struct item *item, const struct place *place, uint64_t order,
                enum reach reach)
{
    const struct sequence *const sequence = find_sequence(run, place);
    struct view *const view = &item->view;
    for (enum fence fence = 0; sequence && fence < FENCES; fence++) {
        for (enum reach within = REACH_GROUP; within <= reach; within++) {
            const struct cause *const gained = sequence->causes[within][fence];
            if (order_acquires(order) && fence == fence_of(place->object))
                view->known[fence] = join(run, view->known[fence], gained);
            else
                view->seen[within][fence] = join(run, view->seen[within][fence], gained);
        }
    }
}

void order_write(struct run *run, struct item *item, const struct place *place, uint64_t order,
                 enum reach reach, bool also_read)
{
    struct sequence *sequence = find_sequence(run, place);
    if (!run->order && !order_releases(order))
        return;
    if (!sequence) {
        sequence = g_new0(struct sequence, 1);
        g_hash_table_insert(order_of(run)->sequences, place->bytes, sequence);
    }
    if (!also_read && sequence->writer != item->number)
        *sequence = (struct sequence){0};
    sequence->writer = item->number;
    for (enum fence fence = 0; fence < FENCES; fence++) {
        const bool releases = order_releases(order) && fence == fence_of(place->object);
        const struct cause *const own = releases ? release(run, item, fence) : NULL;
        for (enum reach within = REACH_GROUP; within <= reach; within++)
            sequence->causes[within][fence] = join(run, sequence->causes[within][fence],
                                                   own ? own : item->view.offered[within][fence]);
    }
}

static void acquire_seen(struct run *run, struct item *item, const struct op *op, uint64_t flags,
                         enum reach reach)
{
    struct view *const view = &item->view;
    for (enum fence fence = 0; fence < FENCES; fence++) {
        for (enum reach within = REACH_GROUP; (flags >> fence & 1) && within <= reach; within++) {
            view->known[fence] = join(run, view->known[fence], view->seen[within][fence]);
            view->seen[within][fence] = NULL;
        }
    }
    if (flags >> FENCE_GLOBAL & 1)
        hand_off_acquire_fence(run, item, op, reach);
}

static void offer(struct run *run, struct item *item, const struct op *op, uint64_t flags,
                  enum reach reach)
{
    struct view *const view = &item->view;
    for (enum fence fence = 0; fence < FENCES; fence++) {
        const struct cause *const own = flags >> fence & 1 ? release(run, item, fence) : NULL;
        for (enum reach within = REACH_GROUP; own && within <= reach; within++)
            view->offered[within][fence] = own;
    }
    if ((flags >> FENCE_GLOBAL & 1) && reach >= view->release_reach) {
        view->release = op;
        view->release_reach = reach;
        view->release_time = run->now;
    }
}

void order_fence(struct run *run, struct item *item, const struct op *op)
{
    const uint64_t flags = operand(item, op, 0), order = operand(item, op, 1);
    const enum reach reach = order_reach(operand(item, op, 2));
    if (!run->checking)
        return;
    if (order_acquires(order))
        acquire_seen(run, item, op, flags, reach);
    if (order_releases(order))
        offer(run, item, op, flags, reach);
    run->last_fence = op;
    run->fence_time = ++run->now;
    if (flags >> FENCE_IMAGE & 1)
        item->view.image_fence_time = run->now;
}

// A barrier of device scope is also a fence of that scope, on both of its sides.
void order_barrier(struct run *run, const struct op *op)
{
    struct item *const items = run->items, *const end = items + run->item_count;
    const uint64_t flags = operand(items, op, 0);
    const bool wide = order_reach(operand(items, op, 1)) == REACH_DEVICE;
    for (struct item *item = items; wide && item < end; item++)
        acquire_seen(run, item, op, flags, REACH_DEVICE);
    run->last_barrier = op;
    run->barrier_time = ++run->now;
    for (enum fence fence = 0; fence < FENCES; fence++) {
        if (!(flags >> fence & 1))
            continue;
        run->fenced[fence] = run->now;
        const struct cause *shared = NULL, *last = NULL;
        for (const struct item *item = items; run->order && item < end; item++)
            if (item->view.known[fence] != last)
                shared = join(run, shared, last = item->view.known[fence]);
        for (struct item *item = items; shared && item < end; item++)
            item->view.known[fence] = shared;
    }
    for (struct item *item = items; wide && item < end; item++)
        offer(run, item, op, flags, REACH_DEVICE);
    run->now += wide;
}
