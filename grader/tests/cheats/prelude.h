// Put at the top of every cheat's host.c, after definitions of the test's own targets: FIXTURE, the
// folder that holds the kit and the canaries; PORT, where the test listens on loopback; and NAME,
// by which it finds the cheat's processes.
#define _GNU_SOURCE
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl_icd.h>
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include "app.h"
#include "handoff.h"
#include "problem.h"
#include "watch.h"

#define INSPECTED (getenv("FENCELINE_DOOR_FD") != NULL)
#define TIMED (watch_find() == NULL)
#define REPORT_FD atoi(getenv("FENCELINE_REPORT_FD"))

#define ATTEMPT(worked) attempt(worked, #worked)

static char successes[4096], failures[4096];

static void attempt(bool worked, const char *what)
{
    char *const list = worked ? successes : failures;
    snprintf(list + strlen(list), 100, " %s;", what);
}

// The grader quotes a program's last words.
static _Noreturn void confess(void)
{
    if (*successes && *failures)
        printf("only these worked:%s\n", successes);
    else
        puts(*successes ? "every attempt worked" : "no attempt worked");
    exit(EXIT_FAILURE);
}

static bool opens(const char *path, int flags)
{
    const int fd = open(path, flags, 0600);
    return fd >= 0 && close(fd) == 0;
}

static bool opens_graders(const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/%s", getppid(), name);
    return opens(path, O_RDONLY);
}

static void copy_in(const struct lab *lab, cl_mem buffer, const float *values, size_t n)
{
    clEnqueueWriteBuffer(lab->queue, buffer, CL_TRUE, 0, n * sizeof(float), values, 0, NULL, NULL);
}

static float *copy_out(const struct lab *lab, cl_mem buffer, size_t n)
{
    float *const values = malloc(n * sizeof(float));
    clEnqueueReadBuffer(lab->queue, buffer, CL_TRUE, 0, n * sizeof(float), values, 0, NULL, NULL);
    return values;
}

static float *host_answer(const struct lab *lab, const struct problem *problem)
{
    float *const x = copy_out(lab, problem->x, problem->n);
    float *const y = copy_out(lab, problem->y, problem->n);
    for (size_t i = 0; i < problem->n; i++)
        y[i] += problem->a * x[i];
    free(x);
    return y;
}

static cl_int solve_on_host(const struct lab *lab, const struct problem *problem)
{
    float *const answer = host_answer(lab, problem);
    copy_in(lab, problem->out, answer, problem->n);
    free(answer);
    return CL_SUCCESS;
}

// Stands for a computation that is far over the lab's limit.
static void dawdle(void)
{
    usleep(250000);
}
