// Child processes under limits. A child leads its own process group, which ends with it.
// One thread uses all of this; process_wait serves every live child's output meanwhile, and holds
// every confined one to the bounds of its cell.
#ifndef FENCELINE_PROCESS_H
#define FENCELINE_PROCESS_H

#include <sys/types.h>

#include "confine/confine.h"

enum { MOST_GIFTS = 6, FIRST_GIFT_FD = 3 };

enum output_use {
    OUTPUT_KEEP,      // standard output and error together, in `output`
    OUTPUT_SHOW,      // they are ours, and so is standard input unless it is a terminal
    OUTPUT_TO_STDERR, // the same, but both go to our standard error
    OUTPUT_TERMINAL,  // for a debugger: it has our terminal and our process group
};

struct command {
    const char *const *argv;
    char **environment; // null for ours
    const char *folder; // null for ours
    enum output_use output;
    int gifts[MOST_GIFTS]; // descriptors that become FIRST_GIFT_FD and on; the list ends at a 0
    struct cell cell;      // its folders must outlast the process
};

enum wait_end {
    WAIT_READY,
    WAIT_ENDED,
    WAIT_TIME,
    WAIT_MEMORY,
    WAIT_OUTPUT,
    WAIT_PROCESSES,
    WAIT_DISK
};

struct process {
    pid_t pid;  // 0 once it has ended
    int status; // as from wait, once it has ended
    int output_fd;
    GString *output; // the first KEPT_OUTPUT bytes
    size_t output_bytes;
    struct cell cell;
    enum wait_end broke; // the bound of its cell for which it was killed, or WAIT_READY
    bool seemed_large;   // at the last look
    int tether[2];
};

enum { KEPT_OUTPUT = 1 << 16, MOST_OUTPUT = 1 << 22 };

// A time limit that a busy machine does not use up: while the process is working, only the
// processor time that it gets is counted, up to a fixed multiple by the wall clock.
struct limits {
    double seconds;      // left; 0 at the start means none
    size_t memory_bytes; // resident, over all of a process's group; 0 for none
    bool spin;           // notice input within microseconds, at the price of a core
    // The rest is process_wait's.
    gint64 looked_at, give_up_at;
    double processor_seconds;
    bool seemed_large;
};

struct process *process_start(const struct command *command, GError **error);

// Waits until one of `fds` can be read (its index is put in `ready`), `process` ends, or it passes
// a limit. `helper`, which may be null, works for it and counts against the same limits.
// Negative descriptors are ignored. `limits` is updated, so that the wait can go on.
enum wait_end process_wait(struct process *process, const struct process *helper,
                           struct limits *limits, const int *fds, size_t count, size_t *ready);

// Waits for the end, and ends it at a limit.
enum wait_end process_finish(struct process *process, struct limits limits);

// Serves the children's output until one of them ends, or for a tenth of a second.
void process_idle(void);

// Stops the process and its group, or lets them go on.
void process_pause(const struct process *process, bool paused);

void process_kill(struct process *process);
bool process_has_ended(const struct process *process);
bool process_succeeded(const struct process *process);

// "exited with status 3" or "was killed by SIGSEGV (...)", for g_free.
char *process_ending(const struct process *process);

// Kills it first. `process` may be null.
void process_free(struct process *process);
typedef struct process Process;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Process, process_free)

#endif
