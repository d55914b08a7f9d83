// Packets a second through supplied pipes, beside native ones where the first device has them:
// the same program, in turns, with every round's output checked.
#include <stdio.h>
#include <stdlib.h>

#include "opencl_setup.h"
#include "pipes/pipes.h"
#include "pipes/testing/rig.h"

enum { PACKETS = 1 << 22, GROUP = 256, ROUNDS = 15 };

struct style {
    const char *name, *producer, *consumer;
    size_t packets_per_item;
};

static const struct style styles[] = {
    {"single packets", "write_single", "read_single", 1},
    {"work-item reservations of 4", "write_item", "read_item", 4},
    {"work-group reservations of 256", "write_group", "read_group", 1},
};

struct side {
    cl_program program;
    cl_mem pipe;
    double rates[ROUNDS]; // millions of packets a second
};

static struct side open_side(void)
{
    g_autofree char *source = read_source("grader/pipes/testing/bench.cl");
    return (struct side){.program = rig_program(source),
                         .pipe = rig_pipe(sizeof(cl_uint), PACKETS)};
}

static void check_all_arrived(cl_mem out)
{
    g_autofree cl_uint *numbers = g_new(cl_uint, PACKETS);
    g_autofree bool *seen = g_new0(bool, PACKETS);
    rig_read(out, PACKETS * sizeof *numbers, numbers);
    for (size_t i = 0; i < PACKETS; i++) {
        if (numbers[i] >= PACKETS || seen[numbers[i]]) {
            fputs("a packet was lost or repeated\n", stderr);
            exit(EXIT_FAILURE);
        }
        seen[numbers[i]] = true;
    }
}

static double time_round(const struct side *side, const struct style *style, cl_mem in, cl_mem out)
{
    cl_kernel producer = rig_kernel(side->program, style->producer);
    cl_kernel consumer = rig_kernel(side->program, style->consumer);
    MUST(clEnqueueFillBuffer(rig()->queue, out, &(cl_uint){PACKETS}, sizeof(cl_uint), 0,
                             PACKETS * sizeof(cl_uint), 0, NULL, NULL));
    MUST(clFinish(rig()->queue));
    const gint64 start = g_get_monotonic_time();
    RIG_LAUNCH(producer, PACKETS / style->packets_per_item, GROUP, side->pipe, in);
    RIG_LAUNCH(consumer, PACKETS / style->packets_per_item, GROUP, side->pipe, out);
    MUST(clFinish(rig()->queue));
    const double microseconds = g_get_monotonic_time() - start;
    check_all_arrived(out);
    MUST(clReleaseKernel(producer) | clReleaseKernel(consumer));
    return PACKETS / microseconds;
}

static int compare_rates(const void *a, const void *b)
{
    const double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

// Prints the median and the quartiles, and returns the median.
static double print_rates(struct side *side)
{
    qsort(side->rates, ROUNDS, sizeof *side->rates, compare_rates);
    printf("%7.1f (%6.1f to %6.1f)", side->rates[ROUNDS / 2], side->rates[ROUNDS / 4],
           side->rates[ROUNDS - 1 - ROUNDS / 4]);
    return side->rates[ROUNDS / 2];
}

static void compare(const struct style *style, struct side *sides, int count, cl_mem in, cl_mem out)
{
    for (int i = 0; i < count; i++)
        time_round(&sides[i], style, in, out); // compiles the kernels
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < count; i++)
            sides[i].rates[round] = time_round(&sides[i], style, in, out);
    printf("%-31s", style->name);
    const double supplied = print_rates(&sides[0]);
    if (count > 1)
        printf("%7.2fx", supplied / print_rates(&sides[1]));
    putchar('\n');
}

int main(void)
{
    g_unsetenv(PIPES_VARIABLE);
    const bool native = rig_has_native_pipes();
    struct side sides[2] = {0};
    if (native)
        sides[1] = open_side();
    g_setenv(PIPES_VARIABLE, "supply", TRUE);
    sides[0] = open_side();

    g_autofree cl_uint *numbers = g_new(cl_uint, PACKETS);
    for (cl_uint i = 0; i < PACKETS; i++)
        numbers[i] = i;
    cl_mem in = example_buffer(rig(), 0, PACKETS * sizeof *numbers, numbers);
    cl_mem out = example_buffer(rig(), 0, PACKETS * sizeof *numbers, NULL);
    char device[256];
    MUST(clGetDeviceInfo(rig()->device, CL_DEVICE_NAME, sizeof device, device, NULL));
    printf("Millions of packets a second, written and read, on %s: median (quartiles)\n", device);
    printf("%-31s%26s%26s\n", "", "supplied", native ? "native" : "");
    for (size_t i = 0; i < G_N_ELEMENTS(styles); i++)
        compare(&styles[i], sides, native ? 2 : 1, in, out);
    if (!native)
        puts("This device has no pipes of its own to compare with. Name the vendors folder of a\n"
             "driver that has, such as Intel's CPU runtime, in OCL_ICD_VENDORS.");
    return EXIT_SUCCESS;
}
