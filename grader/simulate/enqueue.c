// Puts each launch on the driver's queue as two native kernels:
//
//     wait list -> start -> the launching thread -> gate, a user event -> end
//
// The program gets the event of `end`. The launch itself runs on a thread of this layer's, because
// it may have to wait for a real kernel, which needs one of the driver's threads.
#include <stdlib.h>

#include "simulate/connection.h"
#include "simulate/event.h"
#include "simulate/launch.h"
#include "simulate/simulate.h"

enum { NANOSECONDS_PER_MICROSECOND = 1000 };

// In an atomic reference-counted box. If its wait list fails, nothing runs or frees it.
struct job {
    struct launch launch;
    struct outcome *outcome;
    // PoCL 3 aborts if a command fails when nobody holds its event, so all three are held.
    cl_event started, gate, ended;
};

static struct {
    GAsyncQueue *due;
    GMutex ending; // held while the launching thread is in the driver after a launch
} jobs;

static void clear_job(void *box)
{
    struct job *const job = box;
    launch_clear(&job->launch);
    outcome_release(job->outcome);
    const cl_event events[] = {job->started, job->gate, job->ended};
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++)
        if (events[i])
            below.clReleaseEvent(events[i]);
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
        job->outcome->footprint->known = true;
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

// The argument of both native kernels is a reference to the job.
static void CL_CALLBACK start(void *argument)
{
    g_async_queue_push(jobs.due, *(struct job **)argument);
}

// Lets go of the launch's objects here, so that the program finds that done once it has waited.
static void CL_CALLBACK end(void *argument)
{
    struct job *const job = *(struct job **)argument;
    launch_clear(&job->launch);
    release_job(job);
}

static cl_int enqueue_step(cl_command_queue queue, void(CL_CALLBACK *step)(void *), struct job *job,
                           cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    const cl_int error =
        below.clEnqueueNativeKernel(queue, step, &(struct job *){g_atomic_rc_box_acquire(job)},
                                    sizeof job, 0, NULL, NULL, wait_count, waits, event);
    if (error != CL_SUCCESS)
        release_job(job);
    return error;
}

static cl_int submit(cl_command_queue queue, const struct launch *launch, cl_command_type type,
                     cl_uint wait_count, const cl_event *waits, cl_event *event)
{
    static GOnce thread = G_ONCE_INIT;
    g_once(&thread, start_thread, NULL);
    struct job *const job = g_atomic_rc_box_new(struct job);
    cl_int error;
    *job = (struct job){*launch, outcome_new(type),
                        .gate = below.clCreateUserEvent(launch->executable->context, &error)};
    job->launch.footprint = job->outcome->footprint;
    if (error == CL_SUCCESS)
        error = enqueue_step(queue, start, job, wait_count, waits, &job->started);
    if (error == CL_SUCCESS)
        error =
            enqueue_step(queue, end, job, 2, (cl_event[]){job->started, job->gate}, &job->ended);
    if (error == CL_SUCCESS && event) {
        below.clRetainEvent(*event = job->ended);
        event_disguise(*event, job->outcome);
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
        error = submit(queue, &launch, type, wait_count, waits, event);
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
