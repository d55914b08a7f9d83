// The strict layer treats any device as the least forgiving one that the specification allows.
// This file installs it, and holds the start and end of a run: watch.h, or else the process's exit.
//
//   api_*.c           the entry points, by way of call.h and enqueue.h
//   objects, memory   what exists, and who holds it
//   commands, order   what is certain to run before what; structure.c counts its shape
//   accesses, maps    what commands may do to memory objects
//   guards            what the host may do to its own memory: transfers, map_access, backing
#include <stdlib.h>
#include <unistd.h>

#include "strict/backing.h"
#include "strict/counters.h"
#include "strict/install.h"
#include "strict/maps.h"
#include "strict/modest.h"
#include "strict/structure.h"
#include "strict/suspects.h"
#include "strict/timestamps.h"
#include "strict/transfers.h"
#include "watch.h"

static struct {
    pid_t id;     // a forked child must not speak for its parent
    bool watched; // by a harness, which says when things end
    int exit_status;
    uint64_t begun; // the id of the last command before the run
} process;

static void name(cl_mem handle, const char *text)
{
    LOCKED;
    struct memory *const memory = object_find(handle, OBJECT_MEMORY);
    if (!memory || !text)
        return;
    g_free(memory->object.name);
    memory->object.name = g_strdup(text);
    memory->has_given_name = true;
}

static void begin(const char *fault)
{
    timestamps_collect();
    LOCKED;
    process.watched = true;
    process.begun = newest_command_id();
    report_forget();
    counters_reset();
    count(COUNTER_device_bytes, device_bytes_held(), NULL);
    structure_reset();
    fault_stage(fault);
}

static void report_pending(const struct command *command)
{
    if (!report_is_new("command-pending", command->site))
        return;
    json_t *const finding =
        command->queue ? news_finding("command-pending", "the host never waits for %s",
                                      command->kernel ? command->kernel : command->site->call)
                       : news_finding("command-pending", "a user event is never set");
    report_mark(finding, command->site, command->queue ? "enqueued here" : "created here");
    report_mark(finding, command->polled, "this query does not synchronise");
    if (!process.watched)
        news_severity(finding, "warning");
    news_send(finding);
}

static void report_unset_events(void)
{
    for (const GList *link = pending_commands()->head; link; link = link->next) {
        const struct command *const command = link->data;
        if (!command->queue && command->gated && !fault_has_struck())
            report_pending(command);
    }
}

// Reports the last of each chain of the run's commands, or the user event that holds one back.
static void report_all_pending(void)
{
    report_unset_events();
    for (struct command *last;
         (last = g_queue_peek_tail((GQueue *)pending_commands())) && last->id > process.begun;) {
        const bool is_idle =
            last->class == COMMAND_MARKER || (last->class == COMMAND_UNMAP && !last->bytes);
        if (last->queue && last->admitted && !is_idle && !fault_has_struck())
            report_pending(last);
        // A command that moves nothing may be left, but what it follows must still be looked at.
        if (is_idle && last->admitted)
            g_ptr_array_set_size(last->after, 0);
        command_retire(last, BY_ASSUMPTION, NULL);
    }
}

static bool can_finish(cl_command_queue handle)
{
    LOCKED;
    const struct queue *const queue = object_find(handle, OBJECT_QUEUE);
    for (const GList *link = queue ? queue->pending.head : NULL; link; link = link->next)
        if (!((struct command *)link->data)->admitted)
            return false;
    return queue;
}

static GPtrArray *busy_queue_handles(void)
{
    LOCKED;
    GPtrArray *const handles = g_ptr_array_new();
    for (const GList *link = busy_queues()->head; link; link = link->next) {
        const struct queue *const queue = link->data;
        if (object_is_alive(&queue->object))
            g_ptr_array_add(handles, (void *)queue->object.handle);
    }
    return handles;
}

// A launch that nobody waited for must still run, or its races could only be suspected.
static void run_stragglers(void)
{
    g_autoptr(GPtrArray) handles = busy_queue_handles();
    for (guint i = 0; i < handles->len; i++)
        below.clFlush(handles->pdata[i]);
    for (guint i = 0; i < handles->len; i++)
        if (can_finish(handles->pdata[i]))
            below.clFinish(handles->pdata[i]);
}

static void end(cl_command_queue handle)
{
    transfers_check_alive();
    const bool has_finished = can_finish(handle) && below.clFinish(handle) == CL_SUCCESS;
    run_stragglers();
    timestamps_collect();
    LOCKED;
    struct queue *const queue = object_find(handle, OBJECT_QUEUE);
    queue_flush(queue);
    if (has_finished)
        queue_retire(queue, UINT64_MAX, BY_WAITING, NULL);
    suspects_judge(true);
    report_all_pending();
    maps_report_open(process.begun);
    maps_check_closed();
    objects_visit(OBJECT_MEMORY, backing_report_unfetched);
    structure_send();
    limit_count_queries();
    counters_send();
    fault_disarm();
}

static void report_leftovers(void)
{
    maps_report_open(0);
    maps_check_closed();
    objects_report_leaks();
}

static void finish(void)
{
    LOCKED;
    report_leftovers();
}

static unsigned pending_maps(void)
{
    LOCKED;
    return structure_pending_maps();
}

const struct watch fenceline_watch = {name, begin, end, finish, pending_maps};

static void note_exit(int status, void *unused G_GNUC_UNUSED)
{
    process.exit_status = status;
}

// Where hooks watch, a use of such data has been reported already, and with its line.
static void report_unawaited_reads(void)
{
    for (const GList *link = pending_commands()->head; link; link = link->next) {
        const struct command *const command = link->data;
        if (command->class == COMMAND_READ && !guards_see_host())
            report_pending(command);
    }
}

// Runs after the program's exit handlers and static destructors, which may release objects. The
// driver may be gone by now. A program that gave up is not blamed for what it left lying.
__attribute__((destructor)) static void at_exit(void)
{
    if (process.id != getpid() || process.watched)
        return;
    LOCKED;
    suspects_judge(true);
    // A lab's program that gets here has quit early, and left the harness's objects lying too.
    if (process.exit_status == 0 && !in_lab()) {
        report_unset_events();
        report_unawaited_reads();
        report_leftovers();
    } else {
        maps_check_closed();
    }
    structure_send();
    counters_send();
}

void layer_install(cl_icd_dispatch *table)
{
    process.id = getpid();
    on_exit(note_exit, NULL);
    structure_reset();
    news_send(
        json_pack("{ss ss sb}", "type", "hello", "from", "strict", "sanitized", guards_connect()));
    install_contexts(table);
    install_references(table);
    install_queries(table);
    install_programs(table);
    install_kernels(table);
    install_launches(table);
    install_memory(table);
    install_transfers(table);
    install_maps(table);
    install_svm(table);
    install_events(table);
    install_waits(table);
}
