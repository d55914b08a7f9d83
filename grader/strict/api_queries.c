// The calls that keep no state: each is checked for a released handle and for failure, and in a
// lab two of them show a modest GPU's limits.
#include "strict/install.h"
#include "strict/modest.h"
#include "strict/sanitizer.h"

#define ANSWER_PARAMETERS cl_uint name, size_t capacity, void *value, size_t *size
#define ANSWER name, capacity, value, size

// `parameters` and `arguments` are lists in parentheses, which start with `handle`.
#define QUERY(function, kind, parameters, arguments)                                               \
    static cl_int on_##function parameters                                                         \
    {                                                                                              \
        struct call call = call_start(#function);                                                  \
        call_uses(&call, handle, kind);                                                            \
        FORWARD(&call, below.function arguments);                                                  \
        return call_end(&call);                                                                    \
    }
#define PLAIN_QUERY(function, type, kind)                                                          \
    QUERY(function, kind, (type handle, ANSWER_PARAMETERS), (handle, ANSWER))

PLAIN_QUERY(clGetContextInfo, cl_context, OBJECT_CONTEXT)
PLAIN_QUERY(clGetCommandQueueInfo, cl_command_queue, OBJECT_QUEUE)
PLAIN_QUERY(clGetImageInfo, cl_mem, OBJECT_MEMORY)
PLAIN_QUERY(clGetPipeInfo, cl_mem, OBJECT_MEMORY)
PLAIN_QUERY(clGetSamplerInfo, cl_sampler, OBJECT_SAMPLER)
PLAIN_QUERY(clGetProgramInfo, cl_program, OBJECT_PROGRAM)
PLAIN_QUERY(clGetKernelInfo, cl_kernel, OBJECT_KERNEL)
QUERY(clGetProgramBuildInfo, OBJECT_PROGRAM,
      (cl_program handle, cl_device_id device, ANSWER_PARAMETERS), (handle, device, ANSWER))
QUERY(clGetKernelArgInfo, OBJECT_KERNEL, (cl_kernel handle, cl_uint index, ANSWER_PARAMETERS),
      (handle, index, ANSWER))
QUERY(clGetSupportedImageFormats, OBJECT_CONTEXT,
      (cl_context handle, cl_mem_flags flags, cl_mem_object_type type, cl_uint capacity,
       cl_image_format *formats, cl_uint *count),
      (handle, flags, type, capacity, formats, count))
QUERY(clGetKernelSubGroupInfo, OBJECT_KERNEL,
      (cl_kernel handle, cl_device_id device, cl_uint name, size_t input_size, const void *input,
       size_t capacity, void *value, size_t *size),
      (handle, device, name, input_size, input, capacity, value, size))
QUERY(clSetProgramSpecializationConstant, OBJECT_PROGRAM,
      (cl_program handle, cl_uint id, size_t size, const void *value), (handle, id, size, value))
QUERY(clSetProgramReleaseCallback, OBJECT_PROGRAM,
      (cl_program handle, void(CL_CALLBACK *function)(cl_program, void *), void *data),
      (handle, function, data))
QUERY(clSetContextDestructorCallback, OBJECT_CONTEXT,
      (cl_context handle, void(CL_CALLBACK *function)(cl_context, void *), void *data),
      (handle, function, data))
QUERY(clSetDefaultDeviceCommandQueue, OBJECT_CONTEXT,
      (cl_context handle, cl_device_id device, cl_command_queue queue), (handle, device, queue))

// The same for a call on a platform or a device, of which there are no records.
#define PASS(function, parameters, arguments)                                                      \
    static cl_int on_##function parameters                                                         \
    {                                                                                              \
        struct call call = call_start(#function);                                                  \
        FORWARD(&call, below.function arguments);                                                  \
        return call_end(&call);                                                                    \
    }

PASS(clGetPlatformIDs, (cl_uint capacity, cl_platform_id *platforms, cl_uint *count),
     (capacity, platforms, count))
PASS(clGetPlatformInfo, (cl_platform_id platform, ANSWER_PARAMETERS), (platform, ANSWER))
PASS(clUnloadPlatformCompiler, (cl_platform_id platform), (platform))
PASS(clCreateSubDevices,
     (cl_device_id device, const cl_device_partition_property *properties, cl_uint capacity,
      cl_device_id *parts, cl_uint *count),
     (device, properties, capacity, parts, count))
PASS(clRetainDevice, (cl_device_id device), (device))
PASS(clReleaseDevice, (cl_device_id device), (device))
PASS(clGetHostTimer, (cl_device_id device, cl_ulong *time), (device, time))
PASS(clGetDeviceAndHostTimer, (cl_device_id device, cl_ulong *device_time, cl_ulong *host_time),
     (device, device_time, host_time))

static cl_int get_devices(cl_platform_id platform, cl_device_type type, cl_uint capacity,
                          cl_device_id *devices, cl_uint *count)
{
    struct call call = call_start("clGetDeviceIDs");
    FORWARD(&call, below.clGetDeviceIDs(platform, type, capacity, devices, count));
    // A platform with no devices at all is the machine's affair.
    call.reported = call.error == CL_DEVICE_NOT_FOUND && type == CL_DEVICE_TYPE_ALL;
    if (call.error == CL_DEVICE_NOT_FOUND)
        call_explain(&call, "this platform has no device of the type asked for");
    return call_end(&call);
}

static cl_int get_device_info(cl_device_id device, ANSWER_PARAMETERS)
{
    struct call call = call_start("clGetDeviceInfo");
    size_t written = 0;
    size = size ? size : &written;
    FORWARD(&call, below.clGetDeviceInfo(device, ANSWER));
    if (!call.error && value) {
        sanitize(value, *size, HOST_WRITE);
        limit_device_info(name, value, capacity);
    }
    if (call.error == CL_INVALID_VALUE)
        call_explain(&call, "query 0x%x is unknown, or its answer needs more than %zu bytes", name,
                     capacity);
    return call_end(&call);
}

static cl_int get_group_info(cl_kernel kernel, cl_device_id device, ANSWER_PARAMETERS)
{
    struct call call = call_start("clGetKernelWorkGroupInfo");
    call_uses(&call, kernel, OBJECT_KERNEL);
    size_t written = 0;
    size = size ? size : &written;
    FORWARD(&call, below.clGetKernelWorkGroupInfo(kernel, device, ANSWER));
    if (!call.error && value) {
        sanitize(value, *size, HOST_WRITE);
        limit_kernel_info(name, value);
    }
    return call_end(&call);
}

void install_queries(cl_icd_dispatch *table)
{
    table->clGetContextInfo = on_clGetContextInfo;
    table->clGetCommandQueueInfo = on_clGetCommandQueueInfo;
    table->clGetImageInfo = on_clGetImageInfo;
    table->clGetPipeInfo = on_clGetPipeInfo;
    table->clGetSamplerInfo = on_clGetSamplerInfo;
    table->clGetProgramInfo = on_clGetProgramInfo;
    table->clGetKernelInfo = on_clGetKernelInfo;
    table->clGetProgramBuildInfo = on_clGetProgramBuildInfo;
    table->clGetKernelArgInfo = on_clGetKernelArgInfo;
    table->clGetSupportedImageFormats = on_clGetSupportedImageFormats;
    table->clGetKernelSubGroupInfo = on_clGetKernelSubGroupInfo;
    table->clSetProgramSpecializationConstant = on_clSetProgramSpecializationConstant;
    table->clSetProgramReleaseCallback = on_clSetProgramReleaseCallback;
    table->clSetContextDestructorCallback = on_clSetContextDestructorCallback;
    table->clSetDefaultDeviceCommandQueue = on_clSetDefaultDeviceCommandQueue;
    table->clGetPlatformIDs = on_clGetPlatformIDs;
    table->clGetPlatformInfo = on_clGetPlatformInfo;
    table->clUnloadPlatformCompiler = on_clUnloadPlatformCompiler;
    table->clCreateSubDevices = on_clCreateSubDevices;
    table->clRetainDevice = on_clRetainDevice;
    table->clReleaseDevice = on_clReleaseDevice;
    table->clGetHostTimer = on_clGetHostTimer;
    table->clGetDeviceAndHostTimer = on_clGetDeviceAndHostTimer;
    table->clGetDeviceIDs = get_devices;
    table->clGetDeviceInfo = get_device_info;
    table->clGetKernelWorkGroupInfo = get_group_info;
}
