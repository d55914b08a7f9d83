// Prints the kinds of shared virtual memory that the device has.
#include <stdio.h>

#include "example.h"

static void show(const char *kind, cl_device_svm_capabilities has)
{
    printf("%-22s %s\n", kind, has ? "yes" : "no");
}

int main(void)
{
    const struct example cl = example_open();
    // [ask]
    cl_device_svm_capabilities kinds = 0;
    MUST(clGetDeviceInfo(cl.device, CL_DEVICE_SVM_CAPABILITIES, sizeof kinds, &kinds,
                         NULL));
    show("coarse-grained buffer", kinds & CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
    show("fine-grained buffer", kinds & CL_DEVICE_SVM_FINE_GRAIN_BUFFER);
    show("fine-grained system", kinds & CL_DEVICE_SVM_FINE_GRAIN_SYSTEM);
    // [/ask]
    example_close(&cl);
    return 0;
}
