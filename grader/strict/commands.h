// Commands, and the order among them that OpenCL guarantees. What the driver happens to do plays
// no part.
//
// A command is *pending* from its enqueue until the host synchronises with it, or with something
// that follows it; then it is *retired*, precedes all that is still to come, and leaves the graph.
// A command that waits for an unset user event is not yet *admitted*: the host may order more
// before it, so what it touches is judged only when the event is set.
#ifndef FENCELINE_COMMANDS_H
#define FENCELINE_COMMANDS_H

#include <CL/cl.h>

#include "base/footprint.h"
#include "strict/objects.h"

enum command_class {
    COMMAND_WRITE,
    COMMAND_READ,
    COMMAND_MAP,
    COMMAND_UNMAP,
    COMMAND_KERNEL,
    COMMAND_COPY,
    COMMAND_FILL,
    COMMAND_MARKER,
    COMMAND_USER, // a user event, which is on no queue
};

struct queue {
    struct object object;
    uint64_t serial;
    bool out_of_order;
    GQueue pending;          // oldest first
    GList busy_link;         // among the queues with pending commands
    struct command *barrier; // the newest pending command that holds back all later ones
    uint64_t flushed;        // commands up to this id have been sent to the device
    GThread *thread;         // the first to enqueue here
    bool shared;             // several threads enqueue, so the driver's order may differ from ours
    unsigned counted, number;
};

// All commands of the queue with this serial, up to an id, come before.
struct tick {
    uint64_t queue, id;
};

// How many commands, and launches, lie on the longest path that ends somewhere.
struct depth {
    unsigned commands, launches;
};

struct command {
    unsigned pins;
    uint64_t id; // rises with each enqueue; 0 until then
    enum command_class class;
    const struct site *site;
    struct queue *queue;
    size_t bytes;
    char *kernel;                // the name, for a launch
    struct footprint *footprint; // of a launch on the simulator, or null

    bool follows_all; // comes after every earlier command of its queue
    bool holds_back;  // every later command of its queue comes after it
    bool admitted, retired;
    bool failed;               // by a staged failure
    bool overlaps;             // has been counted as free to overlap a launch
    bool finished;             // known to have run, by polling or by synchronising
    const struct site *polled; // the query that showed it so, if one did

    GPtrArray *after;  // the pending commands that it directly follows
    GArray *clock;     // of struct tick
    unsigned gates;    // how many of `after` are not admitted
    GPtrArray *gated;  // the commands that count this among their gates
    uint64_t follower; // the id of some command that was found to follow this
    uint64_t visited;
    GList queue_link, pending_link, polled_link;
    struct depth depth;

    GPtrArray *accesses;     // accesses.h
    struct transfer *host;   // transfers.h
    struct mapping *mapping; // maps.h
};

// How the host comes to treat a command as done.
enum knowledge {
    BY_WAITING,
    BY_CALLBACK,
    BY_ASSUMPTION, // it may still be running, but nothing more is to be said of it
};

struct queue *queue_add(cl_command_queue handle, struct object *context, bool out_of_order,
                        const struct site *created);
void queue_flush(struct queue *queue);

// The queues that have pending commands, and all pending commands, oldest first.
const GQueue *busy_queues(void);
const GQueue *pending_commands(void);
uint64_t newest_command_id(void);

// A command with one pin, in no graph yet. `queue` is null for a user event.
struct command *command_new(enum command_class class, struct queue *queue, const struct site *site);
struct command *command_pin(struct command *command);
void command_unpin(void *pinned);

// Before command_submit: makes `command` follow `earlier`, or what its place in its queue implies.
void command_follow(struct command *command, struct command *earlier);
void command_follow_queue(struct command *command);

void command_submit(struct command *command);

// Admits a user event that has been set, and whatever it alone held back.
void command_admit(struct command *command);

// Whether `earlier` is certain to end before `later` starts.
bool command_precedes(struct command *earlier, struct command *later);

// These apply to all that the command follows, too.
void command_polled(struct command *command, const struct site *site);
void command_retire(struct command *command, enum knowledge knowledge, const struct site *site);

// Retires a queue's commands up to an id.
void queue_retire(struct queue *queue, uint64_t id, enum knowledge knowledge,
                  const struct site *site);

#endif
