// Sets kernels' arguments, with the errors that the specification asks for; see kernel.h.
#include <string.h>

#include "simulate/kernel.h"
#include "simulate/simulate.h"
#include "simulator/parameter.h"

struct binding binding_copy(const struct binding *binding)
{
    const struct binding copy = {
        .count = binding->count,
        .arguments = g_memdup2(binding->arguments, binding->count * sizeof(struct argument)),
        .indirect = binding->indirect ? g_bytes_ref(binding->indirect) : NULL,
    };
    for (unsigned i = 0; i < copy.count; i++)
        if (copy.arguments[i].kind == SET_VALUE)
            copy.arguments[i].value = g_memdup2(copy.arguments[i].value, copy.arguments[i].size);
    return copy;
}

static void replace(struct argument *slot, struct argument argument)
{
    if (slot->kind == SET_VALUE)
        g_free(slot->value);
    *slot = argument;
}

void binding_clear(struct binding *binding)
{
    for (unsigned i = 0; i < binding->count; i++)
        replace(&binding->arguments[i], (struct argument){0});
    g_free(binding->arguments);
    g_bytes_unref(binding->indirect);
    *binding = (struct binding){0};
}

size_t kernel_local_bytes(const struct kernel *kernel)
{
    size_t bytes = kernel->code->local_bytes;
    for (unsigned i = 0; i < kernel->binding.count; i++)
        if (kernel->binding.arguments[i].kind == SET_LOCAL &&
            !g_size_checked_add(&bytes, bytes, kernel->binding.arguments[i].size))
            return SIZE_MAX;
    return bytes;
}

// Every object of a driver starts with the same pointer, which the loader is about to follow.
static bool same_driver(const void *object, cl_context context)
{
    return object && memcmp(object, context, sizeof(void *)) == 0;
}

static cl_int check_memory(cl_mem memory, const struct engine_parameter *parameter,
                           cl_context context)
{
    const cl_mem_object_type image_type = parameter_image_type(parameter);
    if (!memory && !image_type)
        return CL_SUCCESS;
    cl_mem_object_type type;
    cl_mem_flags flags;
    if (!same_driver(memory, context) ||
        below.clGetMemObjectInfo(memory, CL_MEM_TYPE, sizeof type, &type, NULL) != CL_SUCCESS ||
        below.clGetMemObjectInfo(memory, CL_MEM_FLAGS, sizeof flags, &flags, NULL) != CL_SUCCESS ||
        type != (image_type ? image_type : CL_MEM_OBJECT_BUFFER))
        return CL_INVALID_MEM_OBJECT;
    const bool reads = parameter->access != CL_KERNEL_ARG_ACCESS_WRITE_ONLY;
    const bool writes = parameter->access != CL_KERNEL_ARG_ACCESS_READ_ONLY;
    if (image_type && reads != writes && (flags & (reads ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY)))
        return CL_INVALID_ARG_VALUE;
    return CL_SUCCESS;
}

static cl_int check_sampler(cl_sampler sampler, cl_context context)
{
    cl_context owner;
    return same_driver(sampler, context) &&
                   !below.clGetSamplerInfo(sampler, CL_SAMPLER_CONTEXT, sizeof owner, &owner, NULL)
               ? CL_SUCCESS
               : CL_INVALID_SAMPLER;
}

static cl_int read_object(struct argument *argument, const struct engine_parameter *parameter,
                          cl_context context, const void *value)
{
    const enum parameter_kind kind = parameter_kind(parameter);
    if (argument->size != sizeof(cl_mem))
        return CL_INVALID_ARG_SIZE;
    if (!value && kind == TAKES_IMAGE)
        return CL_INVALID_ARG_VALUE;
    if (value)
        memcpy(&argument->pointer, value, sizeof argument->pointer);
    argument->kind = kind == TAKES_SAMPLER ? SET_SAMPLER : SET_MEMORY;
    return kind == TAKES_SAMPLER ? check_sampler(argument->sampler, context)
                                 : check_memory(argument->memory, parameter, context);
}

static cl_int read_argument(struct argument *argument, const struct engine_parameter *parameter,
                            cl_context context, const void *value)
{
    switch (parameter_kind(parameter)) {
    case TAKES_LOCAL:
        argument->kind = SET_LOCAL;
        return value ? CL_INVALID_ARG_VALUE : argument->size ? CL_SUCCESS : CL_INVALID_ARG_SIZE;
    case TAKES_VALUE:
        if (!value)
            return CL_INVALID_ARG_VALUE;
        if (argument->size != parameter->size)
            return CL_INVALID_ARG_SIZE;
        argument->kind = SET_VALUE;
        argument->value = g_memdup2(value, argument->size);
        return CL_SUCCESS;
    default:
        return read_object(argument, parameter, context, value);
    }
}

static cl_int set_argument(cl_kernel handle, cl_uint index, size_t size, const void *value)
{
    SIMULATED_KERNEL(clSetKernelArg, index, size, value);
    if (index >= kernel->binding.count)
        return CL_INVALID_ARG_INDEX;
    struct argument argument = {.size = size};
    const cl_int error = read_argument(&argument, &kernel->code->parameters[index],
                                       kernel->executable->context, value);
    if (error == CL_SUCCESS)
        replace(&kernel->binding.arguments[index], argument);
    return error;
}

static cl_int set_svm_pointer(cl_kernel handle, cl_uint index, const void *pointer)
{
    SIMULATED_KERNEL(clSetKernelArgSVMPointer, index, pointer);
    if (index >= kernel->binding.count)
        return CL_INVALID_ARG_INDEX;
    if (parameter_kind(&kernel->code->parameters[index]) != TAKES_BUFFER)
        return CL_INVALID_ARG_VALUE;
    replace(&kernel->binding.arguments[index],
            (struct argument){.kind = SET_SVM, .pointer = (void *)pointer});
    return CL_SUCCESS;
}

static cl_int allow_system_pointers(cl_context context, size_t size, const cl_bool *wanted)
{
    if (size != sizeof *wanted || !wanted)
        return CL_INVALID_VALUE;
    cl_device_svm_capabilities abilities = 0;
    below.clGetDeviceInfo(context_device(context), CL_DEVICE_SVM_CAPABILITIES, sizeof abilities,
                          &abilities, NULL);
    return !*wanted || (abilities & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM) ? CL_SUCCESS
                                                                     : CL_INVALID_OPERATION;
}

static cl_int set_exec_info(cl_kernel handle, cl_kernel_exec_info name, size_t size,
                            const void *value)
{
    SIMULATED_KERNEL(clSetKernelExecInfo, name, size, value);
    if (name == CL_KERNEL_EXEC_INFO_SVM_FINE_GRAIN_SYSTEM)
        return allow_system_pointers(kernel->executable->context, size, value);
    if (name != CL_KERNEL_EXEC_INFO_SVM_PTRS || size % sizeof(void *) || (size && !value))
        return CL_INVALID_VALUE;
    g_bytes_unref(kernel->binding.indirect);
    kernel->binding.indirect = size ? g_bytes_new(value, size) : NULL;
    return CL_SUCCESS;
}

void argument_install(cl_icd_dispatch *table)
{
    table->clSetKernelArg = set_argument;
    table->clSetKernelArgSVMPointer = set_svm_pointer;
    table->clSetKernelExecInfo = set_exec_info;
}
