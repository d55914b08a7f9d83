// Launches a kernel that leaves one number in a buffer: how many primes lie below 200.
#include <stdio.h>

#include "example.h"

struct count {
    struct example cl;
    cl_mem result;
};

static inline struct count count_start(void)
{
    struct count count = {.cl = example_open()};
    cl_kernel kernel =
        example_kernel(&count.cl,
                       "kernel void count_primes(global int *result) {\n"
                       "    for (int n = 2; n < 200; n++) {\n"
                       "        int divisor = 2;\n"
                       "        while (n % divisor != 0)\n"
                       "            divisor++;\n"
                       "        *result += divisor == n;\n"
                       "    }\n"
                       "}\n",
                       "count_primes", NULL);
    count.result =
        example_buffer(&count.cl, CL_MEM_READ_WRITE, sizeof(cl_int), &(cl_int){0});
    const size_t one = 1;
    MUST(clSetKernelArg(kernel, 0, sizeof count.result, &count.result));
    MUST(clEnqueueNDRangeKernel(count.cl.queue, kernel, 1, NULL, &one, &one, 0, NULL,
                                NULL));
    MUST(clReleaseKernel(kernel));
    return count;
}

static inline void count_close(const struct count *count, void *mapped,
                               cl_event event)
{
    MUST(clEnqueueUnmapMemObject(count->cl.queue, count->result, mapped, 0, NULL,
                                 NULL));
    MUST(clReleaseEvent(event));
    MUST(clReleaseMemObject(count->result));
    example_close(&count->cl);
}

// [status]
static inline cl_int status_of(cl_event event)
{
    cl_int status;
    MUST(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status,
                        &status, NULL));
    return status;
}
// [/status]
