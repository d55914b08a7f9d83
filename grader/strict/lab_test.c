// What the layer does for a lab, and what it catches with no hooks.
#include "base/suite.h"
#include "poison.h"
#include "strict/testing/lab.h"

#define END() watch_find()->end(queue)
#define ASSERT_CODES(codes) CU_ASSERT_STRING_EQUAL(lab_codes(), codes)
#define ASSERT_NOTE(part) CU_ASSERT_PTR_NOT_NULL(strstr(lab_note(), part))
#define ASSERT_COUNTER(name, value) CU_ASSERT_EQUAL(lab_counter(#name), value)

static cl_int status_of(cl_event event)
{
    cl_int status;
    MUST(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    return status;
}

static void contents_betray_stores(void)
{
    BEGIN("");
    char source[4] = "abc";
    cl_mem buffer = BUFFER(8);
    char *data = MAP(buffer, READ, 0, 8);
    data[7] = 1;
    UNMAP(buffer, data);
    data = MAP(buffer, WRITE, 1, 3);
    data[3] = 1;
    UNMAP(buffer, data);
    SEND(queue, buffer, 4, source, NO_EVENTS);
    source[0] = 'x';
    MUST(clFinish(queue));
    data[0] = 1;
    DONE(buffer);
    END();
    ASSERT_CODES("map-read-only map-out-of-range source-in-use map-expired");
}

static void fresh_memory_is_poison(void)
{
    uint32_t words[2];
    BEGIN("");
    cl_mem fresh = example_buffer(&cl, CL_MEM_READ_WRITE, 8, NULL), zeroed = BUFFER(8);
    UNMAP(zeroed, MAP(zeroed, WRITE_INVALIDATE_REGION, 4, 4));
    GET(fresh, 4, 4, &words[0]);
    GET(zeroed, 4, 4, &words[1]);
    CU_ASSERT(words[0] == POISON_WORD && words[1] == POISON_WORD);
    DONE(fresh, zeroed);
}

static void host_memory_is_cached(void)
{
    char array[4] = "";
    void *shown;
    BEGIN("");
    cl_mem buffer = WRAP(array, 4);
    MUST(clGetMemObjectInfo(buffer, CL_MEM_HOST_PTR, sizeof shown, &shown, NULL));
    FILL(queue, buffer, 0, 4, NO_EVENTS);
    END();
    CU_ASSERT(shown == array && array[1] == 0);
    CU_ASSERT_PTR_NOT_NULL(strstr(lab_codes(), "host-ptr-unmapped"));
    char *const data = MAP(buffer, WRITE, 1, 2);
    CU_ASSERT(data == array + 1 && array[1] == 7);
    data[0] = 9;
    UNMAP(buffer, data);
    char result[2];
    GET(buffer, 0, 2, result);
    CU_ASSERT(result[0] == 7 && result[1] == 9);
    DONE(buffer);
}

static void store_after_wrapping(void)
{
    int array[1] = {0};
    BEGIN("");
    cl_kernel copy = COPIER();
    cl_mem in = WRAP(array, sizeof array), out = BUFFER(4);
    ARGUMENTS(copy, in, out);
    array[0] = 1;
    LAUNCH(queue, copy, NO_EVENTS);
    ASSERT_CODES("host-ptr-unmapped");
    DONE(in, out);
    MUST(clReleaseKernel(copy));
}

static cl_int launch_groups(cl_kernel kernel, size_t x, size_t y, size_t z)
{
    const size_t size[] = {x, y, z};
    return clEnqueueNDRangeKernel(queue, kernel, 3, NULL, size, size, NO_EVENTS);
}

static void shows_and_keeps_a_modest_gpu(void)
{
    BEGIN("");
    size_t items[3];
    cl_ulong memory;
    MUST(clGetDeviceInfo(cl.device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof items, items, NULL));
    MUST(clGetDeviceInfo(cl.device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof memory, &memory, NULL));
    CU_ASSERT(items[0] == 256 && items[2] == 64 && memory == LAB_MEMORY_CAP);
    cl_kernel kernel = example_kernel(&cl, "kernel void k(local int *a, constant int *b) {}", "k",
                                      "-cl-kernel-arg-info");
    cl_mem small = BUFFER(4), large = example_buffer(&cl, 0, 65537, NULL);
    MUST(clSetKernelArg(kernel, 0, 32768, NULL));
    MUST(clSetKernelArg(kernel, 1, sizeof small, &small));
    CU_ASSERT_EQUAL(launch_groups(kernel, 4, 1, 64), CL_SUCCESS);
    CU_ASSERT_EQUAL(launch_groups(kernel, 16, 16, 2), CL_INVALID_WORK_GROUP_SIZE);
    CU_ASSERT_EQUAL(launch_groups(kernel, 1, 1, 65), CL_INVALID_WORK_ITEM_SIZE);
    MUST(clSetKernelArg(kernel, 1, sizeof large, &large));
    CU_ASSERT_EQUAL(launch_groups(kernel, 1, 1, 1), CL_OUT_OF_RESOURCES);
    MUST(clSetKernelArg(kernel, 0, 32769, NULL));
    MUST(clSetKernelArg(kernel, 1, sizeof small, &small));
    CU_ASSERT_EQUAL(launch_groups(kernel, 1, 1, 1), CL_OUT_OF_RESOURCES);
    CU_ASSERT_PTR_NULL(clCreateBuffer(cl.context, 0, LAB_MEMORY_CAP, NULL, NULL));
    ASSERT_CODES("device-limit device-limit device-limit device-limit device-limit");
    DONE(small, large);
    DONE(example_buffer(&cl, 0, LAB_MEMORY_CAP, NULL));
    MUST(clReleaseKernel(kernel));
}

static void explains_failed_calls(void)
{
    BEGIN("");
    char bytes[8];
    cl_kernel copy = COPIER();
    cl_mem buffer = example_buffer(&cl, CL_MEM_HOST_WRITE_ONLY, 4, NULL);
    watch_find()->name(buffer, "x");
    CU_ASSERT(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 2, 4, "abc", NO_EVENTS) < 0);
    ASSERT_NOTE("bytes 2 to 5 of x, which holds 4");
    CU_ASSERT(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4, bytes, NO_EVENTS) < 0);
    ASSERT_NOTE("CL_MEM_HOST_WRITE_ONLY");
    CU_ASSERT(clEnqueueUnmapMemObject(queue, buffer, bytes, NO_EVENTS) < 0);
    ASSERT_NOTE("x is not mapped");
    CU_ASSERT(clSetKernelArg(copy, 0, 4, &buffer) < 0);
    ASSERT_NOTE("was given 4 bytes");
    MUST(clSetKernelArg(copy, 0, sizeof buffer, &buffer));
    CU_ASSERT(launch_groups(copy, 1, 1, 1) < 0);
    ASSERT_NOTE("argument 1");
    DONE(buffer);
    MUST(clReleaseKernel(copy));
}

static void counts_a_pipeline(void)
{
    BEGIN("");
    cl_event sent;
    int values[2] = {1, 2};
    cl_kernel copy = COPIER();
    cl_mem first = BUFFER(4), second = BUFFER(4), out = BUFFER(4);
    ARGUMENTS(copy, first, out);
    LAUNCH(queue, copy, NO_EVENTS);
    SEND(other, second, 4, values, GIVES(sent));
    MUST(clFlush(other));
    ARGUMENTS(copy, second, out);
    LAUNCH(queue, copy, AFTER(sent));
    GET(out, 0, 4, &values[1]);
    END();
    ASSERT_CODES("");
    ASSERT_COUNTER(launches, 2);
    ASSERT_COUNTER(bytes_written, 16);
    ASSERT_COUNTER(bytes_read, 4);
    ASSERT_COUNTER(queues_used, 2);
    ASSERT_COUNTER(overlapping_bytes, 4);
    ASSERT_COUNTER(overlapping_launches, 0);
    ASSERT_COUNTER(longest_chain, 3);
    ASSERT_COUNTER(host_waits, 1);
    ASSERT_COUNTER(early_waits, 0);
    ASSERT_COUNTER(held_launches, 0);
    ASSERT_COUNTER(device_bytes, 12);
    CU_ASSERT(lab_counter("kernel_nanoseconds") > 0);
    CU_ASSERT(lab_counter("kernel_span_nanoseconds") >= lab_counter("kernel_nanoseconds"));
    CU_ASSERT_EQUAL(json_array_size(lab_timeline()), 5);
    CU_ASSERT_EQUAL(json_array_size(json_object_get(json_array_get(lab_timeline(), 2), "after")),
                    2);

    BEGIN("");
    LAUNCH(queue, copy, NO_EVENTS);
    ARGUMENTS(copy, first, first);
    LAUNCH(unordered, copy, NO_EVENTS);
    DONE(first, second, out);
    END();
    ASSERT_COUNTER(overlapping_launches, 2);
    ASSERT_COUNTER(out_of_order_commands, 1);
    ASSERT_COUNTER(launch_chain, 1);
    DONE_EVENTS(sent);
    MUST(clReleaseKernel(copy));
}

static void polls_need_a_flush(void)
{
    BEGIN("");
    cl_event mapped;
    cl_mem buffer = BUFFER(4);
    void *const first = MAP_LATER(queue, buffer, READ, 4, NO_EVENTS);
    void *const second = MAP_LATER(queue, buffer, READ, 4, GIVES(mapped));
    CU_ASSERT_EQUAL(status_of(mapped), CL_QUEUED);
    while (status_of(mapped) > CL_COMPLETE)
        continue;
    UNMAP(buffer, first);
    UNMAP(buffer, second);
    END();
    ASSERT_CODES("poll-unflushed");
    ASSERT_COUNTER(nonblocking_maps, 2);
    ASSERT_COUNTER(pending_maps, 2);
    DONE(buffer);
    DONE_EVENTS(mapped);
}

static void stages_faults(void)
{
    cl_int error;
    cl_event filled;
    BEGIN("clCreateBuffer");
    CU_ASSERT_PTR_NULL(clCreateBuffer(cl.context, 0, 4, NULL, &error));
    CU_ASSERT_EQUAL(error, CL_MEM_OBJECT_ALLOCATION_FAILURE);
    BEGIN("clCreateBuffer:2");
    cl_mem buffer = BUFFER(4);
    CU_ASSERT_PTR_NULL(clCreateBuffer(cl.context, 0, 4, NULL, &error));
    BEGIN("event");
    FILL(other, buffer, 0, 4, GIVES(filled));
    CU_ASSERT_EQUAL(clWaitForEvents(1, &filled), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    CU_ASSERT(status_of(filled) < 0);
    while (status_of(filled) != CL_COMPLETE)
        continue;
    END();
    ASSERT_CODES("api-error status-ignored");
    ASSERT_COUNTER(faults_staged, 1);
    DONE(buffer);
    DONE_EVENTS(filled);
}

static void reports_what_a_run_leaves(void)
{
    cl_ulong time;
    cl_event filled;
    BEGIN("");
    cl_mem buffer = BUFFER(4), mapped = BUFFER(4);
    void *const data = MAP(mapped, READ, 0, 4);
    FILL(queue, buffer, 0, 4, GIVES(filled));
    CU_ASSERT(clGetEventProfilingInfo(filled, CL_PROFILING_COMMAND_END, sizeof time, &time, NULL));
    MUST(clFlush(queue));
    FILL(other, buffer, 0, 4, AFTER(filled));
    END();
    ASSERT_CODES("api-error command-pending map-left-open");
    UNMAP(mapped, data);
    DONE(buffer, mapped);
    DONE_EVENTS(filled);
}

static void sends_the_log_of_a_failed_build(void)
{
    BEGIN("");
    cl_program program =
        clCreateProgramWithSource(cl.context, 1, &(const char *){"kernel k("}, NULL, NULL);
    CU_ASSERT(clBuildProgram(program, 0, NULL, NULL, NULL, NULL) < 0);
    ASSERT_CODES("build-log");
    MUST(clReleaseProgram(program));
}

// The tests before this have released all that they made.
static void reports_only_the_leak(void)
{
    BEGIN("");
    MUST(clReleaseCommandQueue(other));
    example_close(&cl);
    watch_find()->finish();
    ASSERT_CODES("leak");
    ASSERT_NOTE("clReleaseCommandQueue");
}

TEST_SUITE("strict lab", TEST(fresh_memory_is_poison), TEST(shows_and_keeps_a_modest_gpu),
           TEST(explains_failed_calls), TEST(counts_a_pipeline), TEST(polls_need_a_flush),
           TEST(stages_faults), TEST(reports_what_a_run_leaves), TEST(host_memory_is_cached),
           TEST(store_after_wrapping), TEST(sends_the_log_of_a_failed_build),
           TEST(contents_betray_stores), TEST(reports_only_the_leak))
