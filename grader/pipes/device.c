// Which devices need pipes supplied, and what those devices then say of themselves.
#include <glib.h>
#include <string.h>

#include "pipes/pipes.h"

#define PIPES_FEATURE "__opencl_c_pipes"

static bool lacks_pipes(cl_device_id device)
{
    cl_device_type type;
    if (below.clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL) != CL_SUCCESS)
        return false;
    if (g_strcmp0(g_getenv(PIPES_VARIABLE), "supply") == 0)
        return true;
    // OpenCL 3.0 has the first query, 2.x only the second, and 1.2 neither.
    cl_uint answer = 0;
    if (below.clGetDeviceInfo(device, CL_DEVICE_PIPE_SUPPORT, sizeof answer, &answer, NULL) !=
        CL_SUCCESS)
        below.clGetDeviceInfo(device, CL_DEVICE_PIPE_MAX_PACKET_SIZE, sizeof answer, &answer, NULL);
    return answer == 0;
}

static cl_device_id *context_devices(cl_context context, size_t *count)
{
    cl_device_id *devices;
    size_t bytes;
    QUERY_ALL(devices, bytes, clGetContextInfo, context, CL_CONTEXT_DEVICES);
    *count = bytes / sizeof *devices;
    return devices;
}

bool context_lacks_pipes(cl_context context)
{
    size_t count;
    g_autofree cl_device_id *devices = context_devices(context, &count);
    for (size_t i = 0; i < count; i++)
        if (lacks_pipes(devices[i]))
            return true;
    return false;
}

cl_uint context_compute_units(cl_context context)
{
    size_t count;
    g_autofree cl_device_id *devices = context_devices(context, &count);
    cl_uint most = 1;
    for (size_t i = 0; i < count; i++) {
        cl_uint units = 0;
        below.clGetDeviceInfo(devices[i], CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL);
        most = MAX(most, units);
    }
    return most;
}

cl_ulong context_largest_allocation(cl_context context)
{
    size_t count;
    g_autofree cl_device_id *devices = context_devices(context, &count);
    cl_ulong most = 0;
    for (size_t i = 0; i < count; i++) {
        cl_ulong bytes = 0;
        below.clGetDeviceInfo(devices[i], CL_DEVICE_MAX_MEM_ALLOC_SIZE, sizeof bytes, &bytes, NULL);
        most = MAX(most, bytes);
    }
    return most;
}

static bool all_compile(cl_context context, unsigned major_version)
{
    size_t count, compiling = 0;
    g_autofree cl_device_id *devices = context_devices(context, &count);
    for (size_t i = 0; i < count; i++) {
        g_autofree cl_name_version *versions;
        size_t bytes;
        QUERY_ALL(versions, bytes, clGetDeviceInfo, devices[i], CL_DEVICE_OPENCL_C_ALL_VERSIONS);
        bool listed = false;
        for (size_t j = 0; j < bytes / sizeof *versions; j++)
            listed |= CL_VERSION_MAJOR(versions[j].version) == major_version;
        compiling += listed;
    }
    return compiling == count;
}

const char *context_language(cl_context context, const char *wanted)
{
    if (all_compile(context, g_ascii_digit_value(wanted[strlen("CL")])))
        return wanted;
    return all_compile(context, 3) ? "CL3.0" : "CL1.2";
}

static cl_int answer_features(cl_device_id device, size_t capacity, void *out, size_t *size_out)
{
    g_autofree cl_name_version *features;
    size_t bytes;
    QUERY_ALL(features, bytes, clGetDeviceInfo, device, CL_DEVICE_OPENCL_C_FEATURES);
    if (!features)
        return CL_INVALID_VALUE;
    const size_t count = bytes / sizeof *features;
    size_t at = 0;
    while (at < count && strcmp(features[at].name, PIPES_FEATURE) != 0)
        at++;
    features = g_renew(cl_name_version, features, count + 1);
    features[at] = (cl_name_version){CL_MAKE_VERSION(3, 0, 0), PIPES_FEATURE};
    return layer_answer(features, MAX(count, at + 1) * sizeof *features, capacity, out, size_out);
}

// 0 for a query that is not about pipes.
static cl_uint pipe_limit(cl_device_info name)
{
    switch (name) {
    case CL_DEVICE_PIPE_SUPPORT:
        return CL_TRUE;
    case CL_DEVICE_MAX_PIPE_ARGS:
        return MOST_PIPE_ARGUMENTS;
    case CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS:
        return MOST_ACTIVE_RESERVATIONS;
    case CL_DEVICE_PIPE_MAX_PACKET_SIZE:
        return MOST_PACKET_BYTES;
    default:
        return 0;
    }
}

static cl_int get_device_info(cl_device_id device, cl_device_info name, size_t capacity, void *out,
                              size_t *size_out)
{
    const cl_uint limit = pipe_limit(name);
    if (limit && lacks_pipes(device))
        return layer_answer(&limit, sizeof limit, capacity, out, size_out);
    if (name == CL_DEVICE_OPENCL_C_FEATURES && lacks_pipes(device))
        return answer_features(device, capacity, out, size_out);
    return below.clGetDeviceInfo(device, name, capacity, out, size_out);
}

void device_install(cl_icd_dispatch *table)
{
    table->clGetDeviceInfo = get_device_info;
}
