// fenceline-devices: prints the OpenCL devices as one line of JSON. It is a program of its own so
// that no driver is ever loaded into the grader.
#include <stdio.h>

#include "base/wire.h"
#include "opencl_setup.h"

enum { LONGEST_NAME = 1024 };

static json_t *device_text(cl_device_id device, cl_device_info what)
{
    char text[LONGEST_NAME] = "";
    clGetDeviceInfo(device, what, sizeof text - 1, text, NULL);
    return wire_text(g_strstrip(text));
}

static json_t *describe(cl_device_id device)
{
    cl_platform_id platform = NULL;
    cl_device_type type = 0;
    cl_uint pipe_arguments = 0;
    cl_bool images = CL_FALSE;
    cl_device_svm_capabilities svm = 0;
    char platform_name[LONGEST_NAME] = "";
    clGetDeviceInfo(device, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL);
    clGetDeviceInfo(device, CL_DEVICE_TYPE, sizeof type, &type, NULL);
    clGetDeviceInfo(device, CL_DEVICE_MAX_PIPE_ARGS, sizeof pipe_arguments, &pipe_arguments, NULL);
    clGetDeviceInfo(device, CL_DEVICE_IMAGE_SUPPORT, sizeof images, &images, NULL);
    clGetDeviceInfo(device, CL_DEVICE_SVM_CAPABILITIES, sizeof svm, &svm, NULL);
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof platform_name - 1, platform_name, NULL);
    // clang-format off
    return json_pack("{so so so ss sb sb sb}",
                     "name", device_text(device, CL_DEVICE_NAME),
                     "platform", wire_text(platform_name),
                     "driver", device_text(device, CL_DRIVER_VERSION),
                     "type", type & CL_DEVICE_TYPE_GPU ? "gpu" : type & CL_DEVICE_TYPE_CPU ? "cpu" : "accelerator",
                     "pipes", pipe_arguments > 0,
                     "images", images,
                     "svm", svm != 0);
    // clang-format on
}

int main(void)
{
    cl_device_id devices[MOST_DEVICES];
    const cl_uint count = all_devices(devices);
    json_t *const list = json_array();
    for (cl_uint i = 0; i < count; i++)
        json_array_append_new(list, describe(devices[i]));
    g_autoptr(json_t) answer = json_pack("{so}", "devices", list);
    putchar('\n'); // after whatever a driver has printed
    json_dumpf(answer, stdout, JSON_COMPACT);
    putchar('\n');
    return 0;
}
