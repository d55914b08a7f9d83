// Creates kernels and answers questions about them; see kernel.h. argument.c sets them up.
#include "simulate/kernel.h"

#include <string.h>

#include "base/footprint.h"
#include "simulate/simulate.h"

// What most GPUs answer.
enum { PREFERRED_MULTIPLE = 32 };

static struct {
    GMutex lock;
    GHashTable *live;
} kernels;

struct kernel *kernel_find(cl_kernel handle)
{
    HOLD(&kernels.lock);
    return g_hash_table_lookup(kernels.live, handle);
}

static cl_kernel publish(struct kernel contents)
{
    struct kernel *const kernel = g_memdup2(&contents, sizeof contents);
    kernel->references = 1;
    HOLD(&kernels.lock);
    g_hash_table_add(kernels.live, kernel);
    return (cl_kernel)kernel;
}

static cl_kernel wrap_foreign(cl_kernel foreign)
{
    return foreign ? publish((struct kernel){.foreign = foreign}) : NULL;
}

// Starts with a copy of `binding`, or with nothing set if that is null.
static cl_kernel instantiate(struct program *program, unsigned index, const struct binding *binding)
{
    const struct engine_kernel *const code = &program->executable->kernels[index];
    program_retain(program->handle);
    program->kernel_count++;
    return publish((struct kernel){
        .program = program->handle,
        .executable = program->executable,
        .index = index,
        .code = code,
        .binding =
            binding ? binding_copy(binding)
                    : (struct binding){.count = code->parameter_count,
                                       .arguments = g_new0(struct argument, code->parameter_count)},
    });
}

static cl_kernel create(cl_program handle, const char *name, cl_int *error)
{
    struct program *const program = program_find(handle);
    if (!program)
        return wrap_foreign(below.clCreateKernel(handle, name, error));
    if (!program->executable)
        return created(NULL, CL_INVALID_PROGRAM_EXECUTABLE, error);
    if (!name)
        return created(NULL, CL_INVALID_VALUE, error);
    for (unsigned i = 0; i < program->executable->kernel_count; i++)
        if (strcmp(program->executable->kernels[i].name, name) == 0)
            return created(instantiate(program, i, NULL), CL_SUCCESS, error);
    return created(NULL, CL_INVALID_KERNEL_NAME, error);
}

static cl_int create_all(cl_program handle, cl_uint capacity, cl_kernel *out, cl_uint *count_out)
{
    struct program *const program = program_find(handle);
    cl_uint count = 0;
    if (!program) {
        const cl_int error = below.clCreateKernelsInProgram(handle, capacity, out, &count);
        if (error != CL_SUCCESS)
            return error;
    } else if (!program->executable) {
        return CL_INVALID_PROGRAM_EXECUTABLE;
    } else {
        count = program->executable->kernel_count;
    }
    if (out && capacity < count)
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; out && i < count; i++)
        out[i] = program ? instantiate(program, i, NULL) : wrap_foreign(out[i]);
    if (count_out)
        *count_out = count;
    return CL_SUCCESS;
}

static cl_kernel clone_kernel(cl_kernel handle, cl_int *error)
{
    const struct kernel *const kernel = kernel_find(handle);
    if (!kernel)
        return created(NULL, CL_INVALID_KERNEL, error);
    if (kernel->foreign)
        return wrap_foreign(below.clCloneKernel(kernel->foreign, error));
    return created(instantiate(program_find(kernel->program), kernel->index, &kernel->binding),
                   CL_SUCCESS, error);
}

static cl_int retain(cl_kernel handle)
{
    struct kernel *const kernel = kernel_find(handle);
    if (!kernel)
        return CL_INVALID_KERNEL;
    kernel->references++;
    return kernel->foreign ? below.clRetainKernel(kernel->foreign) : CL_SUCCESS;
}

static void destroy(struct kernel *kernel)
{
    g_mutex_lock(&kernels.lock);
    g_hash_table_remove(kernels.live, kernel);
    g_mutex_unlock(&kernels.lock);
    if (!kernel->foreign) {
        binding_clear(&kernel->binding);
        program_find(kernel->program)->kernel_count--;
        program_release(kernel->program);
    }
    g_free(kernel);
}

static cl_int release(cl_kernel handle)
{
    struct kernel *const kernel = kernel_find(handle);
    if (!kernel)
        return CL_INVALID_KERNEL;
    cl_kernel foreign = kernel->foreign;
    if (--kernel->references == 0)
        destroy(kernel);
    return foreign ? below.clReleaseKernel(foreign) : CL_SUCCESS;
}

static cl_int get_info(cl_kernel handle, cl_kernel_info name, QUERY_PARAMETERS)
{
    SIMULATED_KERNEL(clGetKernelInfo, name, QUERY);
    switch (name) {
    case CL_KERNEL_FUNCTION_NAME:
        return ANSWER_TEXT(kernel->code->name);
    case CL_KERNEL_NUM_ARGS:
        return ANSWER(cl_uint, kernel->code->parameter_count);
    case CL_KERNEL_REFERENCE_COUNT:
        return ANSWER(cl_uint, kernel->references);
    case CL_KERNEL_CONTEXT:
        return ANSWER(cl_context, kernel->executable->context);
    case CL_KERNEL_PROGRAM:
        return ANSWER(cl_program, kernel->program);
    case CL_KERNEL_ATTRIBUTES:
        return ANSWER_TEXT(kernel->code->attributes);
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_int get_argument_info(cl_kernel handle, cl_uint index, cl_kernel_arg_info name,
                                QUERY_PARAMETERS)
{
    SIMULATED_KERNEL(clGetKernelArgInfo, index, name, QUERY);
    if (index >= kernel->code->parameter_count)
        return CL_INVALID_ARG_INDEX;
    const struct engine_parameter *const parameter = &kernel->code->parameters[index];
    switch (name) {
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
        return ANSWER(cl_kernel_arg_address_qualifier, parameter->space);
    case CL_KERNEL_ARG_ACCESS_QUALIFIER:
        return ANSWER(cl_kernel_arg_access_qualifier, parameter->access);
    case CL_KERNEL_ARG_TYPE_NAME:
        return ANSWER_TEXT(parameter->type);
    case CL_KERNEL_ARG_TYPE_QUALIFIER:
        return ANSWER(cl_kernel_arg_type_qualifier, parameter->qualifiers);
    case CL_KERNEL_ARG_NAME:
        return ANSWER_TEXT(parameter->name);
    case KERNEL_ARG_FOOTPRINT:
        if (kernel->code->unsupported)
            return CL_KERNEL_ARG_INFO_NOT_AVAILABLE;
        return ANSWER(cl_uint, (parameter->may_read ? FOOTPRINT_READS : 0) |
                                   (parameter->may_write ? FOOTPRINT_WRITES : 0));
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_int get_group_info(cl_kernel handle, cl_device_id device, cl_kernel_work_group_info name,
                             QUERY_PARAMETERS)
{
    SIMULATED_KERNEL(clGetKernelWorkGroupInfo, device, name, QUERY);
    g_autoptr(GArray) devices = context_devices(kernel->executable->context);
    if (!device && devices->len == 1)
        device = g_array_index(devices, cl_device_id, 0);
    if (context_check_devices(kernel->executable->context, 1, &device) != CL_SUCCESS)
        return CL_INVALID_DEVICE;
    switch (name) {
    case CL_KERNEL_WORK_GROUP_SIZE:
        return below.clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, QUERY);
    case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
        return layer_answer(kernel->code->required_size, sizeof(size_t[3]), QUERY);
    case CL_KERNEL_LOCAL_MEM_SIZE:
        return ANSWER(cl_ulong, kernel_local_bytes(kernel));
    case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
        return ANSWER(size_t, PREFERRED_MULTIPLE);
    case CL_KERNEL_PRIVATE_MEM_SIZE:
        return ANSWER(cl_ulong, 0);
    default:
        return CL_INVALID_VALUE;
    }
}

// Oclgrind has no sub-groups, so the driver answers.
static cl_int get_sub_group_info(cl_kernel handle, cl_device_id device,
                                 cl_kernel_sub_group_info name, size_t input_size,
                                 const void *input, QUERY_PARAMETERS)
{
    SIMULATED_KERNEL(clGetKernelSubGroupInfo, device, name, input_size, input, QUERY);
    cl_kernel twin = executable_twin_kernel(kernel->executable, kernel->index);
    if (!twin)
        return CL_INVALID_OPERATION;
    const cl_int error =
        below.clGetKernelSubGroupInfo(twin, device, name, input_size, input, QUERY);
    below.clReleaseKernel(twin);
    return error;
}

void kernel_install(cl_icd_dispatch *table)
{
    kernels.live = g_hash_table_new(NULL, NULL);
    table->clCreateKernel = create;
    table->clCreateKernelsInProgram = create_all;
    table->clCloneKernel = clone_kernel;
    table->clRetainKernel = retain;
    table->clReleaseKernel = release;
    table->clGetKernelInfo = get_info;
    table->clGetKernelArgInfo = get_argument_info;
    table->clGetKernelWorkGroupInfo = get_group_info;
    table->clGetKernelSubGroupInfo = get_sub_group_info;
    table->clGetKernelSubGroupInfoKHR = get_sub_group_info;
}
