// Eight temperatures in the program's own memory, and a kernel that turns them to Fahrenheit.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "example.h"

enum { READINGS = 8, BYTES = READINGS * sizeof(cl_int), PAGE_BYTES = 4096 };

static inline cl_int *load_readings(void)
{
    static const cl_int celsius[READINGS] = {0, 5, 10, 15, 20, 25, 30, 35};
    cl_int *const degrees = aligned_alloc(PAGE_BYTES, PAGE_BYTES);
    if (!degrees)
        abort();
    return memcpy(degrees, celsius, BYTES);
}

static inline void enqueue_conversion(const struct example *cl, cl_mem buffer)
{
    cl_kernel kernel = example_kernel(cl,
                                      "kernel void convert(global int *degrees) {\n"
                                      "    const size_t i = get_global_id(0);\n"
                                      "    degrees[i] = degrees[i] * 9 / 5 + 32;\n"
                                      "}\n",
                                      "convert", NULL);
    const size_t items = READINGS;
    MUST(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    MUST(clEnqueueNDRangeKernel(cl->queue, kernel, 1, NULL, &items, NULL, 0, NULL,
                                NULL));
    MUST(clReleaseKernel(kernel));
}
