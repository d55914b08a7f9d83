// Has a kernel add up a linked list. With the argument "copy" the list goes in an ordinary buffer.
// Otherwise each leg is a block of SVM, and the driver is told of only the first.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "example.h"

// [leg]
struct leg {
    struct leg *next;
    cl_int miles;
};
// [/leg]

static void print_length(const struct example *cl, cl_kernel measure)
{
    cl_command_queue queue = cl->queue;
    cl_int miles;
    cl_mem total = example_buffer(cl, CL_MEM_WRITE_ONLY, sizeof miles, NULL);
    const size_t one = 1;
    MUST(clSetKernelArg(measure, 1, sizeof total, &total));
    MUST(clEnqueueNDRangeKernel(queue, measure, 1, NULL, // expect: svm-undeclared
                                &one, &one, 0, NULL, NULL));
    MUST(clEnqueueReadBuffer(queue, total, CL_TRUE, 0, sizeof miles, &miles, 0, NULL,
                             NULL));
    printf("%d miles\n", miles);
    MUST(clReleaseMemObject(total));
}

static void by_copy(const struct example *cl, cl_kernel measure)
{
    // [copy]
    struct leg legs[3] = {{&legs[1], 12}, {&legs[2], 30}, {NULL, 8}};
    cl_mem buffer = example_buffer(cl, CL_MEM_READ_ONLY, sizeof legs, legs);
    MUST(clSetKernelArg(measure, 0, sizeof buffer, &buffer));
    legs[2].miles = 1000; // the buffer has its own copy by now
    print_length(cl, measure);
    // [/copy]
    MUST(clReleaseMemObject(buffer));
}

// [new]
static struct leg *leg_new(const struct example *cl, cl_int miles, struct leg *next)
{
    struct leg *const leg = clSVMAlloc(cl->context, 0, sizeof *leg, 0);
    if (!leg)
        exit(EXIT_FAILURE);
    MUST(clEnqueueSVMMap(cl->queue, CL_TRUE, CL_MAP_WRITE, leg, sizeof *leg, 0, NULL,
                         NULL));
    *leg = (struct leg){next, miles};
    MUST(clEnqueueSVMUnmap(cl->queue, leg, 0, NULL, NULL));
    return leg;
}
// [/new]

static void by_svm(const struct example *cl, cl_kernel measure)
{
    // [svm]
    struct leg *const third = leg_new(cl, 8, NULL);
    struct leg *const second = leg_new(cl, 30, third);
    struct leg *const first = leg_new(cl, 12, second);
    MUST(clSetKernelArgSVMPointer(measure, 0, first));
    print_length(cl, measure);
    // [/svm]
    clSVMFree(cl->context, first);
    clSVMFree(cl->context, second);
    clSVMFree(cl->context, third);
}

int main(int argc, char **argv)
{
    const struct example cl = example_open();
    cl_kernel measure = EXAMPLE_KERNEL(&cl, "measure", NULL);
    if (argc > 1 && strcmp(argv[1], "copy") == 0)
        by_copy(&cl, measure);
    else
        by_svm(&cl, measure);
    MUST(clReleaseKernel(measure));
    example_close(&cl);
    return 0;
}
