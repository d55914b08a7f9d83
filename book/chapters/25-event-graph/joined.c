// Writes go on one queue and launches on another, and an event joins each pair.
#include "shop.h"

int main(void)
{
    const struct example cl = example_open();
    const struct shop shops[] = {shop_open(&cl), shop_open(&cl)};
    const cl_int *const prices[] = {north_prices, south_prices};
    cl_command_queue bus = new_queue(&cl, 0), compute = cl.queue;

    // [commands]
    for (int s = 0; s < 2; s++) {
        cl_event sent;
        MUST(clEnqueueWriteBuffer(bus, shops[s].prices, CL_FALSE, 0, BYTES,
                                  prices[s], 0, NULL, &sent));
        MUST(clEnqueueNDRangeKernel(compute, shops[s].add_tax, 1, NULL, &items, NULL,
                                    1, &sent, NULL));
        MUST(clReleaseEvent(sent));
    }
    MUST(clFlush(bus));
    MUST(clFinish(compute));
    // [/commands]

    MUST(clReleaseCommandQueue(bus));
    shop_close(shops[0]);
    shop_close(shops[1]);
    example_close(&cl);
    return 0;
}
