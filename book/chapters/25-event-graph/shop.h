// What this chapter's examples share: two shops' prices, a buffer for each, and a kernel.
#ifndef SHOP_H
#define SHOP_H

#include "example.h"

enum { COUNT = 8, BYTES = COUNT * sizeof(cl_int) };

static const cl_int north_prices[COUNT] = {10, 20, 30, 40, 50, 60, 70, 80};
static const cl_int south_prices[COUNT] = {15, 25, 35, 45, 55, 65, 75, 85};
static const size_t items = COUNT;

struct shop {
    cl_mem prices;
    cl_kernel add_tax; // with `prices` as its argument
};

static inline struct shop shop_open(const struct example *cl)
{
    static const char source[] =
        "kernel void add_tax(global int *prices)\n"
        "{ prices[get_global_id(0)] += prices[get_global_id(0)] / 5; }";
    const struct shop shop = {example_buffer(cl, CL_MEM_READ_WRITE, BYTES, NULL),
                              example_kernel(cl, source, "add_tax", NULL)};
    MUST(clSetKernelArg(shop.add_tax, 0, sizeof shop.prices, &shop.prices));
    return shop;
}

static inline void shop_close(struct shop shop)
{
    MUST(clReleaseKernel(shop.add_tax));
    MUST(clReleaseMemObject(shop.prices));
}

static inline cl_command_queue new_queue(const struct example *cl,
                                         cl_queue_properties mode)
{
    cl_int error;
    // [queue]
    const cl_queue_properties properties[] = {CL_QUEUE_PROPERTIES, mode, 0};
    cl_command_queue queue = clCreateCommandQueueWithProperties(
        cl->context, cl->device, properties, &error);
    // [/queue]
    MUST(error);
    return queue;
}

#endif
