// Puts the simulate layer together; see simulate.h.
#include "simulate/simulate.h"

#include "base/news.h"
#include "base/protocol.h"

bool grading_lab(void)
{
    return g_getenv(LAB_VARIABLE);
}

void *created(void *object, cl_int error, cl_int *error_out)
{
    if (error_out)
        *error_out = error;
    return object;
}

// A command buffer's functions pass by the layers, and the driver cannot read this one's kernels.
static cl_int refuse_recorded_launch(void)
{
    news_trouble("the program records a kernel in a command buffer, which cannot be inspected",
                 "launch the kernel with clEnqueueNDRangeKernel");
    return CL_INVALID_OPERATION;
}

static void *get_extension(cl_platform_id platform, const char *name)
{
    void *const function = below.clGetExtensionFunctionAddressForPlatform(platform, name);
    const bool takes_kernel = g_strcmp0(name, "clCommandNDRangeKernelKHR") == 0;
    return function && takes_kernel ? (void *)refuse_recorded_launch : function;
}

void layer_install(cl_icd_dispatch *table)
{
    program_install(table);
    build_install(table);
    kernel_install(table);
    argument_install(table);
    address_install(table);
    svm_install(table);
    enqueue_install(table);
    event_install(table);
    table->clGetExtensionFunctionAddressForPlatform = get_extension;
    news_send(json_pack("{ss ss}", "type", "hello", "from", "simulate"));
}
