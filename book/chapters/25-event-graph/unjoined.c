// A write on one queue, a launch on another, and nothing between them.
#include "shop.h"

int main(void)
{
    const struct example cl = example_open();
    const struct shop north = shop_open(&cl);
    cl_command_queue bus = new_queue(&cl, 0), compute = cl.queue;

    // [commands]
    MUST(clEnqueueWriteBuffer(bus, north.prices, CL_FALSE, 0, BYTES, north_prices, 0,
                              NULL, NULL));
    MUST(clEnqueueNDRangeKernel(compute, north.add_tax, 1, // expect: command-race
                                NULL, &items, NULL, 0, NULL, NULL));
    MUST(clFinish(bus));
    MUST(clFinish(compute));
    // [/commands]

    MUST(clReleaseCommandQueue(bus));
    shop_close(north);
    example_close(&cl);
    return 0;
}
