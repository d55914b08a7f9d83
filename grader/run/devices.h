// The OpenCL devices of this machine, and the choice of one.
#ifndef FENCELINE_DEVICES_H
#define FENCELINE_DEVICES_H

#include "core/result.h"

struct device {
    unsigned index; // among all_devices (opencl_setup.h)
    char *name, *platform, *driver;
    char *type; // "cpu", "gpu" or "accelerator"
    bool pipes, images, svm;
};

// Starts asking the drivers, so that the answer is there when it is needed. Optional.
void devices_prefetch(void);

// Of struct device; kept until exit. Null, with an error, if there is none.
const GPtrArray *devices_list(GError **error);

// By index, type, or part of the device's or platform's name. A null `choice` means PoCL, or the
// first device where there is no PoCL.
const struct device *devices_choose(const char *choice, GError **error);

bool device_is_pocl(const struct device *device);
bool device_is_cpu(const struct device *device);

// Names the device in `result`, and mentions a GPU that the user did not know to ask for.
void device_record(const struct device *device, const char *choice, struct result *result);

#endif
