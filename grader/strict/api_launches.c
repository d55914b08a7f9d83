// Launches: what they may touch, the limits that they must keep, and why they fail.
#include "strict/counters.h"
#include "strict/enqueue.h"
#include "strict/install.h"
#include "strict/kernels.h"
#include "strict/modest.h"
#include "strict/sanitizer.h"
#include "strict/timestamps.h"

struct launch {
    struct enqueue it;
    struct kernel *kernel; // pinned, or null
    cl_uint dimensions;
    size_t global[3], group[3];
    bool has_group;
};

static void report_released(struct launch *launch, cl_uint index)
{
    const struct parameter *const parameter = &launch->kernel->parameters[index];
    const struct object *const memory = &parameter->memory->object;
    call_refuse_reported(&launch->it.call, CL_INVALID_MEM_OBJECT);
    if (!report_is_new("argument-released", memory->released))
        return;
    g_autofree char *title = parameter_title(launch->kernel, index);
    json_t *const finding = news_finding(
        "argument-released", "%s of %s is released before the launch", title, launch->kernel->name);
    report_mark(finding, memory->released, "released here");
    report_mark(finding, parameter->set, "setting an argument takes no reference");
    report_mark(finding, launch->it.call.site, "launched here");
    news_send(finding);
}

static void add_access(struct launch *launch, struct memory *memory,
                       const struct parameter *parameter, struct access access)
{
    const bool is_pipe = memory->type == CL_MEM_OBJECT_PIPE;
    // Fine-grained SVM may be shared while kernels run.
    const bool is_free = !memory->type && !memory_is_coarse_svm(memory);
    access.memory = memory;
    access.bytes = memory_run(memory, 0, memory->size);
    access.reads =
        is_pipe || (!is_free && parameter->reads && !(memory->flags & CL_MEM_WRITE_ONLY));
    access.writes =
        is_pipe || (!is_free && parameter->writes && !(memory->flags & CL_MEM_READ_ONLY));
    access.guessed = !is_pipe && !parameter->inspected;
    access_add(launch->it.command, access);
}

static bool can_reach(const struct kernel *kernel, const struct memory *block)
{
    for (cl_uint i = 0; i < kernel->parameter_count; i++)
        if (kernel->parameters[i].memory == block)
            return true;
    return kernel->indirect && g_hash_table_contains(kernel->indirect, block);
}

static void check_pointees(struct launch *launch, const struct memory *block)
{
    if (!block->pointees)
        return;
    GHashTableIter each;
    g_hash_table_iter_init(&each, block->pointees);
    for (void *key; g_hash_table_iter_next(&each, &key, NULL);) {
        const struct memory *const pointee = key;
        if (!object_is_alive(&pointee->object) || can_reach(launch->kernel, pointee) ||
            !report_is_new("svm-undeclared", launch->it.call.site))
            continue;
        json_t *const finding = news_finding(
            "svm-undeclared", "%s points into an SVM block that %s has not been told of",
            object_name(&block->object), launch->kernel->name);
        report_as_hygiene(finding); // whether the kernel follows the pointer is not known
        report_mark(finding, launch->it.call.site, "launched here");
        report_mark(finding, pointee->object.created, "this block is neither passed nor declared");
        news_note(finding, "list it with clSetKernelExecInfo and CL_KERNEL_EXEC_INFO_SVM_PTRS");
        news_send(finding);
    }
}

static void add_indirect_accesses(struct launch *launch)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, launch->kernel->indirect);
    for (void *key; g_hash_table_iter_next(&each, &key, NULL);) {
        struct memory *const block = key;
        if (!object_is_alive(&block->object))
            continue;
        add_access(launch, block, &(struct parameter){.reads = true, .writes = true},
                   (struct access){.argument = UINT_MAX});
        check_pointees(launch, block);
    }
}

// The simulator reports the flags that it sees broken, but kernels that follow pointers escape it.
static void check_svm_flags(struct launch *launch, cl_uint index)
{
    const struct parameter *const parameter = &launch->kernel->parameters[index];
    const struct memory *const block = parameter->memory;
    if (block->type || parameter->inspected || parameter->writes ||
        !(block->flags & CL_MEM_WRITE_ONLY) ||
        !report_is_new("access-flags", block->object.created))
        return;
    g_autofree char *title = parameter_title(launch->kernel, index);
    json_t *const finding = news_finding(
        "access-flags", "%s of %s can only be read, but its SVM block is CL_MEM_WRITE_ONLY", title,
        launch->kernel->name);
    report_as_hygiene(finding); // whether the kernel does read it is not known
    report_mark(finding, block->object.created, "allocated here");
    report_mark(finding, launch->it.call.site, "launched here");
    news_note(finding, "the flags say what kernels do with it, not what the host does");
    news_send(finding);
}

static void add_accesses(struct launch *launch)
{
    const struct kernel *const kernel = launch->kernel;
    for (cl_uint i = 0; i < kernel->parameter_count; i++) {
        const struct parameter *const parameter = &kernel->parameters[i];
        if (!parameter->memory)
            continue;
        if (!object_is_alive(&parameter->memory->object))
            report_released(launch, i);
        add_access(launch, parameter->memory, parameter, (struct access){.argument = i});
        check_pointees(launch, parameter->memory);
        check_svm_flags(launch, i);
    }
    if (kernel->indirect)
        add_indirect_accesses(launch);
}

static void check_limits(struct launch *launch)
{
    const struct kernel *const kernel = launch->kernel;
    struct call *const call = &launch->it.call;
    size_t local_bytes = 0;
    for (cl_uint i = 0; i < kernel->parameter_count; i++) {
        const struct parameter *const parameter = &kernel->parameters[i];
        local_bytes += MIN(parameter->local_bytes, UINT32_MAX);
        if (parameter->memory && parameter->space == CL_KERNEL_ARG_ADDRESS_CONSTANT)
            limit_constant_memory(call, kernel->name, i, parameter->memory->size);
    }
    limit_group(call, kernel->name, launch->has_group ? launch->group : kernel->required_group);
    limit_local_memory(call, kernel->name, kernel->declared_local_bytes, local_bytes);
}

// Left to itself, a CPU's driver would choose groups larger than the limit that a lab shows.
static bool choose_group(struct launch *launch)
{
    const struct kernel *const kernel = launch->kernel;
    if (!in_lab() || !kernel || kernel->simulated || launch->has_group || kernel->required_group[0])
        return false;
    size_t room = MIN(MOST_GROUP_ITEMS, kernel->most_group_items);
    for (cl_uint i = 0; i < 2; i++) {
        launch->group[i] = MAX(MIN(room, launch->global[i]), 1);
        while (launch->global[i] % launch->group[i])
            launch->group[i]--;
        room /= launch->group[i];
    }
    return true;
}

static void explain_group(struct launch *launch)
{
    struct call *const call = &launch->it.call;
    const size_t *const group = launch->group, *const required = launch->kernel->required_group;
    if (required[0] && (!launch->has_group || memcmp(group, required, sizeof launch->group) != 0))
        call_explain(call, "the kernel requires groups of exactly %zu x %zu x %zu", required[0],
                     required[1], required[2]);
    if (group[0] * group[1] * group[2] > launch->kernel->most_group_items)
        call_explain(call, "a group of %zu x %zu x %zu is more than this kernel's limit of %zu",
                     group[0], group[1], group[2], launch->kernel->most_group_items);
    for (int i = 0; i < 3; i++)
        if (group[i] == 0 || launch->global[i] % group[i])
            call_explain(
                call, "in dimension %d the global size, %zu, is no multiple of the local size, %zu",
                i, launch->global[i], group[i]);
    call_explain(call, "the local size is %zu x %zu x %zu", group[0], group[1], group[2]);
}

static void explain(struct launch *launch)
{
    struct call *const call = &launch->it.call;
    const struct kernel *const kernel = launch->kernel;
    if (call->error == CL_INVALID_WORK_GROUP_SIZE || call->error == CL_INVALID_WORK_ITEM_SIZE)
        explain_group(launch);
    if (call->error == CL_INVALID_WORK_DIMENSION)
        call_explain(call, "work_dim is %u; it must be 1, 2 or 3", launch->dimensions);
    for (cl_uint i = 0; call->error == CL_INVALID_KERNEL_ARGS && i < kernel->parameter_count; i++) {
        g_autofree char *title = parameter_title(kernel, i);
        if (!kernel->parameters[i].is_set)
            call_explain(call, "%s of %s was never set", title, kernel->name);
    }
}

static void launch_prepare(struct launch *launch, cl_kernel handle)
{
    launch->it.needs_event = in_lab();
    {
        LOCKED;
        launch->kernel = object_pin(object_use(&launch->it.call, handle, OBJECT_KERNEL));
        launch->it.command->kernel = g_strdup(launch->kernel ? launch->kernel->name : "a kernel");
        if (launch->kernel)
            add_accesses(launch);
        launch->it.needs_event |= launch->kernel && launch->kernel->simulated;
    }
    if (launch->kernel)
        check_limits(launch);
}

static void count_launch(const struct launch *launch)
{
    const struct command *const command = launch->it.command;
    const size_t *const group = launch->group;
    count(COUNTER_launches, 1, command->site);
    count(COUNTER_launch_dimensions, launch->dimensions, command->site);
    count(COUNTER_group_items, launch->has_group ? group[0] * group[1] * group[2] : 0,
          command->site);
    for (guint i = 0; command->accesses && i < command->accesses->len; i++)
        memory_count_launch(((struct access *)command->accesses->pdata[i])->memory, command->site);
}

static cl_int launch_end(struct launch *launch)
{
    struct footprint **const footprint = &launch->it.command->footprint;
    if (!launch->it.call.error && launch->kernel && launch->kernel->simulated)
        below.clGetEventInfo(launch->it.made, EVENT_FOOTPRINT, sizeof *footprint, footprint, NULL);
    if (!launch->it.call.error && launch->it.needs_event && in_lab())
        timestamps_watch(launch->it.made);
    {
        LOCKED;
        if (!launch->it.call.error)
            count_launch(launch);
        else if (launch->kernel)
            explain(launch);
        object_unpin(launch->kernel);
    }
    return enqueue_end(&launch->it);
}

static cl_int launch_range(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                           const size_t *offset, const size_t *global, const size_t *group,
                           WAIT_PARAMETERS)
{
    struct launch launch = {enqueue_start("clEnqueueNDRangeKernel", COMMAND_KERNEL, queue, WAITS),
                            .dimensions = dimensions, .has_group = group};
    const size_t listed = dimensions <= 3 ? dimensions * sizeof *global : 0;
    sanitize(offset, listed, HOST_READ);
    sanitize(global, listed, HOST_READ);
    sanitize(group, listed, HOST_READ);
    for (cl_uint i = 0; i < 3; i++) {
        const bool is_used = i < dimensions && dimensions <= 3;
        launch.global[i] = is_used && global ? global[i] : 1;
        launch.group[i] = is_used && group ? group[i] : 1;
    }
    launch_prepare(&launch, kernel);
    if (choose_group(&launch))
        group = launch.group;
    FORWARD(&launch.it.call, below.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global,
                                                          group, FORWARDED_WAITS(&launch.it)));
    return launch_end(&launch);
}

static cl_int launch_task(cl_command_queue queue, cl_kernel kernel, WAIT_PARAMETERS)
{
    struct launch launch = {enqueue_start("clEnqueueTask", COMMAND_KERNEL, queue, WAITS),
                            .dimensions = 1, .global = {1, 1, 1}, .group = {1, 1, 1},
                            .has_group = true};
    launch_prepare(&launch, kernel);
    FORWARD(&launch.it.call, below.clEnqueueTask(queue, kernel, FORWARDED_WAITS(&launch.it)));
    return launch_end(&launch);
}

static cl_int launch_native(cl_command_queue queue, void(CL_CALLBACK *function)(void *),
                            void *arguments, size_t size, cl_uint object_count,
                            const cl_mem *objects, const void **places, WAIT_PARAMETERS)
{
    struct launch launch = {
        .it = enqueue_start("clEnqueueNativeKernel", COMMAND_KERNEL, queue, WAITS)};
    launch.it.command->kernel = g_strdup("a native kernel");
    for (cl_uint i = 0; objects && i < object_count; i++) {
        LOCKED;
        struct memory *const memory = object_use(&launch.it.call, objects[i], OBJECT_MEMORY);
        if (memory)
            add_access(&launch, memory, &(struct parameter){.reads = true, .writes = true},
                       (struct access){.argument = i});
    }
    FORWARD(&launch.it.call,
            below.clEnqueueNativeKernel(queue, function, arguments, size, object_count, objects,
                                        places, FORWARDED_WAITS(&launch.it)));
    return enqueue_end(&launch.it);
}

void install_launches(cl_icd_dispatch *table)
{
    table->clEnqueueNDRangeKernel = launch_range;
    table->clEnqueueTask = launch_task;
    table->clEnqueueNativeKernel = launch_native;
}
