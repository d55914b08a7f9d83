// The host of this chapter's examples. With no argument, it runs one work-group on a track of eight
// positions, and prints the results. Given a group size, it runs thousands of tracks of that
// length, and counts the results that are wrong.
#ifndef TRACK_H
#define TRACK_H

#include <stdio.h>
#include <stdlib.h>

#include "example.h"

enum { SHORT_TRACK = 8, LONGEST_TRACK = 256, TRACKS = 4096 };

// One difference of the positions gives speeds, and a second gives accelerations.
enum differences { SPEEDS = 1, ACCELERATIONS = 2 };

static void launch(const char *c_file, const cl_int *in, cl_int *out, size_t count, size_t length)
{
    const struct example cl = example_open();
    cl_kernel kernel = example_kernel_beside(&cl, c_file, "track", NULL);
    const size_t bytes = count * sizeof *in;
    cl_mem positions = example_buffer(&cl, CL_MEM_READ_ONLY, bytes, in);
    cl_mem results = example_buffer(&cl, CL_MEM_WRITE_ONLY, bytes, NULL);
    MUST(clSetKernelArg(kernel, 0, sizeof positions, &positions));
    MUST(clSetKernelArg(kernel, 1, sizeof results, &results));
    MUST(clEnqueueNDRangeKernel(cl.queue, kernel, 1, NULL, &count, &length, 0, NULL, NULL));
    MUST(clEnqueueReadBuffer(cl.queue, results, CL_TRUE, 0, bytes, out, 0, NULL, NULL));
    MUST(clReleaseMemObject(positions));
    MUST(clReleaseMemObject(results));
    MUST(clReleaseKernel(kernel));
    example_close(&cl);
}

static void print_row(const char *name, const cl_int *values)
{
    printf("%-14s", name);
    for (size_t i = 0; i < SHORT_TRACK; i++)
        printf("%4d", values[i]);
    putchar('\n');
}

static void count_wrong(const char *c_file, size_t length, enum differences differences)
{
    static cl_int values[TRACKS * LONGEST_TRACK], results[TRACKS * LONGEST_TRACK];
    const size_t count = TRACKS * length;
    for (size_t i = 0; i < count; i++)
        values[i] = (cl_int)(i * i % 1000003);
    launch(c_file, values, results, count, length);
    for (unsigned pass = 0; pass < differences; pass++)
        for (size_t i = count; i-- > 0;)
            values[i] = i % length ? values[i] - values[i - 1] : 0;
    size_t wrong = 0;
    for (size_t i = 0; i < count; i++)
        wrong += results[i] != values[i];
    printf("%zu of %zu results are wrong\n", wrong, count);
}

// `argument` is null if there is none. Gives the exit status.
static int run_tracks(const char *c_file, const char *argument, enum differences differences)
{
    if (argument) {
        const size_t length = strtoul(argument, NULL, 10);
        if (length < 1 || length > LONGEST_TRACK) {
            fprintf(stderr, "the group size must be from 1 to %d\n", LONGEST_TRACK);
            return EXIT_FAILURE;
        }
        count_wrong(c_file, length, differences);
        return EXIT_SUCCESS;
    }
    const cl_int positions[SHORT_TRACK] = {10, 12, 15, 19, 24, 30, 35, 38};
    cl_int results[SHORT_TRACK];
    launch(c_file, positions, results, SHORT_TRACK, SHORT_TRACK);
    print_row("positions", positions);
    print_row(differences == SPEEDS ? "speeds" : "accelerations", results);
    return EXIT_SUCCESS;
}

#endif
