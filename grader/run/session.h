// One run of a program under test, with its layers and, under SCRUTINY_KERNELS, its simulator.
//
//     session_open     starts the simulator, which warms up while the program is compiled
//     session_start    starts the program
//     session_wait     gathers evidence until the program speaks, ends or passes a limit
//     session_explain  turns a bad end into a finding
#ifndef FENCELINE_SESSION_H
#define FENCELINE_SESSION_H

#include "run/devices.h"
#include "run/drivers.h"
#include "run/evidence.h"
#include "run/process.h"

struct session_plan {
    enum scrutiny scrutiny;
    enum output_use output;
    bool lab; // see LAB_VARIABLE in base/protocol.h
    bool trace;
    bool careful_driver; // PoCL compiles in the slow way that has not been seen to go wrong
    size_t memory_cap;   // of the device; 0 for none
    struct cell cell;    // of the program, less its role and the folder that it writes in
};

// The `begin` request of base/protocol.h.
struct simulation {
    guint64 seed;
    bool count;
    const char *spoil; // or null
    unsigned wave;     // or 0 for the usual
};

struct channel {
    int fd; // negative once closed
    GString *pending;
    size_t taken; // bytes, in all
};

struct session {
    struct session_plan plan;
    struct evidence evidence;
    char *folder;
    char **environment;
    struct process *program, *simulator;
    struct channel report, control;
    int door;
    char *trouble; // that a lab's program has reported, until it is weighed
};

// Two connected sockets that no child inherits unless it is given one.
bool socket_pair(int type, int ends[2], GError **error);

struct session *session_open(const struct session_plan *plan, struct sources *sources,
                             struct result *result, GError **error);

// Of `command` it uses argv, folder and up to MOST_GIFTS - 2 gifts, which keep their places.
// `device` is not used if there is a simulator.
bool session_start(struct session *session, const struct command *command,
                   const struct device *device, GError **error);

// WAIT_READY means that `fd`, which may be negative, can be read.
enum wait_end session_wait(struct session *session, int fd, struct limits *limits);

// Takes in all that has been said so far.
void session_catch_up(struct session *session);

// These two do nothing without a simulator. The answer is null if the simulator has gone, and is
// good until the next request. Takes the reference of `request`.
void session_simulate(struct session *session, const struct simulation *simulation);
const json_t *session_ask(struct session *session, json_t *request);

bool session_has_layers(const struct session *session);

// False, with the cause and the fix, if a check that the plan calls for is not in place.
bool session_is_watched(struct session *session, GError **error);

// Ends the program, and leaves in the evidence a finding that says why it stopped so. `limits` are
// those that the wait began with.
void session_explain(struct session *session, enum wait_end end, const struct limits *limits);

// `session` may be null.
void session_close(struct session *session);
typedef struct session Session;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_close)

#endif
