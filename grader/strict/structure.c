// Chains, overlap and the timeline; see structure.h.
#include "strict/structure.h"

#include "base/protocol.h"
#include "strict/counters.h"

// How far back a new command looks for others that it may overlap.
enum { MOST_QUEUES_SEARCHED = 8, MOST_COMMANDS_SEARCHED = 32 };
enum { MOST_ENTRIES = 200, HOST_QUEUE = -1 };

static const char *const class_names[] = {
    [COMMAND_WRITE] = "write", [COMMAND_READ] = "read",     [COMMAND_MAP] = "map",
    [COMMAND_UNMAP] = "unmap", [COMMAND_KERNEL] = "kernel", [COMMAND_COPY] = "copy",
    [COMMAND_FILL] = "fill",   [COMMAND_MARKER] = "marker",
};

static struct {
    uint64_t last_before; // the id of the last command before the reset
    struct depth host;    // of all that the host has waited for
    unsigned queues, pending_maps;
    json_t *timeline;                // null unless traces are wanted
    uint64_t commands[MOST_ENTRIES]; // each entry's command id, or 0 for a wait
    json_t *awaited;                 // the entries retired since the last wait
    json_t *last_wait;
} shape;

void structure_reset(void)
{
    json_decref(shape.timeline);
    json_decref(shape.awaited);
    memset(&shape, 0, sizeof shape);
    shape.last_before = newest_command_id();
    if (g_getenv(TRACE_VARIABLE)) {
        shape.timeline = json_array();
        shape.awaited = json_array();
    }
}

bool structure_includes(const struct command *command)
{
    return command->queue && command->id > shape.last_before;
}

static bool timeline_has_room(void)
{
    return shape.timeline && json_array_size(shape.timeline) < MOST_ENTRIES;
}

static void list_entry_of(const struct command *command, json_t *list)
{
    for (size_t i = 0; i < json_array_size(shape.timeline); i++)
        if (shape.commands[i] == command->id)
            json_array_append_new(list, json_integer((json_int_t)i + 1));
}

// Takes the reference of `after`. Gives the entry's id, borrowed.
static json_t *add_entry(int queue, const char *name, const char *class, json_t *after,
                         size_t bytes)
{
    if (shape.last_wait)
        json_array_append(after, shape.last_wait);
    json_t *const id = json_integer((json_int_t)json_array_size(shape.timeline) + 1);
    json_array_append_new(shape.timeline, json_pack("{so si so ss so sI}", "id", id, "queue", queue,
                                                    "name", wire_text(name), "class", class,
                                                    "after", after, "bytes", (json_int_t)bytes));
    return id;
}

static void add_to_timeline(const struct command *command)
{
    json_t *const after = json_array();
    for (guint i = 0; i < command->after->len; i++)
        list_entry_of(command->after->pdata[i], after);
    shape.commands[json_array_size(shape.timeline)] = command->id;
    add_entry((int)command->queue->number, command->kernel ? command->kernel : command->site->call,
              class_names[command->class], after, command->bytes);
}

static void deepen(struct depth *depth, struct depth other)
{
    depth->commands = MAX(depth->commands, other.commands);
    depth->launches = MAX(depth->launches, other.launches);
}

void structure_submit(struct command *command)
{
    if (first_this_round(&command->queue->counted)) {
        command->queue->number = shape.queues++;
        count(COUNTER_queues_used, 1, command->site);
    }
    count(COUNTER_commands, 1, command->site);
    count(COUNTER_out_of_order_commands, command->queue->out_of_order, command->site);
    if (command->class == COMMAND_MAP)
        count(COUNTER_pending_maps, ++shape.pending_maps, command->site);
    if (timeline_has_room())
        add_to_timeline(command);
}

static bool is_transfer(const struct command *command)
{
    return command->class <= COMMAND_UNMAP;
}

static void count_overlap(struct command *command, const struct command *with)
{
    if (command->overlaps || with->class != COMMAND_KERNEL)
        return;
    command->overlaps = true;
    if (command->class == COMMAND_KERNEL)
        count(COUNTER_overlapping_launches, 1, command->site);
    else if (is_transfer(command))
        count(COUNTER_overlapping_bytes, command->bytes, command->site);
}

static void find_overlaps(struct command *command, const struct queue *queue)
{
    const GList *link = queue->pending.tail;
    for (int i = 0; link && i < MOST_COMMANDS_SEARCHED; i++, link = link->prev) {
        struct command *const other = link->data;
        if (other == command || !other->admitted || !structure_includes(other) ||
            (other->class != COMMAND_KERNEL && command->class != COMMAND_KERNEL))
            continue;
        if (!command_precedes(other, command)) {
            count_overlap(command, other);
            count_overlap(other, command);
        } else if (other->follows_all) {
            break;
        }
    }
}

void structure_admit(struct command *command)
{
    if (!structure_includes(command))
        return;
    command->depth = shape.host;
    for (guint i = 0; i < command->after->len; i++) {
        const struct command *const earlier = command->after->pdata[i];
        if (structure_includes(earlier))
            deepen(&command->depth, earlier->depth);
    }
    command->depth.commands += command->class != COMMAND_MARKER;
    command->depth.launches += command->class == COMMAND_KERNEL;
    count(COUNTER_longest_chain, command->depth.commands, command->site);
    if (command->class == COMMAND_KERNEL) {
        count(COUNTER_launch_chain, command->depth.launches, command->site);
        count(COUNTER_held_launches, shape.host.launches > 0, command->site);
    }

    const GList *link = busy_queues()->tail;
    for (int i = 0; link && i < MOST_QUEUES_SEARCHED; i++, link = link->prev)
        if (link->data != command->queue || command->queue->out_of_order)
            find_overlaps(command, link->data);
}

void structure_retire(const struct command *command)
{
    if (!structure_includes(command))
        return;
    deepen(&shape.host, command->depth);
    shape.pending_maps -= command->class == COMMAND_MAP;
    if (timeline_has_room())
        list_entry_of(command, shape.awaited);
}

void structure_await(const struct command *command, const struct site *site)
{
    if (structure_includes(command) && command->class == COMMAND_MAP && !command->finished)
        count(COUNTER_slept_maps, 1, site);
}

unsigned structure_pending_maps(void)
{
    return shape.pending_maps;
}

void structure_wait(const struct site *site)
{
    count(COUNTER_host_waits, 1, site);
    count(COUNTER_early_waits, shape.host.launches == 0, site);
    if (!timeline_has_room())
        return;
    shape.last_wait = add_entry(HOST_QUEUE, site->call, "wait", shape.awaited, 0);
    shape.awaited = json_array();
}

void structure_send(void)
{
    if (shape.timeline)
        news_send(json_pack("{ss ss sO}", "type", "trace", "kind", "timeline", "commands",
                            shape.timeline));
}
