// Launches take part in queues, events and profiling as a driver's own do, from any thread.
#include "trial.h"

#include <pthread.h>
#include <stdatomic.h>

enum { COUNT = 32, THREADS = 4, ROUNDS = 20 };

static const char source[] = "kernel void append(global int *data, int digit) {\n"
                             "    data[get_global_id(0)] = data[get_global_id(0)] * 10 + digit;\n"
                             "}\n"
                             "kernel void add(global int *data) { data[get_global_id(0)]++; }\n";

static cl_event append(cl_command_queue queue, cl_kernel kernel, cl_int digit, cl_event after)
{
    cl_event event;
    SET(kernel, 1, digit);
    MUST(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){COUNT}, NULL, 1, &after, &event));
    return event;
}

static cl_ulong time_of(cl_event event, cl_profiling_info name)
{
    cl_ulong time;
    MUST(clGetEventProfilingInfo(event, name, sizeof time, &time, NULL));
    return time;
}

static void verify_event(cl_event event, cl_event previous, cl_command_type expected)
{
    cl_command_type type;
    MUST(clGetEventInfo(event, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL));
    VERIFY(type == expected);
    for (cl_uint name = CL_PROFILING_COMMAND_QUEUED; name < CL_PROFILING_COMMAND_END; name++)
        VERIFY(time_of(event, name) <= time_of(event, name + 1));
    VERIFY(time_of(previous, CL_PROFILING_COMMAND_END) <=
           time_of(event, CL_PROFILING_COMMAND_START));
}

static void CL_CALLBACK note_status(cl_event event, cl_int status, void *seen)
{
    *(atomic_int *)seen = event ? status : CL_INVALID_EVENT;
}

static void out_of_order(const struct example *example)
{
    cl_int error;
    cl_command_queue queue = clCreateCommandQueue(
        example->context, example->device,
        CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE, &error);
    MUST(error);
    cl_kernel kernel = example_kernel(example, source, "append", NULL);
    cl_mem data = counting_buffer(example, COUNT);
    SET(kernel, 0, data);
    cl_event events[4] = {clCreateUserEvent(example->context, NULL)};
    events[1] = append(queue, kernel, 1, events[0]);
    events[2] = append(queue, kernel, 2, events[1]);
    MUST(clEnqueueBarrierWithWaitList(queue, 0, NULL, NULL));
    MUST(clEnqueueTask(queue, kernel, 0, NULL, &events[3]));
    atomic_int seen = CL_QUEUED;
    MUST(clSetEventCallback(events[3], CL_COMPLETE, note_status, &seen));
    MUST(clReleaseKernel(kernel));
    VERIFY(seen == CL_QUEUED);

    MUST(clSetUserEventStatus(events[0], CL_COMPLETE));
    MUST(clFinish(queue));
    while (seen == CL_QUEUED)
        sched_yield();
    VERIFY(seen == CL_COMPLETE);
    VERIFY(int_at(queue, data, 0) == 122 && int_at(queue, data, 7) == 712);
    verify_event(events[2], events[1], CL_COMMAND_NDRANGE_KERNEL);
    verify_event(events[3], events[2], CL_COMMAND_TASK);
    for (size_t i = 0; i < sizeof events / sizeof *events; i++)
        MUST(clReleaseEvent(events[i]));
    MUST(clReleaseMemObject(data));
    MUST(clReleaseCommandQueue(queue));
}

static void *add_alone(void *shared)
{
    const struct example *const example = shared;
    cl_command_queue queue = clCreateCommandQueue(example->context, example->device, 0, NULL);
    cl_kernel kernel = example_kernel(example, source, "add", NULL);
    cl_mem data = counting_buffer(example, COUNT);
    SET(kernel, 0, data);
    for (int i = 0; i < ROUNDS; i++)
        MUST(launch(queue, kernel, COUNT));
    VERIFY(int_at(queue, data, 3) == 3 + ROUNDS);
    MUST(clReleaseMemObject(data));
    MUST(clReleaseKernel(kernel));
    MUST(clReleaseCommandQueue(queue));
    return NULL;
}

int main(void)
{
    struct example example = example_open();
    out_of_order(&example);
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        VERIFY(pthread_create(&threads[i], NULL, add_alone, &example) == 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    example_close(&example);
}
