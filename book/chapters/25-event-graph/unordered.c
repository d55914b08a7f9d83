// One out-of-order queue, with a barrier between the writes and the launches.
#include "shop.h"

int main(void)
{
    const struct example cl = example_open();
    const struct shop shops[] = {shop_open(&cl), shop_open(&cl)};
    const cl_int *const prices[] = {north_prices, south_prices};

    // [commands]
    cl_command_queue queue = new_queue(&cl, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    for (int s = 0; s < 2; s++)
        MUST(clEnqueueWriteBuffer(queue, shops[s].prices, CL_FALSE, 0, BYTES,
                                  prices[s], 0, NULL, NULL));
    MUST(clEnqueueBarrierWithWaitList(queue, 0, NULL, NULL));
    for (int s = 0; s < 2; s++)
        MUST(clEnqueueNDRangeKernel(queue, shops[s].add_tax, 1, NULL, &items, NULL,
                                    0, NULL, NULL));
    MUST(clFinish(queue));
    // [/commands]

    MUST(clReleaseCommandQueue(queue));
    shop_close(shops[0]);
    shop_close(shops[1]);
    example_close(&cl);
    return 0;
}
