// A command's life, from its enqueue to its retirement; see commands.h.
#include "strict/commands.h"

#include "strict/accesses.h"
#include "strict/maps.h"
#include "strict/order.h"
#include "strict/structure.h"
#include "strict/suspects.h"
#include "strict/transfers.h"

// A program that only ever polls would keep every command pending. Past this many, the oldest go.
enum { MOST_POLLED = 4096 };

static struct {
    uint64_t newest_id, queues_made;
    GQueue pending, polled, busy_queues;
    GThread *thread;
    bool threaded; // more than one thread has enqueued
} graph;

const GQueue *busy_queues(void)
{
    return &graph.busy_queues;
}

const GQueue *pending_commands(void)
{
    return &graph.pending;
}

uint64_t newest_command_id(void)
{
    return graph.newest_id;
}

struct queue *queue_add(cl_command_queue handle, struct object *context, bool out_of_order,
                        const struct site *created)
{
    struct queue *const queue = object_add(handle, OBJECT_QUEUE, sizeof *queue, context, created);
    queue->serial = ++graph.queues_made;
    queue->out_of_order = out_of_order;
    queue->busy_link.data = queue;
    return queue;
}

void queue_flush(struct queue *queue)
{
    if (queue)
        queue->flushed = graph.newest_id;
}

// Whether a thread other than the first one, which `*first` remembers, is calling.
static bool is_other_thread(GThread **first)
{
    if (!*first)
        *first = g_thread_ref(g_thread_self());
    return *first != g_thread_self();
}

static void forget_queue_thread(struct object *object)
{
    g_thread_unref(((struct queue *)object)->thread);
}

struct command *command_new(enum command_class class, struct queue *queue, const struct site *site)
{
    struct command *const command = g_new0(struct command, 1);
    command->pins = 1;
    command->class = class;
    command->site = site;
    command->queue = object_pin(queue);
    command->after = g_ptr_array_new_with_free_func(command_unpin);
    command->queue_link.data = command->pending_link.data = command;
    if (queue) {
        command->follows_all = command->holds_back = !queue->out_of_order;
        queue->shared |= is_other_thread(&queue->thread);
        queue->object.on_free = forget_queue_thread;
        graph.threaded |= is_other_thread(&graph.thread);
    }
    return command;
}

struct command *command_pin(struct command *command)
{
    command->pins++;
    return command;
}

// Drops all that only a pending command needs.
static void strip(struct command *command)
{
    accesses_drop(command);
    transfer_drop(command);
    g_clear_pointer(&command->mapping, mapping_unpin);
    g_clear_pointer(&command->after, g_ptr_array_unref);
    g_clear_pointer(&command->clock, g_array_unref);
}

void command_unpin(void *pinned)
{
    struct command *const command = pinned;
    if (!command || --command->pins > 0)
        return;
    strip(command);
    object_unpin(command->queue);
    g_clear_pointer(&command->footprint, footprint_release);
    g_free(command->kernel);
    g_free(command);
}

static void judge(struct command *command)
{
    command->admitted = true;
    accesses_admit(command);
    transfer_admit(command);
    if (command->mapping)
        mapping_admit(command);
    structure_admit(command);
}

void command_admit(struct command *command)
{
    GQueue ready = G_QUEUE_INIT;
    for (; command; command = g_queue_pop_head(&ready)) {
        if (command->admitted)
            continue;
        judge(command);
        g_autoptr(GPtrArray) gated = g_steal_pointer(&command->gated);
        for (guint i = 0; gated && i < gated->len; i++) {
            struct command *const later = gated->pdata[i];
            if (--later->gates == 0 && !later->admitted)
                g_queue_push_tail(&ready, later);
        }
    }
}

static void join_queue(struct command *command)
{
    struct queue *const queue = command->queue;
    if (queue->pending.length == 0)
        g_queue_push_tail_link(&graph.busy_queues, &queue->busy_link);
    g_queue_push_tail_link(&queue->pending, &command->queue_link);
    if (command->holds_back)
        queue->barrier = command;
}

void command_submit(struct command *command)
{
    command->id = ++graph.newest_id;
    g_queue_push_tail_link(&graph.pending, &command_pin(command)->pending_link);
    order_set_clock(command, ((struct command *)graph.pending.head->data)->id);
    if (!command->queue)
        return;
    join_queue(command);
    for (guint i = 0; i < command->after->len; i++) {
        struct command *const earlier = command->after->pdata[i];
        if (earlier->admitted)
            continue;
        if (!earlier->gated)
            earlier->gated = g_ptr_array_new_with_free_func(command_unpin);
        g_ptr_array_add(earlier->gated, command_pin(command));
        command->gates++;
    }
    structure_submit(command);
    transfer_submit(command);
    if (command->gates == 0)
        command_admit(command);
}

static void check_flushes(const struct command *command, const struct site *wait)
{
    for (guint i = 0; i < command->after->len; i++) {
        const struct command *const earlier = command->after->pdata[i];
        if (!earlier->queue || earlier->queue == command->queue || earlier->finished ||
            earlier->id <= earlier->queue->flushed ||
            !report_is_new("wait-unflushed", command->site))
            continue;
        json_t *const finding =
            news_finding("wait-unflushed", "%s waits for a command of a queue that was not flushed",
                         command->site->call);
        report_mark(finding, command->site, "this waits for the other queue's event");
        report_mark(finding, earlier->site, "this command may never be sent to the device");
        report_mark(finding, wait, "so the host may wait here for ever");
        news_note(finding, "call clFlush on the other queue before the host waits");
        if (graph.threaded) // another thread's flush may be on its way
            news_severity(finding, "warning");
        news_send(finding);
    }
}

static int by_id(const void *one, const void *other)
{
    const struct command *const left = *(void *const *)one, *const right = *(void *const *)other;
    return (left->id > right->id) - (left->id < right->id);
}

// `last` and the pending commands that it follows, oldest first, less the finished ones unless
// `with_finished`.
static GPtrArray *ancestry(struct command *last, bool with_finished)
{
    static uint64_t walks = UINT64_C(1) << 63; // apart from the numbers of order.c's searches
    GPtrArray *const found = g_ptr_array_new_with_free_func(command_unpin);
    if (!last->retired && (with_finished || !last->finished))
        g_ptr_array_add(found, command_pin(last));
    walks++;
    for (guint next = 0; next < found->len; next++) {
        const GPtrArray *const after = ((struct command *)found->pdata[next])->after;
        for (guint i = 0; i < after->len; i++) {
            struct command *const earlier = after->pdata[i];
            if (earlier->retired || earlier->visited == walks ||
                (earlier->finished && !with_finished))
                continue;
            earlier->visited = walks;
            g_ptr_array_add(found, command_pin(earlier));
        }
    }
    g_ptr_array_sort(found, by_id);
    return found;
}

// `surely` is whether the driver is certain to be done with the command's host memory.
static void finish(struct command *command, bool surely)
{
    command_admit(command);
    if (command->finished)
        return;
    command->finished = true;
    transfer_finish(command, surely && !graph.threaded);
    if (surely)
        accesses_finish(command);
    if (command->mapping)
        mapping_finish(command, surely && !command->queue->shared);
}

static void leave_graph(struct command *command)
{
    struct queue *const queue = command->queue;
    command->retired = true;
    structure_retire(command);
    if (command->mapping)
        mapping_retire(command);
    strip(command);
    if (queue) {
        g_queue_unlink(&queue->pending, &command->queue_link);
        if (queue->pending.length == 0)
            g_queue_unlink(&graph.busy_queues, &queue->busy_link);
        if (queue->barrier == command)
            queue->barrier = NULL;
    }
    if (command->polled)
        g_queue_unlink(&graph.polled, &command->polled_link);
    g_queue_unlink(&graph.pending, &command->pending_link);
    command_unpin(command);
}

void command_retire(struct command *command, enum knowledge knowledge, const struct site *site)
{
    g_autoptr(GPtrArray) done = ancestry(command, true);
    for (guint i = 0; knowledge == BY_WAITING && i < done->len; i++) {
        check_flushes(done->pdata[i], site);
        structure_await(done->pdata[i], site);
    }
    for (guint i = 0; i < done->len; i++) {
        finish(done->pdata[i], knowledge != BY_ASSUMPTION);
        leave_graph(done->pdata[i]);
    }
    suspects_judge(false);
}

void queue_retire(struct queue *queue, uint64_t id, enum knowledge knowledge,
                  const struct site *site)
{
    for (struct command *oldest; (oldest = g_queue_peek_head(&queue->pending)) && oldest->id <= id;)
        command_retire(oldest, knowledge, site);
}

void command_polled(struct command *command, const struct site *site)
{
    g_autoptr(GPtrArray) done = ancestry(command, false);
    for (guint i = 0; i < done->len; i++)
        check_flushes(done->pdata[i], site);
    for (guint i = 0; i < done->len; i++) {
        struct command *const each = done->pdata[i];
        finish(each, true);
        each->polled = site;
        each->polled_link.data = each;
        g_queue_push_tail_link(&graph.polled, &each->polled_link);
    }
    while (graph.polled.length > MOST_POLLED)
        command_retire(g_queue_peek_head(&graph.polled), BY_ASSUMPTION, NULL);
}
