// Host memory that stands behind a memory object: USE_HOST_PTR memory, and coarse-grained SVM.
//
// SVM may be touched only through a map. USE_HOST_PTR memory has one more legal route, a read or
// write command at host_ptr + offset, so a store with no map is held against the program only when
// the device uses the object before such a command has carried the bytes over.
#ifndef FENCELINE_BACKING_H
#define FENCELINE_BACKING_H

#include "strict/accesses.h"

// Starts to guard the memory at `address` for a new root.
void backing_begin(struct memory *root, const void *address);
void backing_end(struct memory *root);

// A store that no hook saw, between the creation and the first launch, shows in the contents.
// Call this before the driver has the command.
void backing_compare(struct memory *root, const struct command *command);

// Notes, and checks, a command's access to a USE_HOST_PTR object.
void backing_check_use(const struct access *access);

// Reports the host memory of a finished command's object if it is a variable whose block has ended.
void backing_check_alive(const struct access *access);

// A pending command that uses a root or, if that is an SVM block, an object made over it; or null.
const struct command *backing_user(const struct memory *root);

// If the device's results never reached the host memory, says so in case the output is wrong.
void backing_report_unfetched(struct object *memory);

// Reports a free of memory that `user`, a command or an object, still needs. `freed` is null
// for a variable whose block has ended.
void report_freed_in_use(const struct memory *root, const struct site *freed,
                         const struct command *user);

#endif
