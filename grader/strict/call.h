// One OpenCL call on its way through the layer. Each entry point has this shape:
//
//     struct call call = call_start("clFlush");
//     call_uses(&call, queue, OBJECT_QUEUE);   // a check that fails refuses the call
//     FORWARD(&call, below.clFlush(queue));    // skipped once the call is refused
//     return call_end(&call);                  // reports a failure
//
// These functions take the lock themselves, unless they say otherwise.
#ifndef FENCELINE_CALL_H
#define FENCELINE_CALL_H

#include "base/layer.h"
#include "strict/objects.h"

struct call {
    const char *name;
    const struct site *site; // see call_site
    cl_int error;
    bool reported;     // a finding of its own accounts for the error
    char *explanation; // the facts behind the error
};

#define FORWARD(call, request) ((call)->error = (call)->error ? (call)->error : (request))

// For a request that gives a handle and sets (call)->error.
#define FORWARD_CREATE(call, request) ((call)->error ? NULL : (request))

struct call call_start(const char *name);
cl_int call_end(struct call *call);

// call_end for a call that gives `made`. `error` may be null.
void *call_end_create(struct call *call, void *made, cl_int *error);

// Refuses the call if the program has released `handle`.
void call_uses(struct call *call, const void *handle, enum object_kind kind);

// These four are the same with or without the lock.
const struct site *call_site(struct call *call);
void call_refuse(struct call *call, cl_int error);
void call_explain(struct call *call, const char *format, ...) G_GNUC_PRINTF(2, 3);

// Refuses the call, for the reason that a finding just sent gives.
void call_refuse_reported(struct call *call, cl_int error);

// Staged failures, as watch.h describes them. These need the lock held.
void fault_stage(const char *fault);
bool fault_strikes(const char *name); // true once, if `name` is what was staged
bool fault_has_struck(void);
void fault_disarm(void);

#endif
