// The steps that all clEnqueue calls share. Only one needs the lock.
//
//     struct enqueue it = enqueue_start("clEnqueueFillBuffer", COMMAND_FILL, queue, WAITS);
//     enqueue_writes(&it, memory, bytes);
//     FORWARD(&it.call, below.clEnqueueFillBuffer(queue, ..., FORWARDED_WAITS(&it)));
//     return enqueue_end(&it);
#ifndef FENCELINE_ENQUEUE_H
#define FENCELINE_ENQUEUE_H

#include "strict/accesses.h"
#include "strict/call.h"

// The last three parameters of every clEnqueue call, and the same as arguments.
#define WAIT_PARAMETERS cl_uint wait_count, const cl_event *wait_list, cl_event *event
#define WAITS wait_count, wait_list, event
#define FORWARDED_WAITS(it) wait_count, wait_list, enqueue_event(it)

struct event {
    struct object object;
    struct command *command;
    cl_command_type type; // what the program enqueued, where the layer enqueued something else
    unsigned unflushed_polls, slowed_polls, failed_polls;
    uint64_t failed_polls_era;
    bool was_timed_early, was_called_back;
};

struct enqueue {
    struct call call;
    struct command *command;
    bool blocking;
    cl_command_type type;   // see struct event
    cl_event *wanted, made; // where the program wants the event, and the driver's
    bool needs_event;       // even if the program does not
    struct memory *used[2]; // pinned until the end
};

struct enqueue enqueue_start(const char *name, enum command_class class, cl_command_queue queue,
                             WAIT_PARAMETERS);

// Says that the call returns only when its command is complete.
void enqueue_blocks(struct enqueue *it, cl_bool blocking);

// The record of an object that the command uses, or null. At most two for one command.
struct memory *enqueue_memory(struct enqueue *it, cl_mem handle);

// Says what the command does to an object, which may be null, and to host memory.
void enqueue_reads(struct enqueue *it, struct memory *memory, struct region bytes);
void enqueue_writes(struct enqueue *it, struct memory *memory, struct region bytes);
void enqueue_host(struct enqueue *it, struct region bytes, enum host_access access);

// A migration reads an object, unless it gives up the contents. Needs the lock.
void enqueue_migrates(struct enqueue *it, struct memory *memory, struct region bytes,
                      cl_mem_migration_flags flags);

// Says that the call itself, if it has succeeded, has read a fill's pattern.
void enqueue_took_pattern(const struct enqueue *it, const void *pattern, size_t size);

// Explains, should the call fail, that `bytes` are none or are not all within the object.
void enqueue_check_range(struct enqueue *it, const struct memory *memory, struct region bytes);

cl_event *enqueue_event(struct enqueue *it);

// Submits the command unless the call has failed, and ends the call.
cl_int enqueue_end(struct enqueue *it);

// Records an event of the program's. Needs the lock.
struct event *event_add(cl_event handle, struct command *command, struct object *parent);

#endif
