// Turns a clEnqueue call into a command; see enqueue.h.
#include "strict/enqueue.h"

#include "strict/counters.h"
#include "strict/sanitizer.h"
#include "strict/structure.h"
#include "strict/transfers.h"

static void event_died(struct object *object)
{
    g_clear_pointer(&((struct event *)object)->command, command_unpin);
}

struct event *event_add(cl_event handle, struct command *command, struct object *parent)
{
    struct event *const event =
        object_add(handle, OBJECT_EVENT, sizeof *event, parent, command->site);
    event->command = command_pin(command);
    event->object.on_death = event_died;
    return event;
}

// A queue that an extension made is taken as in order, which forgives the most.
static struct queue *queue_for(struct call *call, cl_command_queue handle)
{
    struct queue *const queue = object_use(call, handle, OBJECT_QUEUE);
    if (!handle)
        call_refuse(call, CL_INVALID_COMMAND_QUEUE);
    return queue || call->error ? queue : queue_add(handle, NULL, false, NULL);
}

// Gives the other queues that hold awaited commands and have not been flushed, or null.
static GPtrArray *follow_events(struct enqueue *it, cl_uint count, const cl_event *list)
{
    GPtrArray *unflushed = NULL;
    if (!count != !list)
        call_explain(&it->call, "the wait list is %s, but its length is given as %u",
                     list ? "not null" : "null", count);
    for (cl_uint i = 0; list && i < count; i++) {
        const struct event *const event = object_use(&it->call, list[i], OBJECT_EVENT);
        if (!event)
            continue;
        const struct queue *const queue = event->command->queue;
        command_follow(it->command, event->command);
        it->command->failed |= event->command->failed;
        if (!queue || queue == it->command->queue || event->command->id <= queue->flushed)
            continue;
        unflushed = unflushed ? unflushed : g_ptr_array_new();
        if (!g_ptr_array_find(unflushed, queue->object.handle, NULL))
            g_ptr_array_add(unflushed, (void *)queue->object.handle);
    }
    if (it->call.error == CL_INVALID_EVENT)
        it->call.error = CL_INVALID_EVENT_WAIT_LIST;
    return unflushed;
}

struct enqueue enqueue_start(const char *name, enum command_class class, cl_command_queue queue,
                             WAIT_PARAMETERS)
{
    struct enqueue it = {.call = call_start(name)};
    it.wanted = event;
    const struct site *const site = call_site(&it.call);
    g_autoptr(GPtrArray) unflushed = NULL;
    {
        LOCKED;
        it.command = command_new(class, queue_for(&it.call, queue), site);
        unflushed = follow_events(&it, wait_count, wait_list);
        count(COUNTER_event_edges, wait_count, site);
    }
    // A missing flush must be a finding, not a hang.
    for (guint i = 0; unflushed && i < unflushed->len; i++)
        below.clFlush(unflushed->pdata[i]);
    return it;
}

void enqueue_blocks(struct enqueue *it, cl_bool blocking)
{
    if (!blocking || it->call.error)
        return;
    LOCKED;
    it->blocking = true;
    // What other threads enqueue while this call blocks is neither before it nor after it.
    command_follow_queue(it->command);
    it->command->holds_back = false;
    queue_flush(it->command->queue);
    if (it->command->failed)
        call_refuse(&it->call, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
}

struct memory *enqueue_memory(struct enqueue *it, cl_mem handle)
{
    LOCKED;
    return it->used[it->used[0] != NULL] = object_pin(object_use(&it->call, handle, OBJECT_MEMORY));
}

void enqueue_check_range(struct enqueue *it, const struct memory *memory, struct region bytes)
{
    if (!memory || (bytes.width && region_end(&bytes) <= memory->offset + memory->size))
        return;
    LOCKED;
    if (!bytes.width)
        call_explain(&it->call, "the size is 0");
    else if (memory_is_image(memory))
        call_explain(&it->call, "the region reaches outside %s", object_name(&memory->object));
    else
        call_explain(&it->call, "the command covers bytes %zu to %zu of %s, which holds %zu",
                     bytes.start - memory->offset, region_end(&bytes) - memory->offset - 1,
                     object_name(&memory->object), memory->size);
}

static void add_access(struct enqueue *it, struct memory *memory, struct region bytes, bool writes)
{
    enqueue_check_range(it, memory, bytes);
    LOCKED;
    it->command->bytes = region_bytes(&bytes);
    access_add(it->command, (struct access){memory, bytes, .reads = !writes, .writes = writes});
}

void enqueue_reads(struct enqueue *it, struct memory *memory, struct region bytes)
{
    add_access(it, memory, bytes, false);
}

void enqueue_writes(struct enqueue *it, struct memory *memory, struct region bytes)
{
    add_access(it, memory, bytes, true);
}

void enqueue_host(struct enqueue *it, struct region bytes, enum host_access access)
{
    if (!bytes.start)
        call_explain(&it->call, "the host pointer is null");
    if (!it->call.explanation)
        sanitize_region(&bytes, access);
    transfer_add(it->command, bytes, access, it->blocking);
    struct access *const device = it->command->accesses ? it->command->accesses->pdata[0] : NULL;
    if (device && device->memory->type && device->memory->root->host.address)
        device->in_place = bytes.start == device->memory->root->host.address + device->bytes.start;
}

void enqueue_migrates(struct enqueue *it, struct memory *memory, struct region bytes,
                      cl_mem_migration_flags flags)
{
    const bool spoils = flags & CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED;
    access_add(it->command, (struct access){memory, bytes, .reads = !spoils, .writes = spoils});
}

void enqueue_took_pattern(const struct enqueue *it, const void *pattern, size_t size)
{
    if (it->call.error)
        return;
    LOCKED;
    guards_allow(&(struct touch){region_run((uintptr_t)pattern, size), HOST_READ, NULL});
}

cl_event *enqueue_event(struct enqueue *it)
{
    return it->wanted || it->needs_event ? &it->made : NULL;
}

static void count_bytes(const struct command *command)
{
    if (command->class == COMMAND_WRITE)
        count(COUNTER_bytes_written, command->bytes, command->site);
    else if (command->class == COMMAND_READ)
        count(COUNTER_bytes_read, command->bytes, command->site);
    else if (command->class == COMMAND_COPY)
        count(COUNTER_bytes_copied, command->bytes, command->site);
    else if (command->class == COMMAND_FILL)
        count(COUNTER_bytes_filled, command->bytes, command->site);
}

// A staged failure takes with it the commands that are queued behind it.
static bool follows_failure(const struct command *command)
{
    for (guint i = 0; i < command->after->len; i++)
        if (((const struct command *)command->after->pdata[i])->failed)
            return true;
    return false;
}

static void submit(struct enqueue *it)
{
    struct command *const command = it->command;
    struct object *const queue = &command->queue->object;
    if (!it->blocking) {
        command_follow_queue(command);
        command->failed |= follows_failure(command) || (it->wanted && fault_strikes("event"));
    }
    command_submit(command);
    count_bytes(command);
    if (it->wanted) {
        *it->wanted = it->made;
        event_add(it->made, command, object_is_alive(queue) ? queue : NULL)->type = it->type;
    }
    if (!it->blocking)
        return;
    command_retire(command, BY_WAITING, command->site);
    count(COUNTER_blocking_calls, 1, command->site);
    structure_wait(command->site);
}

cl_int enqueue_end(struct enqueue *it)
{
    if (it->made && !it->wanted)
        below.clReleaseEvent(it->made);
    {
        LOCKED;
        if (!it->call.error)
            submit(it);
        command_unpin(it->command);
        object_unpin(it->used[0]);
        object_unpin(it->used[1]);
    }
    return call_end(&it->call);
}
