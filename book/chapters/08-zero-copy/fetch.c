// A map of a USE_HOST_PTR buffer brings the program's own memory up to date.
#include "weather.h"

int main(void)
{
    const struct example cl = example_open();
    cl_int error;

    cl_int *const degrees = load_readings();
    cl_mem buffer =
        clCreateBuffer(cl.context, CL_MEM_USE_HOST_PTR, BYTES, degrees, &error);
    MUST(error);
    enqueue_conversion(&cl, buffer);

    // [fetch]
    cl_int *const half =
        clEnqueueMapBuffer(cl.queue, buffer, CL_TRUE, CL_MAP_READ, BYTES / 2,
                           BYTES / 2, 0, NULL, NULL, &error);
    MUST(error);
    printf("the map is at degrees + %td\n", half - degrees);
    printf("35 C is %d F\n", degrees[READINGS - 1]);
    MUST(clEnqueueUnmapMemObject(cl.queue, buffer, half, 0, NULL, NULL));
    // [/fetch]

    MUST(clReleaseMemObject(buffer));
    example_close(&cl);
    free(degrees);
    return 0;
}
