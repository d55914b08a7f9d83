// Puts launches on the driver's queues, as a chain of native kernels:
//
//     wait list -> locate -> ... -> locate -> start      gate -> end, whose event the program gets
//                                               '-> launching thread -'
//
// Each `locate` learns where one memory object lies. One native kernel cannot do it for all: PoCL
// 3 to 5 sort the list of objects but not the places for their addresses, and take a sub-buffer
// for its parent. The launch itself runs on a thread of this layer's, because it may have to wait
// for a real kernel, which needs one of the driver's threads.
#include <stdlib.h>

#include "simulate/connection.h"
#include "simulate/event.h"
#include "simulate/launch.h"
#include "simulate/simulate.h"

enum { NANOSECONDS_PER_MICROSECOND = 1000 };

// In an atomic reference-counted box. If its wait list fails, the chain never runs or frees it.
struct job {
    struct launch launch;
    struct outcome *outcome;
    cl_event gate; // a user event
};

// The argument of each native kernel.
struct step {
    struct job *job; // a reference
    struct view *view;
    void *address; // filled in by the driver
};

struct chain {
    cl_command_queue queue;
    cl_uint wait_count; // what the next link waits for
    const cl_event *waits;
    cl_event last;
};

static struct {
    GAsyncQueue *due;
    GMutex ending; // held while the launching thread is in the driver after a launch
} jobs;

static void clear_job(void *box)
{
    struct job *const job = box;
    launch_clear(&job->launch);
    g_atomic_rc_box_release(job->outcome);
    if (job->gate)
        below.clReleaseEvent(job->gate);
}

static void release_job(struct job *job)
{
    g_atomic_rc_box_release_full(job, clear_job);
}

static void *run_jobs(G_GNUC_UNUSED void *nothing)
{
    for (;;) {
        struct job *const job = g_async_queue_pop(jobs.due);
        const int64_t start = g_get_monotonic_time();
        job->outcome->status = launch_run(&job->launch);
        job->outcome->nanoseconds =
            MAX(g_get_monotonic_time() - start - 1, 0) * NANOSECONDS_PER_MICROSECOND;
        // The gate opens even after a failure: PoCL does not survive passing one down a queue.
        HOLD(&jobs.ending);
        below.clSetUserEventStatus(job->gate, CL_COMPLETE);
        release_job(job);
    }
    return NULL;
}

// Keeps the launching thread from freeing the last context while exit tears the driver down.
static void halt_jobs(void)
{
    g_mutex_lock(&jobs.ending);
}

static void *start_thread(G_GNUC_UNUSED void *nothing)
{
    jobs.due = g_async_queue_new();
    atexit(halt_jobs);
    return g_thread_new("launches", run_jobs, NULL);
}

static void locate(void *argument)
{
    const struct step *const step = argument;
    step->view->base = step->address;
    release_job(step->job);
}

static void start(void *argument)
{
    const struct step *const step = argument;
    g_async_queue_push(jobs.due, step->job);
}

// Lets go of the launch's objects here, so that the program finds that done once it has waited.
static void end(void *argument)
{
    const struct step *const step = argument;
    launch_clear(&step->job->launch);
    release_job(step->job);
}

static cl_int add_link(struct chain *chain, void (*function)(void *), struct job *job,
                       struct view *view)
{
    struct step step = {g_atomic_rc_box_acquire(job), view, NULL};
    const void *place = &step.address;
    cl_event event;
    const cl_int error = below.clEnqueueNativeKernel(
        chain->queue, function, &step, sizeof step, view ? 1 : 0, view ? &view->root : NULL,
        view ? &place : NULL, chain->wait_count, chain->waits, &event);
    if (error != CL_SUCCESS) {
        release_job(job);
        return error;
    }
    if (chain->last)
        below.clReleaseEvent(chain->last);
    *chain = (struct chain){chain->queue, 1, &chain->last, event};
    return CL_SUCCESS;
}

static cl_int add_links(struct chain *chain, struct job *job)
{
    cl_int error = CL_SUCCESS;
    for (unsigned i = 0; i < job->launch.binding.count && error == CL_SUCCESS; i++)
        if (job->launch.views[i].root)
            error = add_link(chain, locate, job, &job->launch.views[i]);
    if (error == CL_SUCCESS)
        error = add_link(chain, start, job, NULL);
    if (error != CL_SUCCESS)
        return error;
    const cl_event waits[] = {chain->last, job->gate};
    *chain = (struct chain){chain->queue, G_N_ELEMENTS(waits), waits, chain->last};
    error = add_link(chain, end, job, NULL);
    chain->waits = NULL;
    return error;
}

static cl_int submit(struct chain *chain, const struct launch *launch, cl_command_type type,
                     cl_event *event)
{
    static GOnce started = G_ONCE_INIT;
    g_once(&started, start_thread, NULL);
    struct job *const job = g_atomic_rc_box_new(struct job);
    cl_int error;
    *job = (struct job){*launch, g_atomic_rc_box_new0(struct outcome),
                        below.clCreateUserEvent(launch->executable->context, &error)};
    job->outcome->type = type;
    if (error == CL_SUCCESS)
        error = add_links(chain, job);
    if (error == CL_SUCCESS && event) {
        event_disguise(chain->last, job->outcome);
        *event = chain->last;
    } else if (chain->last) {
        below.clReleaseEvent(chain->last);
    }
    release_job(job);
    return error;
}

static cl_int check_queue(cl_command_queue queue, const struct kernel *kernel, cl_device_id *device)
{
    cl_context context;
    if (below.clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof context, &context, NULL) ||
        below.clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof *device, device, NULL))
        return CL_INVALID_COMMAND_QUEUE;
    return context == kernel->executable->context ? CL_SUCCESS : CL_INVALID_CONTEXT;
}

static void announce_foreign(struct kernel *kernel)
{
    size_t size = 0;
    if (kernel->announced ||
        below.clGetKernelInfo(kernel->foreign, CL_KERNEL_FUNCTION_NAME, 0, NULL, &size))
        return;
    g_autofree char *name = g_malloc0(size + 1);
    below.clGetKernelInfo(kernel->foreign, CL_KERNEL_FUNCTION_NAME, size, name, NULL);
    launch_uninspected(name, "only the driver could build its program");
    kernel->announced = true;
}

static cl_int enqueue(cl_command_type type, cl_command_queue queue, cl_kernel handle,
                      cl_uint dimensions, const size_t *offset, const size_t *global,
                      const size_t *local, cl_uint wait_count, const cl_event *waits,
                      cl_event *event)
{
    struct kernel *const kernel = kernel_find(handle);
    if (!kernel)
        return queue ? CL_INVALID_KERNEL : CL_INVALID_COMMAND_QUEUE;
    if (kernel->foreign) {
        announce_foreign(kernel);
        return below.clEnqueueNDRangeKernel(queue, kernel->foreign, dimensions, offset, global,
                                            local, wait_count, waits, event);
    }
    cl_device_id device;
    struct range range;
    struct launch launch;
    cl_int error = connection_lost() ? CL_OUT_OF_RESOURCES : check_queue(queue, kernel, &device);
    if (error == CL_SUCCESS)
        error = range_make(&range, kernel->code, device, dimensions, offset, global, local);
    if (error == CL_SUCCESS)
        error = launch_prepare(&launch, kernel, device, &range);
    if (error == CL_SUCCESS)
        error = submit(&(struct chain){queue, wait_count, waits, NULL}, &launch, type, event);
    return error;
}

static cl_int enqueue_range(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                            const size_t *offset, const size_t *global, const size_t *local,
                            cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    return enqueue(CL_COMMAND_NDRANGE_KERNEL, queue, kernel, dimensions, offset, global, local,
                   wait_count, waits, event);
}

static cl_int enqueue_task(cl_command_queue queue, cl_kernel kernel, cl_uint wait_count,
                           const cl_event *waits, cl_event *event)
{
    const size_t one = 1;
    return enqueue(CL_COMMAND_TASK, queue, kernel, 1, NULL, &one, &one, wait_count, waits, event);
}

void enqueue_install(cl_icd_dispatch *table)
{
    table->clEnqueueNDRangeKernel = enqueue_range;
    table->clEnqueueTask = enqueue_task;
}
