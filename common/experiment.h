// Honest timing for the book's experiments, which are kernels/experiments/NAME.c. A program opens
// an experiment, measures each of its points, and closes it. Errors end the program.
//
// `fenceline experiment` runs it in earnest. Run in any other way, as by `fenceline check`, it is a
// rehearsal: its sizes are tiny, each point runs once, and nothing is recorded.
#ifndef FENCELINE_EXPERIMENT_H
#define FENCELINE_EXPERIMENT_H

#include "example.h"

// Names the file that gets the measurements. Each line is a record of tab-separated fields:
//   experiment TITLE X X_UNIT Y UNIT;  note TEXT;  point SERIES CATEGORY X MEDIAN LOW HIGH REPEATS
#define EXPERIMENT_VARIABLE "FENCELINE_EXPERIMENT"

struct experiment {
    const char *title;
    const char *x, *x_unit; // "Size" and "B"; either may be null
    const char *y, *unit;   // "Time" and "s", or a rate: "Bandwidth" and "B/s", "FLOP/s", "keys/s"
};

struct point {
    const char *series;   // a line, or a shade of bar; may be null if there is only one
    const char *category; // for bars; null for lines
    double x;             // for lines
    double work; // of one run, in bytes, keys...: a rate is work / time, a time is time / work (1)
    void (*prepare)(void *data); // if set, called before each run and not timed
    void *data;                  // for `prepare` and the function that is measured
};

// A launch of a kernel whose arguments are set. Sizes that are left out are unused dimensions;
// with no `local` the driver chooses.
struct launch {
    cl_kernel kernel;
    size_t global[3], local[3];
};

// In place of example_open and example_close.
struct example experiment_open(struct experiment experiment);
void experiment_close(void);

// The size for a rehearsal, for a CPU, or for any other device.
size_t experiment_size(size_t rehearsal, size_t cpu, size_t gpu);

// A READ_WRITE buffer of `count` floats, each 1, for the caller to release.
cl_mem experiment_floats(size_t count);

// A few words under the device's name: the sizes used, or what this device could not run.
void experiment_note(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Each of these warms up, repeats, and records the median and the quartiles.

// Times the kernel alone, by its event.
void measure_kernel(struct point point, struct launch launch);

// Times `run` by the host's clock, from an idle queue until the queue has drained. `run` must
// itself wait for any queue of its own.
void measure_host(struct point point, void (*run)(void *data));

// For anything else: `run` gives the seconds that it took.
void measure_seconds(struct point point, double (*run)(void *data));

double host_seconds(void); // a monotonic clock

// Waits for both events, and gives the time from the start of one to the end of the other.
double event_seconds(cl_event first, cl_event last);

#endif
