// Pipe parameters: to the driver they are pointers, and to the program they are pipes again.
#include <glib.h>
#include <string.h>

#include "pipes/parameter.h"
#include "pipes/pipes.h"
#include "pipes/ring.h"

struct parameter {
    enum { NOT_KNOWN, POINTER, PIPE } kind; // NOT_KNOWN covers values, images and samplers too
    unsigned end;
    char *packet_type;
};

static char *kernel_source(cl_kernel kernel)
{
    cl_program program;
    if (below.clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof program, &program, NULL))
        return NULL;
    return driver_source(program);
}

static struct parameter describe(cl_kernel kernel, cl_uint index)
{
    struct parameter parameter = {NOT_KNOWN, 0, NULL};
    cl_kernel_arg_address_qualifier space = 0;
    below.clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space,
                             NULL);
    if (space != CL_KERNEL_ARG_ADDRESS_GLOBAL && space != CL_KERNEL_ARG_ADDRESS_CONSTANT)
        return parameter;
    g_autofree char *type;
    size_t bytes;
    QUERY_ALL(type, bytes, clGetKernelArgInfo, kernel, index, CL_KERNEL_ARG_TYPE_NAME);
    if (!type)
        return parameter;
    const bool is_typedef = !strchr(type, '*') && !g_str_has_prefix(type, "image");
    g_autofree char *source = is_typedef ? kernel_source(kernel) : NULL;
    parameter.end = parameter_end(type, source, &parameter.packet_type);
    if (parameter.end)
        parameter.kind = PIPE;
    else if (g_str_has_suffix(type, "*") && !strpbrk(type, "(["))
        parameter.kind = POINTER;
    return parameter;
}

static cl_int get_argument_info(cl_kernel kernel, cl_uint index, cl_kernel_arg_info name,
                                size_t capacity, void *out, size_t *size_out)
{
    if (!any_program_rewritten())
        return below.clGetKernelArgInfo(kernel, index, name, capacity, out, size_out);
    const struct parameter parameter = describe(kernel, index);
    g_autofree char *type = parameter.packet_type;
    const cl_kernel_arg_type_qualifier qualifier = CL_KERNEL_ARG_TYPE_PIPE;
    const cl_kernel_arg_access_qualifier access = parameter.end == FENCELINE_READ_END
                                                      ? CL_KERNEL_ARG_ACCESS_READ_ONLY
                                                      : CL_KERNEL_ARG_ACCESS_WRITE_ONLY;
    if (type && name == CL_KERNEL_ARG_TYPE_QUALIFIER)
        return layer_answer(&qualifier, sizeof qualifier, capacity, out, size_out);
    if (type && name == CL_KERNEL_ARG_ACCESS_QUALIFIER)
        return layer_answer(&access, sizeof access, capacity, out, size_out);
    if (type && name == CL_KERNEL_ARG_TYPE_NAME)
        return layer_answer(type, strlen(type) + 1, capacity, out, size_out);
    return below.clGetKernelArgInfo(kernel, index, name, capacity, out, size_out);
}

// A buffer taken for a ring would be overrun, and a ring taken for a buffer would be wrecked.
static bool is_mismatch(cl_kernel kernel, cl_uint index, const void *value)
{
    cl_mem memory = NULL;
    if (value)
        memcpy(&memory, value, sizeof memory);
    const bool is_pipe = is_supplied_pipe(memory);
    if (!is_pipe && !any_program_rewritten())
        return false;
    const struct parameter parameter = describe(kernel, index);
    g_free(parameter.packet_type);
    return parameter.kind == (is_pipe ? POINTER : PIPE);
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t bytes, const void *value)
{
    if (bytes == sizeof(cl_mem) && is_mismatch(kernel, index, value))
        return CL_INVALID_MEM_OBJECT;
    return below.clSetKernelArg(kernel, index, bytes, value);
}

void kernel_install(cl_icd_dispatch *table)
{
    table->clGetKernelArgInfo = get_argument_info;
    table->clSetKernelArg = set_argument;
}
