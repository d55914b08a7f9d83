// Measures the strict layer's own cost and memory per call, at 1,000 and 100,000 commands, with no
// wait until the end. It runs on a driver that does nothing, so that only the layer is timed.
#include <dlfcn.h>
#include <glib.h>
#include <malloc.h>
#include <stdio.h>
#include <time.h>

#include <CL/cl_layer.h>

#include "watch.h"

enum { FEW = 1000, MANY = 100000, SIZE = 64, REPEATS = 3 };

static const cl_icd_dispatch *layer;
static cl_command_queue first, second, unordered;
static cl_mem input, output;
static cl_kernel kernel;

static void *new_handle(void)
{
    static uintptr_t handles;
    return (void *)++handles;
}

static cl_int succeed(void)
{
    return CL_SUCCESS;
}

static cl_int give_event(cl_event *event)
{
    if (event)
        *event = new_handle();
    return CL_SUCCESS;
}

#define UNUSED G_GNUC_UNUSED
#define WAITS UNUSED cl_uint count, UNUSED const cl_event *list, cl_event *event

static cl_int idle_transfer(UNUSED cl_command_queue queue, UNUSED cl_mem buffer,
                            UNUSED cl_bool blocking, UNUSED size_t offset, UNUSED size_t size,
                            UNUSED const void *pointer, WAITS)
{
    return give_event(event);
}

static cl_int idle_launch(UNUSED cl_command_queue queue, UNUSED cl_kernel launched, WAITS)
{
    return give_event(event);
}

static cl_int idle_callback(cl_event event, cl_int status,
                            void(CL_CALLBACK *function)(cl_event, cl_int, void *), void *data)
{
    function(event, status, data);
    return CL_SUCCESS;
}

static cl_int idle_kernel_info(UNUSED cl_kernel asked, cl_kernel_info name, UNUSED size_t size,
                               void *value, UNUSED size_t *size_out)
{
    if (name == CL_KERNEL_NUM_ARGS)
        *(cl_uint *)value = 2;
    return CL_SUCCESS;
}

static void load_layer(void)
{
    static cl_icd_dispatch idle;
    const cl_uint entries = sizeof idle / sizeof(void *);
    for (cl_uint i = 0; i < entries; i++)
        ((void **)&idle)[i] = succeed;
    idle.clCreateCommandQueue = (void *)new_handle;
    idle.clCreateBuffer = (void *)new_handle;
    idle.clCreateKernel = (void *)new_handle;
    idle.clEnqueueReadBuffer = (void *)idle_transfer;
    idle.clEnqueueWriteBuffer = idle_transfer;
    idle.clEnqueueTask = idle_launch;
    idle.clSetEventCallback = idle_callback;
    idle.clGetKernelInfo = idle_kernel_info;
    void *const library = dlopen("build/lib/" WATCH_LIBRARY, RTLD_NOW);
    if (!library)
        g_error("%s", dlerror());
    ((pfn_clInitLayer)dlsym(library, "clInitLayer"))(entries, &idle, &(cl_uint){0}, &layer);

    first = layer->clCreateCommandQueue(NULL, NULL, 0, NULL);
    second = layer->clCreateCommandQueue(NULL, NULL, 0, NULL);
    unordered =
        layer->clCreateCommandQueue(NULL, NULL, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    input = layer->clCreateBuffer(NULL, CL_MEM_READ_ONLY, (size_t)MANY * SIZE, NULL, NULL);
    output = layer->clCreateBuffer(NULL, 0, SIZE, NULL, NULL);
    kernel = layer->clCreateKernel(NULL, "idle", NULL);
    layer->clSetKernelArg(kernel, 0, sizeof input, &input);
    layer->clSetKernelArg(kernel, 1, sizeof output, &output);
}

static void launches(size_t commands)
{
    for (size_t i = 0; i < commands; i++)
        layer->clEnqueueTask(first, kernel, 0, NULL, NULL);
}

static void chain(size_t commands, cl_command_queue even, cl_command_queue odd)
{
    cl_event last = NULL;
    for (size_t i = 0; i < commands; i++) {
        cl_event next;
        layer->clEnqueueTask(i % 2 ? odd : even, kernel, i > 0, i > 0 ? &last : NULL, &next);
        if (i > 0)
            layer->clReleaseEvent(last);
        last = next;
    }
    layer->clReleaseEvent(last);
}

static void across_queues(size_t commands)
{
    chain(commands, first, second);
}

static void out_of_order_chain(size_t commands)
{
    chain(commands, unordered, unordered);
}

static void scattered_writes(size_t commands)
{
    static const char source[SIZE];
    for (size_t i = 0; i < commands; i++)
        layer->clEnqueueWriteBuffer(unordered, input, CL_FALSE, i * SIZE, SIZE, source, 0, NULL,
                                    NULL);
}

static void maps(size_t commands)
{
    for (size_t i = 0; i < commands; i += 2) {
        void *const data = layer->clEnqueueMapBuffer(first, output, CL_TRUE, CL_MAP_WRITE, 0, SIZE,
                                                     0, NULL, NULL, NULL);
        layer->clEnqueueUnmapMemObject(first, output, data, 0, NULL, NULL);
    }
}

static double processor_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void measure(const char *title, void (*enqueue)(size_t), size_t commands)
{
    double least = G_MAXDOUBLE, pending = 0;
    for (int i = 0; i < REPEATS; i++) {
        const double start = processor_seconds();
        enqueue(commands);
        const double enqueued = processor_seconds();
        pending = (double)mallinfo2().uordblks;
        const double resumed = processor_seconds();
        layer->clFlush(second);
        layer->clFinish(first);
        layer->clFinish(second);
        layer->clFinish(unordered);
        least = MIN(least, enqueued - start + processor_seconds() - resumed);
    }
    const double left = (double)mallinfo2().uordblks;
    printf("%-28s %8zu %12.2f %15.0f %15.0f\n", title, commands, least * 1e6 / (double)commands,
           (pending - left) / (double)commands, left / 1024);
}

int main(void)
{
    static const struct {
        const char *title;
        void (*enqueue)(size_t);
    } patterns[] = {{"launches, in order", launches},
                    {"launches, across two queues", across_queues},
                    {"launches, out of order", out_of_order_chain},
                    {"writes, out of order", scattered_writes},
                    {"maps and unmaps", maps}};
    load_layer();
    printf("%-28s %8s %12s %15s %15s\n", "strict layer", "commands", "us a command",
           "B while pending", "KiB afterwards");
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        measure(patterns[i].title, patterns[i].enqueue, FEW);
        measure(patterns[i].title, patterns[i].enqueue, MANY);
    }
}
