// Sends a launch to the simulator and takes in its reply; see launch.h and simulator/door.h.
#include <stdio.h>
#include <stdlib.h>

#include "engine/sampler.h"
#include "simulate/connection.h"
#include "simulate/launch.h"
#include "simulate/simulate.h"
#include "simulate/svm.h"

static cl_uint sampler_number(cl_sampler sampler, cl_sampler_info name)
{
    cl_uint number = 0;
    below.clGetSamplerInfo(sampler, name, sizeof number, &number, NULL);
    return number;
}

static uint32_t sampler_bits(cl_sampler sampler)
{
    const cl_addressing_mode addressing = sampler_number(sampler, CL_SAMPLER_ADDRESSING_MODE);
    const bool linear = sampler_number(sampler, CL_SAMPLER_FILTER_MODE) == CL_FILTER_LINEAR;
    return (sampler_number(sampler, CL_SAMPLER_NORMALIZED_COORDS) ? NORMALISED : 0) |
           (linear ? LINEAR : NEAREST) |
           (addressing == CL_ADDRESS_CLAMP_TO_EDGE     ? ADDRESS_EDGE
            : addressing == CL_ADDRESS_CLAMP           ? ADDRESS_CLAMP
            : addressing == CL_ADDRESS_REPEAT          ? ADDRESS_REPEAT
            : addressing == CL_ADDRESS_MIRRORED_REPEAT ? ADDRESS_MIRROR
                                                       : ADDRESS_NONE);
}

struct memories {
    GVariantBuilder list;
    GPtrArray *identities;
};

// The index of an argument's memory, which is added unless an earlier argument had it too.
static unsigned memory_index(struct memories *memories, const struct view *view, size_t place)
{
    unsigned index;
    if (g_ptr_array_find(memories->identities, view->identity, &index))
        return index;
    g_variant_builder_add(&memories->list, MEMORY_TYPE, place, view->size, view->flags,
                          view->format.image_channel_order, view->format.image_channel_data_type,
                          view->image_type, view->extent[0], view->extent[1], view->extent[2]);
    g_ptr_array_add(memories->identities, (void *)view->identity);
    return memories->identities->len - 1;
}

static GVariant *describe_argument(const struct argument *argument, const struct view *view,
                                   size_t place, struct memories *memories)
{
    struct engine_argument sent = {.kind = ARGUMENT_NULL, .size = argument->size};
    if (argument->kind == SET_VALUE) {
        sent.kind = ARGUMENT_VALUE;
        sent.value = argument->value;
    } else if (argument->kind == SET_LOCAL) {
        sent.kind = ARGUMENT_LOCAL;
    } else if (argument->kind == SET_SAMPLER) {
        sent.kind = ARGUMENT_SAMPLER;
        sent.sampler = sampler_bits(argument->sampler);
    } else if (view->identity) {
        sent.kind = ARGUMENT_MEMORY;
        sent.memory = memory_index(memories, view, place);
        if (argument->kind == SET_SVM)
            sent.offset = (unsigned char *)argument->pointer - view->base;
    }
    GVariant *const value =
        g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, sent.value, sent.value ? sent.size : 0, 1);
    return g_variant_new("(u@aytutu)", sent.kind, value, sent.size, sent.memory, sent.offset,
                         sent.sampler);
}

static GVariant *triple(const size_t values[3])
{
    return g_variant_new(TRIPLE, values[0], values[1], values[2]);
}

static GVariant *describe_launch(const struct launch *launch, const struct shipment *shipment,
                                 size_t sample_items, uint64_t most_steps)
{
    g_autoptr(GPtrArray) identities = g_ptr_array_new();
    struct memories memories = {G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" MEMORY_TYPE)),
                                identities};
    GVariantBuilder arguments = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" ARGUMENT_TYPE));
    for (unsigned i = 0; i < launch->binding.count; i++)
        g_variant_builder_add_value(&arguments, describe_argument(&launch->binding.arguments[i],
                                                                  &launch->views[i],
                                                                  shipment->places[i], &memories));
    const struct range *const range = &launch->range;
    return g_variant_new("(uuu***ttb**)", launch->executable->id, launch->index, range->dimensions,
                         triple(range->offset), triple(range->global), triple(range->local),
                         sample_items, most_steps, svm_exists(), g_variant_builder_end(&arguments),
                         g_variant_builder_end(&memories.list));
}

// Not through stdout: the host may hold its lock while it waits for this launch.
static void print(const char *text)
{
    if (*text)
        dprintf(fileno(stdout), "%s", text);
}

struct inspection launch_inspect(const struct launch *launch, const struct shipment *shipment,
                                 size_t sample_items, uint64_t most_steps)
{
    struct cargo returned;
    g_autoptr(GVariant) reply =
        connection_call(describe_launch(launch, shipment, sample_items, most_steps),
                        &shipment->cargo, LAUNCH_REPLY, &returned);
    if (!reply)
        return (struct inspection){.outcome = LAUNCH_REFUSED};
    uint32_t outcome;
    gboolean faulty;
    uint64_t steps;
    char *why;
    const char *printed;
    gboolean all_touches;
    g_autoptr(GVariant) touches = NULL;
    g_variant_get(reply, "(ubt^ay^&ayb*)", &outcome, &faulty, &steps, &why, &printed, &all_touches,
                  &touches);
    struct footprint *const footprint = launch->footprint;
    const void *const runs =
        g_variant_get_fixed_array(touches, &footprint->count, sizeof(struct stretch));
    footprint->touches = g_memdup2(runs, footprint->count * sizeof(struct stretch));
    footprint->complete = all_touches;
    shipment_unpack(shipment, &returned);
    free(returned.bytes);
    print(printed);
    return (struct inspection){outcome, faulty, steps, why};
}
