// Decides where a launch runs, and says so when that is not on the simulator; see launch.h.
#include "simulate/launch.h"

#include <string.h>

#include "base/news.h"
#include "cl_names.h"
#include "simulate/address.h"
#include "simulate/allowance.h"
#include "simulate/connection.h"
#include "simulate/simulate.h"
#include "simulator/pixel.h"

static cl_int check_arguments(const struct kernel *kernel, cl_device_id device, struct view *views)
{
    for (unsigned i = 0; i < kernel->binding.count; i++) {
        const struct argument *const argument = &kernel->binding.arguments[i];
        if (argument->kind == UNSET)
            return CL_INVALID_KERNEL_ARGS;
        if (argument->kind == SET_MEMORY && argument->memory &&
            view_of_memory(&views[i], argument->memory, kernel->executable->context) != CL_SUCCESS)
            return CL_INVALID_MEM_OBJECT;
    }
    cl_ulong local_bytes = 0;
    below.clGetDeviceInfo(device, CL_DEVICE_LOCAL_MEM_SIZE, sizeof local_bytes, &local_bytes, NULL);
    return kernel_local_bytes(kernel) > local_bytes ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
}

static void count_objects(const struct binding *binding, cl_int(CL_API_CALL *on_memory)(cl_mem),
                          cl_int(CL_API_CALL *on_sampler)(cl_sampler))
{
    for (unsigned i = 0; i < binding->count; i++) {
        const struct argument *const argument = &binding->arguments[i];
        if (argument->kind == SET_MEMORY && argument->memory)
            on_memory(argument->memory);
        else if (argument->kind == SET_SAMPLER)
            on_sampler(argument->sampler);
    }
}

cl_int launch_prepare(struct launch *launch, const struct kernel *kernel, cl_device_id device,
                      const struct range *range)
{
    g_autofree struct view *views = g_new0(struct view, kernel->binding.count);
    const cl_int error = check_arguments(kernel, device, views);
    if (error != CL_SUCCESS)
        return error;
    *launch = (struct launch){.executable = executable_retain(kernel->executable),
                              .index = kernel->index,
                              .device = device,
                              .range = *range,
                              .binding = binding_copy(&kernel->binding),
                              .views = g_steal_pointer(&views)};
    count_objects(&launch->binding, below.clRetainMemObject, below.clRetainSampler);
    return CL_SUCCESS;
}

void launch_clear(struct launch *launch)
{
    count_objects(&launch->binding, below.clReleaseMemObject, below.clReleaseSampler);
    binding_clear(&launch->binding);
    g_clear_pointer(&launch->views, g_free);
    g_clear_pointer(&launch->executable, executable_release);
}

void launch_uninspected(const char *kernel, const char *why)
{
    news_send(json_pack("{ss so so}", "type", "uninspected", "kernel", wire_text(kernel), "why",
                        wire_text(why)));
}

static bool holds_address_in(const unsigned char *bytes, size_t size, const struct view *target)
{
    for (size_t at = 0; at + sizeof(uintptr_t) <= size; at += sizeof(uintptr_t)) {
        uintptr_t word;
        memcpy(&word, bytes + at, sizeof word);
        if (word - (uintptr_t)target->base < target->size)
            return true;
    }
    return false;
}

// An allocation that is an argument needs no declaring, so pointers into it have to be looked for.
static bool is_pointed_into(const struct launch *launch, const struct view *target)
{
    for (unsigned i = 0; i < launch->binding.count; i++) {
        const struct argument *const argument = &launch->binding.arguments[i];
        const struct view *const view = &launch->views[i];
        if (argument->kind == SET_VALUE
                ? holds_address_in(argument->value, argument->size, target)
                : view->identity && !view->image_type &&
                      holds_address_in(view_start(view), view->size, target))
            return true;
    }
    return false;
}

// Finds the SVM arguments' allocations. Gives null, or why the launch cannot be inspected.
static const char *obstacle(struct launch *launch)
{
    static const char follows[] = "it follows SVM pointers";
    if (launch->executable->kernels[launch->index].unsupported)
        return launch->executable->kernels[launch->index].unsupported;
    if (launch->binding.indirect)
        return follows;
    for (unsigned i = 0; i < launch->binding.count; i++) {
        const struct argument *const argument = &launch->binding.arguments[i];
        struct view *const view = &launch->views[i];
        if (view->image_type && !pixel_bytes(view->format))
            return "Oclgrind does not know the format of its image";
        if (argument->kind != SET_SVM || !argument->pointer)
            continue;
        if (!view_of_pointer(view, argument->pointer))
            return "one of its pointers is in no SVM allocation";
        if (view->flags & CL_MEM_SVM_ATOMICS)
            return "it may share atomics with the host while it runs";
    }
    for (unsigned i = 0; i < launch->binding.count; i++)
        if (launch->binding.arguments[i].kind == SET_SVM && launch->views[i].identity &&
            is_pointed_into(launch, &launch->views[i]))
            return follows;
    return NULL;
}

// A kernel that is known to be faulty could crash or hang the program there, so it is left out.
static cl_int fall_back(const struct launch *launch, const char *why, bool sampled)
{
    const char *const name = launch->executable->kernels[launch->index].name;
    struct history *const history = &launch->executable->histories[launch->index];
    g_autofree char *reason = g_strconcat(
        why, history->faulty ? ", and it has an error, so such launches were not run at all" : "",
        NULL);
    if (g_strcmp0(reason, history->last_reason) != 0) {
        g_autofree char *told =
            g_strconcat(reason, sampled ? "; only some work-groups were inspected" : "", NULL);
        launch_uninspected(name, told);
        g_free(history->last_reason);
        history->last_reason = g_steal_pointer(&reason);
    }
    const cl_int error = history->faulty ? CL_SUCCESS : launch_on_driver(launch);
    if (error != CL_SUCCESS)
        news_notice("the driver could not run kernel %s either: %s", name, cl_error_name(error));
    return error;
}

static cl_int conclude(const struct launch *launch, const struct allowance *allowance,
                       const struct inspection *inspection, size_t bytes)
{
    struct history *const history = &launch->executable->histories[launch->index];
    const bool sampled = allowance->extent == INSPECT_SAMPLE;
    history->inspected = true;
    history->samples += sampled;
    history->faulty |= inspection->faulty;
    if (inspection->outcome == LAUNCH_STOPPED || (inspection->outcome == LAUNCH_RAN && !sampled))
        return CL_SUCCESS;
    if (sampled && (inspection->outcome == LAUNCH_RAN || inspection->outcome == LAUNCH_TOO_SLOW))
        return fall_back(launch, allowance->why, true);
    if (inspection->outcome == LAUNCH_TOO_SLOW) {
        history->slow_items = launch->range.items;
        return fall_back(launch, allowance_for(launch->range.items, bytes, history).why, true);
    }
    return connection_lost() ? CL_OUT_OF_RESOURCES : fall_back(launch, inspection->why, false);
}

static cl_int ship(const struct launch *launch, struct shipment *shipment)
{
    const struct allowance allowance = allowance_for(launch->range.items, shipment->size,
                                                     &launch->executable->histories[launch->index]);
    if (allowance.extent == INSPECT_NOTHING)
        return fall_back(launch, allowance.why, false);
    if (!shipment_pack(shipment))
        return CL_MEM_OBJECT_ALLOCATION_FAILURE;
    const struct inspection inspection =
        launch_inspect(launch, shipment, allowance.sample_items, allowance.most_steps);
    allowance_spend(inspection.steps, shipment->size);
    const cl_int status = conclude(launch, &allowance, &inspection, shipment->size);
    if (inspection.outcome == LAUNCH_TOO_SLOW)
        news_send(json_pack("{ss}", "type", "overrun"));
    g_free(inspection.why);
    return status;
}

cl_int launch_run(struct launch *launch)
{
    launch->footprint->complete = !launch->range.items;
    if (!launch->range.items)
        return CL_SUCCESS;
    for (unsigned i = 0; i < launch->binding.count; i++) {
        struct view *const view = &launch->views[i];
        if (view->root && !(view->base = address_of(view->root)))
            return CL_MEM_OBJECT_ALLOCATION_FAILURE;
    }
    const char *const why = obstacle(launch);
    if (why)
        return fall_back(launch, why, false);
    struct shipment shipment = shipment_plan(launch->views, launch->binding.count);
    const cl_int status = ship(launch, &shipment);
    shipment_clear(&shipment);
    return status;
}
