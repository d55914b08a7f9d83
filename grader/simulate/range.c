// Checks and completes NDRanges; see range.h.
#include "simulate/range.h"

#include <string.h>

#include "simulate/simulate.h"

// The largest work-group that is chosen for a null local size, and its largest depth.
enum { CHOSEN_ITEMS = 256, CHOSEN_DEPTH = 64 };

struct limits {
    size_t items;
    size_t sides[3];
    cl_bool ragged; // whether the last work-group may be a partial one
};

static struct limits limits_of(cl_device_id device)
{
    struct limits limits = {0};
    below.clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof limits.items, &limits.items,
                          NULL);
    below.clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof limits.sides, limits.sides,
                          NULL);
    below.clGetDeviceInfo(device, CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, sizeof limits.ragged,
                          &limits.ragged, NULL);
    return limits;
}

static void choose_local(struct range *range, const struct limits *limits)
{
    size_t room = MIN(CHOSEN_ITEMS, limits->items);
    for (unsigned i = 0; i < range->dimensions; i++) {
        size_t side = MIN(MIN(room, limits->sides[i]), i == 2 ? CHOSEN_DEPTH : room);
        while (side > 1 && range->global[i] % side)
            side--;
        range->local[i] = MAX(side, 1);
        room /= range->local[i];
    }
}

static cl_int check_local(const struct range *range, const struct engine_kernel *kernel,
                          const struct limits *limits)
{
    const bool uniform = kernel->uniform_groups || !limits->ragged;
    size_t items = 1;
    for (unsigned i = 0; i < 3; i++) {
        const size_t side = range->local[i];
        if (side > limits->sides[i])
            return CL_INVALID_WORK_ITEM_SIZE;
        if (!side || (uniform && range->global[i] % side) ||
            (kernel->required_size[i] && side != kernel->required_size[i]))
            return CL_INVALID_WORK_GROUP_SIZE;
        items *= side;
    }
    return items > limits->items ? CL_INVALID_WORK_GROUP_SIZE : CL_SUCCESS;
}

cl_int range_make(struct range *range, const struct engine_kernel *kernel, cl_device_id device,
                  cl_uint dimensions, const size_t *offset, const size_t *global,
                  const size_t *local)
{
    if (dimensions < 1 || dimensions > 3)
        return CL_INVALID_WORK_DIMENSION;
    *range = (struct range){dimensions, .global = {1, 1, 1}, .local = {1, 1, 1}, .items = 1};
    for (unsigned i = 0; i < dimensions; i++) {
        range->global[i] = global ? global[i] : 0;
        range->offset[i] = offset ? offset[i] : 0;
        if (!g_size_checked_mul(&range->items, range->items, range->global[i]))
            return CL_INVALID_GLOBAL_WORK_SIZE;
        if (range->offset[i] > SIZE_MAX - range->global[i])
            return CL_INVALID_GLOBAL_OFFSET;
    }
    if (!range->items)
        return CL_SUCCESS;
    const struct limits limits = limits_of(device);
    if (local || kernel->required_size[0])
        memcpy(range->local, local ? local : kernel->required_size, dimensions * sizeof(size_t));
    else
        choose_local(range, &limits);
    return check_local(range, kernel, &limits);
}
