// Creates kernels and sets their arguments.
#include "base/footprint.h"
#include "strict/install.h"
#include "strict/kernels.h"

// Drivers add a few bytes of their own to the local memory that a kernel declares.
enum { LOCAL_GRAIN = 16, LONGEST_NAME = 1024 };

char *parameter_title(const struct kernel *kernel, cl_uint index)
{
    const struct parameter *const parameter = &kernel->parameters[index];
    return parameter->name && parameter->type
               ? g_strdup_printf("argument %u (%s %s)", index, parameter->type, parameter->name)
               : g_strdup_printf("argument %u", index);
}

static char *parameter_text(cl_kernel handle, cl_uint index, cl_kernel_arg_info name)
{
    char text[LONGEST_NAME] = "";
    below.clGetKernelArgInfo(handle, index, name, sizeof text - 1, text, NULL);
    return *text ? g_strdup(text) : NULL;
}

#define PARAMETER_INFO(name, field)                                                                \
    below.clGetKernelArgInfo(handle, index, name, sizeof(field), &(field), NULL)

static struct parameter describe_parameter(cl_kernel handle, cl_uint index)
{
    struct parameter parameter = {.name = parameter_text(handle, index, CL_KERNEL_ARG_NAME),
                                  .type = parameter_text(handle, index, CL_KERNEL_ARG_TYPE_NAME)};
    cl_kernel_arg_access_qualifier access = CL_KERNEL_ARG_ACCESS_NONE;
    cl_kernel_arg_type_qualifier qualifiers = 0;
    cl_uint footprint = FOOTPRINT_READS | FOOTPRINT_WRITES;
    PARAMETER_INFO(CL_KERNEL_ARG_ADDRESS_QUALIFIER, parameter.space);
    PARAMETER_INFO(CL_KERNEL_ARG_ACCESS_QUALIFIER, access);
    PARAMETER_INFO(CL_KERNEL_ARG_TYPE_QUALIFIER, qualifiers);
    parameter.inspected = PARAMETER_INFO(KERNEL_ARG_FOOTPRINT, footprint) == CL_SUCCESS;
    parameter.reads = (footprint & FOOTPRINT_READS) && access != CL_KERNEL_ARG_ACCESS_WRITE_ONLY;
    parameter.writes = (footprint & FOOTPRINT_WRITES) && access != CL_KERNEL_ARG_ACCESS_READ_ONLY &&
                       !(qualifiers & CL_KERNEL_ARG_TYPE_CONST) &&
                       parameter.space != CL_KERNEL_ARG_ADDRESS_CONSTANT;
    return parameter;
}

#define GROUP_INFO(name, field)                                                                    \
    below.clGetKernelWorkGroupInfo(handle, NULL, name, sizeof(field), &(field), NULL)

static struct kernel describe(cl_kernel handle)
{
    struct kernel kernel = {.most_group_items = SIZE_MAX};
    char name[LONGEST_NAME] = "the kernel";
    cl_ulong local_bytes = 0;
    below.clGetKernelInfo(handle, CL_KERNEL_FUNCTION_NAME, sizeof name - 1, name, NULL);
    below.clGetKernelInfo(handle, CL_KERNEL_NUM_ARGS, sizeof kernel.parameter_count,
                          &kernel.parameter_count, NULL);
    GROUP_INFO(CL_KERNEL_LOCAL_MEM_SIZE, local_bytes);
    GROUP_INFO(CL_KERNEL_COMPILE_WORK_GROUP_SIZE, kernel.required_group);
    GROUP_INFO(CL_KERNEL_WORK_GROUP_SIZE, kernel.most_group_items);
    kernel.name = g_strdup(name);
    kernel.declared_local_bytes = local_bytes / LOCAL_GRAIN * LOCAL_GRAIN;
    kernel.parameters = g_new(struct parameter, kernel.parameter_count);
    for (cl_uint i = 0; i < kernel.parameter_count; i++) {
        kernel.parameters[i] = describe_parameter(handle, i);
        kernel.simulated |= kernel.parameters[i].inspected;
    }
    return kernel;
}

static void kernel_freed(struct object *object)
{
    struct kernel *const kernel = (struct kernel *)object;
    for (cl_uint i = 0; i < kernel->parameter_count; i++) {
        g_free(kernel->parameters[i].name);
        g_free(kernel->parameters[i].type);
        object_unpin(kernel->parameters[i].memory);
    }
    g_clear_pointer(&kernel->indirect, g_hash_table_unref);
    g_free(kernel->parameters);
    g_free(kernel->name);
}

static struct kernel *record(struct call *call, cl_kernel handle, struct kernel described,
                             struct object *program)
{
    struct kernel *const kernel =
        object_add(handle, OBJECT_KERNEL, sizeof *kernel, program, call_site(call));
    described.object = kernel->object;
    *kernel = described;
    kernel->object.name = g_strdup_printf("the kernel %s", kernel->name);
    kernel->object.on_free = kernel_freed;
    return kernel;
}

static void record_new(struct call *call, cl_kernel handle, cl_program program)
{
    const struct kernel described = describe(handle);
    LOCKED;
    record(call, handle, described, object_find(program, OBJECT_PROGRAM));
}

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *error)
{
    struct call call = call_start("clCreateKernel");
    call_uses(&call, program, OBJECT_PROGRAM);
    cl_kernel kernel = FORWARD_CREATE(&call, below.clCreateKernel(program, name, &call.error));
    char names[LONGEST_NAME] = "";
    if (kernel)
        record_new(&call, kernel, program);
    else if (call.error == CL_INVALID_PROGRAM_EXECUTABLE)
        call_explain(&call, "the program has not been built, or its build failed");
    else if (call.error == CL_INVALID_KERNEL_NAME && name &&
             !below.clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, sizeof names - 1, names,
                                     NULL))
        call_explain(&call, "there is no kernel `%s`; the program has: %s", name, names);
    return call_end_create(&call, kernel, error);
}

static cl_int create_kernels(cl_program program, cl_uint capacity, cl_kernel *kernels,
                             cl_uint *count_out)
{
    struct call call = call_start("clCreateKernelsInProgram");
    call_uses(&call, program, OBJECT_PROGRAM);
    cl_uint count = 0;
    FORWARD(&call, below.clCreateKernelsInProgram(program, capacity, kernels, &count));
    for (cl_uint i = 0; !call.error && kernels && i < MIN(count, capacity); i++)
        record_new(&call, kernels[i], program);
    if (count_out && !call.error)
        *count_out = count;
    return call_end(&call);
}

static void declare_indirect(struct kernel *kernel, struct memory *block)
{
    if (!kernel->indirect)
        kernel->indirect = g_hash_table_new_full(NULL, NULL, object_unpin, NULL);
    if (block && !g_hash_table_contains(kernel->indirect, block))
        g_hash_table_add(kernel->indirect, object_pin(block));
}

static void record_clone(struct call *call, cl_kernel handle, const struct kernel *original)
{
    struct kernel *const clone = record(call, handle, *original, original->object.parent);
    clone->name = g_strdup(original->name);
    clone->parameters =
        g_memdup2(original->parameters, original->parameter_count * sizeof *original->parameters);
    for (cl_uint i = 0; i < clone->parameter_count; i++) {
        clone->parameters[i].name = g_strdup(clone->parameters[i].name);
        clone->parameters[i].type = g_strdup(clone->parameters[i].type);
        object_pin(clone->parameters[i].memory);
    }
    clone->indirect = original->indirect ? g_hash_table_ref(original->indirect) : NULL;
}

static cl_kernel clone_kernel(cl_kernel original, cl_int *error)
{
    struct call call = call_start("clCloneKernel");
    call_uses(&call, original, OBJECT_KERNEL);
    cl_kernel clone = FORWARD_CREATE(&call, below.clCloneKernel(original, &call.error));
    if (clone) {
        LOCKED;
        const struct kernel *const kernel = object_find(original, OBJECT_KERNEL);
        if (kernel)
            record_clone(&call, clone, kernel);
    }
    return call_end_create(&call, clone, error);
}

// The parameter that a call has set, emptied. Null, with an explanation, if the call failed.
static struct parameter *parameter_set(struct call *call, cl_kernel handle, cl_uint index,
                                       size_t size)
{
    const struct kernel *const kernel = object_find(handle, OBJECT_KERNEL);
    if (!kernel)
        return NULL;
    if (index >= kernel->parameter_count) {
        call_explain(call, "the index is %u, but %s has %u parameters, counted from 0", index,
                     kernel->name, kernel->parameter_count);
        return NULL;
    }
    struct parameter *const parameter = &kernel->parameters[index];
    if (call->error) {
        g_autofree char *title = parameter_title(kernel, index);
        const bool is_local = parameter->space == CL_KERNEL_ARG_ADDRESS_LOCAL;
        const bool is_memory = parameter->space == CL_KERNEL_ARG_ADDRESS_GLOBAL ||
                               parameter->space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
        call_explain(call, "%s of %s was given %zu bytes%s", title, kernel->name, size,
                     is_local    ? "; local memory takes a size above 0 and a null value"
                     : is_memory ? "; it takes sizeof(cl_mem) and the address of a cl_mem"
                                 : "");
        return NULL;
    }
    g_clear_pointer(&parameter->memory, object_unpin);
    parameter->is_set = true;
    parameter->local_bytes = 0;
    return parameter;
}

static void pass_memory(struct call *call, struct parameter *parameter, struct memory *memory)
{
    parameter->memory = object_pin(memory);
    if (memory) {
        parameter->set = call_site(call);
        memory_name_after(memory, parameter->name);
    }
}

// The handle that an argument holds, if it may be a memory object.
static cl_mem handle_in(struct call *call, cl_kernel handle, cl_uint index, size_t size,
                        const void *value)
{
    LOCKED;
    const struct kernel *const kernel = object_use(call, handle, OBJECT_KERNEL);
    cl_mem memory = NULL;
    if (kernel && index < kernel->parameter_count && size == sizeof memory && value &&
        kernel->parameters[index].space != CL_KERNEL_ARG_ADDRESS_PRIVATE)
        memcpy(&memory, value, sizeof memory);
    if (memory)
        object_use(call, memory, OBJECT_MEMORY);
    return memory;
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    struct call call = call_start("clSetKernelArg");
    cl_mem handle = handle_in(&call, kernel, index, size, value);
    FORWARD(&call, below.clSetKernelArg(kernel, index, size, value));
    {
        LOCKED;
        struct parameter *const parameter = parameter_set(&call, kernel, index, size);
        const struct region bytes = region_run((uintptr_t)value, size);
        if (parameter)
            pass_memory(&call, parameter, object_find(handle, OBJECT_MEMORY));
        if (parameter && value && !parameter->memory) {
            guards_allow(&(struct touch){bytes, HOST_READ, NULL});
        } else if (parameter && !value && parameter->space != CL_KERNEL_ARG_ADDRESS_GLOBAL &&
                   parameter->space != CL_KERNEL_ARG_ADDRESS_CONSTANT) {
            parameter->local_bytes = size;
        }
    }
    return call_end(&call);
}

static cl_int set_svm_argument(cl_kernel kernel, cl_uint index, const void *pointer)
{
    struct call call = call_start("clSetKernelArgSVMPointer");
    call_uses(&call, kernel, OBJECT_KERNEL);
    {
        // Only under AddressSanitizer is a freed block's address sure not to be malloc's again.
        LOCKED;
        if (pointer && guards_see_host() && !memory_at(pointer))
            object_use(&call, pointer, OBJECT_SVM);
    }
    FORWARD(&call, below.clSetKernelArgSVMPointer(kernel, index, pointer));
    {
        LOCKED;
        struct parameter *const parameter = parameter_set(&call, kernel, index, sizeof pointer);
        if (parameter)
            pass_memory(&call, parameter, memory_at(pointer));
    }
    return call_end(&call);
}

static cl_int set_execution_info(cl_kernel handle, cl_kernel_exec_info name, size_t size,
                                 const void *value)
{
    struct call call = call_start("clSetKernelExecInfo");
    call_uses(&call, handle, OBJECT_KERNEL);
    FORWARD(&call, below.clSetKernelExecInfo(handle, name, size, value));
    if (!call.error && name == CL_KERNEL_EXEC_INFO_SVM_PTRS) {
        LOCKED;
        struct kernel *const kernel = object_find(handle, OBJECT_KERNEL);
        if (kernel)
            g_clear_pointer(&kernel->indirect, g_hash_table_unref);
        for (size_t i = 0; kernel && value && i < size / sizeof(void *); i++)
            declare_indirect(kernel, memory_at(((void *const *)value)[i]));
    }
    return call_end(&call);
}

void install_kernels(cl_icd_dispatch *table)
{
    table->clCreateKernel = create_kernel;
    table->clCreateKernelsInProgram = create_kernels;
    table->clCloneKernel = clone_kernel;
    table->clSetKernelArg = set_argument;
    table->clSetKernelArgSVMPointer = set_svm_argument;
    table->clSetKernelExecInfo = set_execution_info;
}
