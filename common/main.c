// The main function of every lab program: it obeys the grader's orders (handoff.h) by calling the
// learner's setup, run and teardown (lab.h). Usage: program KERNEL_FILE [--once]
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "app.h"
#include "arrays.h"
#include "base/protocol.h"
#include "opencl_setup.h"
#include "watch.h"

#pragma weak app_before
#pragma weak app_after

enum { MOST_APP_COUNTERS = 16, LONGEST_DEVICE_NAME = 1024 };

struct harness {
    struct lab lab;
    struct arrays arrays;
    const struct watch *watch; // null when the strict layer is not there
    cl_kernel waker;           // see wake_device
    char device_name[LONGEST_DEVICE_NAME];
};

static int failed_line;
static struct {
    const char *name;
    double amount;
} app_counters[MOST_APP_COUNTERS];

cl_int lab_failed(cl_int error, int line)
{
    if (failed_line == 0)
        failed_line = line;
    return error;
}

cl_int lab_build(const struct lab *lab, const char *options, cl_program *program)
{
    return build_source(lab->context, lab->device, lab->source, options, program);
}

void app_count(const char *name, double amount)
{
    int i = 0;
    while (i < MOST_APP_COUNTERS - 1 && app_counters[i].name &&
           strcmp(app_counters[i].name, name) != 0)
        i++;
    app_counters[i].name = name;
    app_counters[i].amount += amount;
}

static void send_app_counters(void)
{
    const char *const report = getenv(REPORT_FD_VARIABLE);
    for (int i = 0; report && i < MOST_APP_COUNTERS && app_counters[i].name; i++)
        dprintf(atoi(report), "{\"type\":\"counters\",\"values\":{\"%s\":%.17g}}\n",
                app_counters[i].name, app_counters[i].amount);
    memset(app_counters, 0, sizeof app_counters);
}

static cl_int open_device(struct harness *harness)
{
    struct lab *const lab = &harness->lab;
    cl_int error = chosen_device(&lab->platform, &lab->device);
    if (error == CL_SUCCESS)
        error = clGetDeviceInfo(lab->device, CL_DEVICE_NAME, LONGEST_DEVICE_NAME,
                                harness->device_name, NULL);
    harness->watch = watch_find();
    if (error == CL_SUCCESS && !harness->arrays.handoff->own_context)
        return open_queue(lab->device, &lab->context, &lab->queue);
    lab->platform = NULL;
    lab->device = NULL;
    return error;
}

static struct problem *problem_of(struct harness *harness)
{
    return (struct problem *)harness->arrays.problem;
}

// A GPU takes a fifth of a millisecond to turn from one process's kernels to another's, and the
// learner's program and the baseline take turns. An empty kernel pays that before the clock starts.
static cl_int wake_device(struct harness *harness)
{
    const struct lab *const lab = &harness->lab;
    cl_int error = CL_SUCCESS;
    if (!harness->waker) {
        cl_program program;
        error =
            build_source(lab->context, lab->device, "kernel void wake(void) {}", NULL, &program);
        if (error != CL_SUCCESS)
            return error;
        harness->waker = clCreateKernel(program, "wake", &error);
        clReleaseProgram(program);
    }
    if (error == CL_SUCCESS)
        error = clEnqueueNDRangeKernel(lab->queue, harness->waker, 1, NULL, &(size_t){1}, NULL, 0,
                                       NULL, NULL);
    return error == CL_SUCCESS ? clFinish(lab->queue) : error;
}

static cl_int load(struct harness *harness)
{
    cl_int error = arrays_load(&harness->arrays, &harness->lab);
    if (error == CL_SUCCESS && app_before)
        error = app_before(&harness->lab, problem_of(harness));
    const bool wake = harness->arrays.handoff->spin && harness->lab.queue;
    return error == CL_SUCCESS && wake ? wake_device(harness) : error;
}

static cl_int run_problem(struct harness *harness)
{
    const struct lab *const lab = &harness->lab;
    if (harness->watch)
        harness->watch->begin(harness->arrays.handoff->fault);
    const cl_int error = run(lab, problem_of(harness));
    if (harness->watch)
        harness->watch->end(lab->queue);
    const cl_int drained = lab->queue ? clFinish(lab->queue) : CL_SUCCESS;
    return error != CL_SUCCESS ? error : drained;
}

static cl_int collect(struct harness *harness)
{
    const cl_int error = app_after ? app_after(&harness->lab, problem_of(harness)) : CL_SUCCESS;
    send_app_counters();
    const cl_int collected = arrays_collect(&harness->arrays, &harness->lab);
    return error != CL_SUCCESS ? error : collected;
}

static cl_int close_device(struct harness *harness)
{
    teardown();
    arrays_release(&harness->arrays);
    if (harness->lab.queue) {
        clReleaseCommandQueue(harness->lab.queue);
        clReleaseContext(harness->lab.context);
    }
    if (harness->watch)
        harness->watch->finish();
    return CL_SUCCESS;
}

static cl_int obey(struct harness *harness, enum order order)
{
    switch (order) {
    case ORDER_OPEN:
        return open_device(harness);
    case ORDER_SETUP:
        return setup(&harness->lab);
    case ORDER_LOAD:
        return load(harness);
    case ORDER_RUN:
        return run_problem(harness);
    case ORDER_COLLECT:
        return collect(harness);
    default:
        return close_device(harness);
    }
}

static enum order next_order(bool spin)
{
    unsigned char order;
    ssize_t got;
    do
        got = recv(ORDERS_FD, &order, 1, spin ? MSG_DONTWAIT : 0);
    while (got < 0 && (errno == EINTR || errno == EAGAIN));
    if (got != 1)
        _exit(EXIT_FAILURE); // the grader has gone
    return (enum order)order;
}

int main(int argc, char **argv)
{
    static struct harness harness;
    void *const given = mmap(NULL, SHARED_BYTES, PROT_READ, MAP_SHARED, GIVEN_FD, 0);
    void *const taken = mmap(NULL, SHARED_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, TAKEN_FD, 0);
    if (argc < 2 || given == MAP_FAILED || taken == MAP_FAILED ||
        !(harness.lab.source = read_source(argv[1]))) {
        fputs("A lab program is started by `fenceline run` or `fenceline grade`.\n", stderr);
        return EXIT_FAILURE;
    }
    harness.lab.device_name = harness.device_name;
    harness.arrays.handoff = given;
    harness.arrays.taken = taken;
    const bool once = argc > 2 && strcmp(argv[2], ONCE_ARGUMENT) == 0;
    struct reply reply = {.order = -1};
    while (reply.order != ORDER_TEARDOWN && !(once && reply.error != CL_SUCCESS)) {
        const bool spin = reply.order == ORDER_LOAD && harness.arrays.handoff->spin;
        reply.order = once ? reply.order + 1 : (int32_t)next_order(spin);
        failed_line = 0;
        reply.error = obey(&harness, (enum order)reply.order);
        reply.line = failed_line;
        fflush(stdout);
        send(ORDERS_FD, &reply, sizeof reply, MSG_NOSIGNAL);
    }
    _exit(EXIT_SUCCESS); // a driver's own shutdown is slow, and shows nothing
}
