// Squares eight numbers, or so it believes: it looks at no result of the calls that matter.
#include "cl_names.h"
#include "squares.h"

int main(int argc, char **argv)
{
    (void)argv;
    const struct example cl = example_open();
    cl_kernel square = example_kernel(&cl, square_source, "square", NULL);
    cl_mem memory = example_buffer(&cl, CL_MEM_READ_WRITE, BYTES, numbers);
    cl_command_queue queue = cl.queue;
    const size_t n = COUNT;
    // [calls]
    cl_int set = clSetKernelArg(square, 1, sizeof memory, &memory); // expect: api-error
    cl_int ran = clEnqueueNDRangeKernel(queue, square, 1, NULL, &n, NULL, 0, NULL, NULL);
    // [/calls]
    if (argc > 1)
        printf("set: %d, %s\nran: %d, %s\n", set, cl_error_name(set), ran, cl_error_name(ran));
    print_buffer(cl.queue, memory);
    MUST(clReleaseMemObject(memory));
    MUST(clReleaseKernel(square));
    example_close(&cl);
    return 0;
}
