// Warms up, repeats and records the points of an experiment; see experiment.h.
#include "experiment.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { FEWEST_REPEATS = 9, MOST_REPEATS = 201, LONGEST_NOTE = 200 };

// An idle device runs at a low clock rate, so the first point warms up for longest.
static const double first_warm_up_seconds = 0.3, warm_up_seconds = 0.02, point_seconds = 0.1;
static const double nanosecond = 1e-9;

static struct {
    struct example example;
    FILE *record; // null in a rehearsal
    bool rate, warm;
} current;

static void require(bool condition, const char *complaint)
{
    if (condition)
        return;
    fprintf(stderr, "experiment: %s\n", complaint);
    exit(EXIT_FAILURE);
}

// Starts a line of the record.
static void record_texts(const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const char *const text = texts[i] ? texts[i] : "";
        require(!strpbrk(text, "\t\n"), "a title, name or note holds a tab or a newline");
        if (current.record)
            fprintf(current.record, "%c%s", i == 0 ? '\n' : '\t', text);
    }
}

struct example experiment_open(struct experiment experiment)
{
    require(experiment.title && experiment.y && experiment.unit, "give .title, .y and .unit");
    current.rate = strstr(experiment.unit, "/s") != NULL;
    require(current.rate || strcmp(experiment.unit, "s") == 0,
            ".unit must be \"s\", or a rate such as \"B/s\"");
    const char *const path = getenv(EXPERIMENT_VARIABLE);
    current.record = path ? fopen(path, "w") : NULL;
    require(!path || current.record, "cannot write the file that " EXPERIMENT_VARIABLE " names");
    const char *const texts[] = {"experiment",      experiment.title, experiment.x,
                                 experiment.x_unit, experiment.y,     experiment.unit};
    record_texts(texts, sizeof texts / sizeof *texts);
    current.example = example_open();
    return current.example;
}

void experiment_close(void)
{
    example_close(&current.example);
    require(!current.record || fclose(current.record) == 0, "cannot write the measurements");
    current.record = NULL;
}

size_t experiment_size(size_t rehearsal, size_t cpu, size_t gpu)
{
    require(current.example.device, "call experiment_open first");
    cl_device_type type;
    MUST(clGetDeviceInfo(current.example.device, CL_DEVICE_TYPE, sizeof type, &type, NULL));
    return !current.record ? rehearsal : type & CL_DEVICE_TYPE_CPU ? cpu : gpu;
}

cl_mem experiment_floats(size_t count)
{
    const float one = 1;
    const size_t bytes = count * sizeof one;
    cl_mem buffer = example_buffer(&current.example, CL_MEM_READ_WRITE, bytes, NULL);
    MUST(clEnqueueFillBuffer(current.example.queue, buffer, &one, sizeof one, 0, bytes, 0, NULL,
                             NULL));
    return buffer;
}

void experiment_note(const char *format, ...)
{
    char note[LONGEST_NOTE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note, sizeof note, format, arguments);
    va_end(arguments);
    record_texts((const char *[]){"note", note}, 2);
}

double host_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * nanosecond;
}

double event_seconds(cl_event first, cl_event last)
{
    cl_ulong start;
    cl_ulong end;
    MUST(clWaitForEvents(2, (cl_event[]){first, last}));
    MUST(clGetEventProfilingInfo(first, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
    MUST(clGetEventProfilingInfo(last, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
    return (double)(cl_long)(end - start) * nanosecond;
}

// One way of timing a run, and what it needs.
struct trial {
    struct point point;
    double (*seconds)(void *subject);
    void *subject;
};

// One run, in the experiment's unit.
static double sample(const struct trial *trial)
{
    const struct point *const point = &trial->point;
    if (point->prepare)
        point->prepare(point->data);
    MUST(clFinish(current.example.queue));
    const double measured = trial->seconds(trial->subject);
    const double seconds = measured > nanosecond ? measured : nanosecond; // a clock may be coarse
    return current.rate ? point->work / seconds : seconds / (point->work > 0 ? point->work : 1);
}

static int by_value(const void *a, const void *b)
{
    const double first = *(const double *)a;
    const double second = *(const double *)b;
    return (first > second) - (first < second);
}

// Warms up, then gives how many samples it took: an odd number, sorted.
static size_t take_samples(const struct trial *trial, double samples[MOST_REPEATS])
{
    const double warm = host_seconds() + (current.warm ? warm_up_seconds : first_warm_up_seconds);
    while (host_seconds() < warm)
        sample(trial);
    current.warm = true;
    const double end = host_seconds() + point_seconds;
    size_t count = 0;
    while (count < FEWEST_REPEATS || count % 2 == 0 ||
           (count < MOST_REPEATS && host_seconds() < end))
        samples[count++] = sample(trial);
    qsort(samples, count, sizeof *samples, by_value);
    return count;
}

static void measure(const struct trial *trial)
{
    const struct point *const point = &trial->point;
    require(current.example.queue, "call experiment_open first");
    require(!current.rate || point->work > 0, "a point of a rate needs its .work");
    record_texts((const char *[]){"point", point->series, point->category}, 3);
    sample(trial); // the driver may compile the kernel now
    if (!current.record)
        return;
    double samples[MOST_REPEATS];
    const size_t count = take_samples(trial, samples);
    fprintf(current.record, "\t%.17g\t%g\t%g\t%g\t%zu", point->x, samples[count / 2],
            samples[count / 4], samples[count - 1 - count / 4], count);
}

static double time_launch(void *subject)
{
    const struct launch *const launch = subject;
    const cl_uint dimensions = launch->global[2] ? 3 : launch->global[1] ? 2 : 1;
    cl_event event;
    MUST(clEnqueueNDRangeKernel(current.example.queue, launch->kernel, dimensions, NULL,
                                launch->global, launch->local[0] ? launch->local : NULL, 0, NULL,
                                &event));
    const double seconds = event_seconds(event, event);
    MUST(clReleaseEvent(event));
    return seconds;
}

void measure_kernel(struct point point, struct launch launch)
{
    measure(&(struct trial){point, time_launch, &launch});
}

struct call {
    void (*run)(void *data);
    void *data;
};

static double time_call(void *subject)
{
    const struct call *const call = subject;
    const double start = host_seconds();
    call->run(call->data);
    MUST(clFinish(current.example.queue));
    return host_seconds() - start;
}

void measure_host(struct point point, void (*run)(void *data))
{
    measure(&(struct trial){point, time_call, &(struct call){run, point.data}});
}

void measure_seconds(struct point point, double (*run)(void *data))
{
    measure(&(struct trial){point, run, point.data});
}
