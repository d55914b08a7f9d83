// Runs the kernel `records` on eight readings of a river's level, and prints what it makes of them.
#ifndef RIVER_H
#define RIVER_H

#include <stdio.h>

#include "example.h"

enum { DAYS = 8 };

static void print_row(const char *label, const cl_int row[DAYS])
{
    printf("%-7s", label);
    for (int i = 0; i < DAYS; i++)
        printf(" %d", row[i]);
    puts("");
}

static void find_records(const char *c_file, size_t group_size)
{
    cl_int levels[DAYS] = {3, 1, 6, 2, 4, 5, 8, 7}, records[DAYS] = {0};
    const struct example cl = example_open();
    char options[32];
    snprintf(options, sizeof options, "-DGROUP=%zu", group_size);
    cl_kernel kernel = example_kernel_beside(&cl, c_file, "records", options);
    cl_mem in = example_buffer(&cl, CL_MEM_READ_ONLY, sizeof levels, levels);
    cl_mem out = example_buffer(&cl, CL_MEM_READ_WRITE, sizeof records, records);
    MUST(clSetKernelArg(kernel, 0, sizeof in, &in));
    MUST(clSetKernelArg(kernel, 1, sizeof out, &out));
    const size_t global = DAYS;
    MUST(clEnqueueNDRangeKernel(cl.queue, kernel, 1, NULL, &global, &group_size, 0, NULL, NULL));
    MUST(clEnqueueReadBuffer(cl.queue, out, CL_TRUE, 0, sizeof records, records, 0, NULL, NULL));
    print_row("level", levels);
    print_row("record", records);
    MUST(clReleaseMemObject(in));
    MUST(clReleaseMemObject(out));
    MUST(clReleaseKernel(kernel));
    example_close(&cl);
}

#endif
