// What a tuned solution is measured on: a device, a problem from the lab's own judge, and a copy
// kernel. The program is linked with one lab's judge.c and one host.c. Any failure ends it.
#ifndef FENCELINE_RIG_H
#define FENCELINE_RIG_H

#include "grade/problem.h"
#include "lab.h"

struct rig {
    struct lab lab;
    bool on_cpu;
    struct judge *judge;
    cl_mem buffers[MOST_ARRAYS]; // of the judge's arrays, in its order
    size_t bytes;                // in all of them: the least that a solution can move
    cl_kernel copy;
    cl_mem copy_from, copy_to; // half of `bytes` each
};

// Enqueues one run on the rig's queue.
typedef cl_int contender(const struct rig *rig);

// `device` is as for --device, or null. lab.source is that of the lab's tuned solution.
struct rig rig_open(const char *lab_name, const char *device);

// `sizes` is like "m=2 n=3". rig_clear must come before the next.
void rig_pose(struct rig *rig, const char *sizes);
void rig_clear(struct rig *rig);

contender run_solution, run_copy;

// Runs once, on poisoned outputs, and asks the judge.
bool rig_is_right(const struct rig *rig, contender *one);

// By the host's clock, from the first call until the queue is finished.
double rig_seconds(const struct rig *rig, contender *one);

#endif
