#include <stdio.h>

#include "example.h"

int main(void)
{
    struct example cl = example_open();
    const int values[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    cl_mem buffer = example_buffer(&cl, CL_MEM_READ_WRITE, sizeof values, values);
    // [show]
    // Map elements 4 to 7, and print element 5.
    int *half = clEnqueueMapBuffer(cl.queue, buffer, CL_TRUE, CL_MAP_READ, 4 * sizeof(int),
                                   4 * sizeof(int), 0, NULL, NULL, NULL);
    printf("%d\n", half[5]); // expect: map-out-of-range
    // [/show]
    MUST(clEnqueueUnmapMemObject(cl.queue, buffer, half, 0, NULL, NULL));
    MUST(clReleaseMemObject(buffer));
    example_close(&cl);
}
