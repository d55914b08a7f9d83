// The host memory of a read or write command, which is the command's until the host has
// synchronised with it. commands.c calls these at each step of any command's life.
#ifndef FENCELINE_TRANSFERS_H
#define FENCELINE_TRANSFERS_H

#include "strict/commands.h"
#include "strict/guards.h"

struct transfer {
    struct touch touch;
    struct guard guard;
    bool blocking;
    uint64_t digest, digest_era; // of a source, for stores that no hook sees; or 0
    struct transfer *next;       // clEnqueueSVMMemcpy has two ends
};

// Before the command is submitted: says that it reads or writes `bytes` of the host's.
void transfer_add(struct command *command, struct region bytes, enum host_access access,
                  bool blocking);

void transfer_submit(struct command *command);
void transfer_admit(struct command *command);

// With `compare`, reports a source that has changed since the enqueue.
void transfer_finish(struct command *command, bool compare);
void transfer_drop(struct command *command);

// Reports pending transfers that conflict with a command's touch and are not ordered before it.
void transfers_check_order(const struct touch *touch);

// Reports pending transfers whose memory is a variable of a function that has returned. It takes
// the lock itself.
void transfers_check_alive(void);

// Whether any pending transfer uses a byte of a region.
bool transfers_use(const struct region *bytes);

#endif
