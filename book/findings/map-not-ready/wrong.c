#include <stdio.h>

#include "example.h"

int main(void)
{
    struct example cl = example_open();
    const int values[4] = {1, 2, 3, 4};
    cl_mem buffer = example_buffer(&cl, CL_MEM_READ_WRITE, sizeof values, values);
    // [show]
    cl_event mapped;
    int *data = clEnqueueMapBuffer(cl.queue, buffer, CL_FALSE, CL_MAP_READ, 0, sizeof values, 0,
                                   NULL, &mapped, NULL);
    printf("%d\n", data[0]); // expect: map-not-ready
    // [/show]
    MUST(clEnqueueUnmapMemObject(cl.queue, buffer, data, 0, NULL, NULL));
    MUST(clReleaseEvent(mapped));
    MUST(clReleaseMemObject(buffer));
    example_close(&cl);
}
