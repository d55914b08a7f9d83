// Builds the graph of pending commands and answers command_precedes; see commands.h.
//
// Each command has a vector clock with one entry a queue, which settles every question about a
// command of an in-order queue. Only within out-of-order queues is the graph searched.
#include "strict/order.h"

// A search that goes further takes the commands as ordered: a miss, never a false finding.
enum { MOST_SEARCHED = 1024 };

static uint64_t clock_reading(const struct command *command, uint64_t queue)
{
    for (guint i = 0; command->clock && i < command->clock->len; i++)
        if (g_array_index(command->clock, struct tick, i).queue == queue)
            return g_array_index(command->clock, struct tick, i).id;
    return 0;
}

static void clock_advance(GArray *clock, struct tick tick)
{
    for (guint i = 0; i < clock->len; i++) {
        struct tick *const known = &g_array_index(clock, struct tick, i);
        if (known->queue == tick.queue) {
            known->id = MAX(known->id, tick.id);
            return;
        }
    }
    g_array_append_val(clock, tick);
}

void order_set_clock(struct command *command, uint64_t oldest_pending)
{
    command->clock = g_array_new(false, false, sizeof(struct tick));
    for (guint i = 0; i < command->after->len; i++) {
        const struct command *const earlier = command->after->pdata[i];
        for (guint j = 0; earlier->clock && j < earlier->clock->len; j++)
            if (g_array_index(earlier->clock, struct tick, j).id >= oldest_pending)
                clock_advance(command->clock, g_array_index(earlier->clock, struct tick, j));
    }
    if (command->follows_all)
        clock_advance(command->clock, (struct tick){command->queue->serial, command->id});
}

void command_follow(struct command *command, struct command *earlier)
{
    if (earlier && !earlier->retired)
        g_ptr_array_add(command->after, command_pin(earlier));
}

void command_follow_queue(struct command *command)
{
    command_follow(command, command->queue->barrier);
    if (!command->follows_all || !command->queue->out_of_order)
        return;
    for (const GList *link = command->queue->pending.tail; link; link = link->prev) {
        struct command *const earlier = link->data;
        command_follow(command, earlier);
        if (earlier->follows_all)
            break;
    }
}

static bool search(const struct command *earlier, struct command *later)
{
    static uint64_t searches;
    struct command *frontier[MOST_SEARCHED];
    size_t count = 0;
    searches++;
    frontier[count++] = later;
    for (size_t next = 0; next < count; next++) {
        const GPtrArray *const after = frontier[next]->after;
        for (guint i = 0; i < after->len; i++) {
            struct command *const step = after->pdata[i];
            if (step == earlier || step->id == earlier->follower)
                return true;
            if (step->retired || step->id < earlier->id || step->visited == searches)
                continue;
            if (count == MOST_SEARCHED)
                return true;
            step->visited = searches;
            frontier[count++] = step;
        }
    }
    return false;
}

bool command_precedes(struct command *earlier, struct command *later)
{
    if (earlier->retired || earlier == later || earlier->follower == later->id)
        return true;
    const struct queue *const queue = earlier->queue;
    if (queue && !queue->out_of_order)
        return queue == later->queue || clock_reading(later, queue->serial) >= earlier->id;
    if (queue && clock_reading(later, queue->serial) >= earlier->id)
        return true;
    if (later->retired || !search(earlier, later))
        return false;
    earlier->follower = later->id;
    return true;
}
