// How the grader drives a lab program. It sends one-byte orders on a socket and gets a reply to
// each. A problem's inputs arrive in one shared memory, `given`, which starts with a struct
// handoff; its outputs go back in another, `taken`. Expected values never leave the grader.
#ifndef FENCELINE_HANDOFF_H
#define FENCELINE_HANDOFF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { ORDERS_FD = 3, GIVEN_FD, TAKEN_FD };
enum { MOST_ARRAYS = 16, LARGEST_PROBLEM = 1024, LONGEST_ARRAY_NAME = 32 };

#define SHARED_BYTES ((size_t)1 << 33) // of address space; only what is touched is memory

// With this second argument the program takes each order once, unasked, as a debugger needs.
#define ONCE_ARGUMENT "--once"

enum order {
    ORDER_OPEN,     // find the device
    ORDER_SETUP,    // the learner's setup
    ORDER_LOAD,     // put the problem's arrays in place
    ORDER_RUN,      // the learner's run, and the wait for its queue: this is what is timed
    ORDER_COLLECT,  // copy the outputs to `taken`
    ORDER_TEARDOWN, // the learner's teardown; then the program exits
};

struct reply {
    int32_t order;
    int32_t error; // a cl_int
    int32_t line;  // of the CHECK that failed first, or 0
};

struct handoff_array {
    char name[LONGEST_ARRAY_NAME];
    size_t field; // where its pointer or cl_mem goes in the problem
    size_t bytes;
    size_t given_at, taken_at;
    uint64_t flags; // cl_mem_flags
    bool on_device, is_input, is_output;
};

struct handoff {
    _Alignas(max_align_t) unsigned char problem[LARGEST_PROBLEM];
    struct handoff_array arrays[MOST_ARRAYS];
    unsigned array_count;
    char fault[64];   // see watch.h
    bool own_context; // the learner finds the device and makes the context
    bool timed;       // memory is kept from problem to problem, so that it is warm
    bool spin; // the device is no CPU: keep it awake, and wait for ORDER_RUN without sleeping
};

#endif
