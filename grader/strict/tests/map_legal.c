// Unusual uses of maps that the specification allows.
#include "scene.h"

static void holding_the_pointer(void)
{
    cl_mem buffer = BUFFER(8);
    int result[2];
    int *data = MAP_LATER(queue, buffer, WRITE, 8, NO_EVENTS), *second = data + 1;
    cl_mem unrelated = BUFFER(4);
    GET(unrelated, 0, 4, result); // a later blocking command waits for the map too
    *second = 5;
    UNMAP(buffer, data);
    CHECK(second - data == 1);
    GET(buffer, 0, 8, result);
    CHECK(result[0] == 0 && result[1] == 5);
    DONE(buffer, unrelated);
}

static void same_address_under_another_map(void)
{
    int array[4] = {1, 2, 3, 4};
    cl_mem buffer = WRAP(array, sizeof array);
    int *first = MAP(buffer, READ, 0, 16), *second = MAP(buffer, READ, 0, 16);
    UNMAP(buffer, first);
    CHECK(first == second && first[3] == 4);
    UNMAP(buffer, second);
    DONE(buffer);
}

static void flags(void)
{
    char result[7];
    cl_mem buffer = example_buffer(&cl, CL_MEM_READ_ONLY, 7, "abcdef");
    char *data = MAP(buffer, WRITE, 1, 5);
    CHECK(data[0] == 'b');
    data[1] = 'C';
    UNMAP(buffer, data);
    data = MAP(buffer, WRITE_INVALIDATE_REGION, 3, 3);
    data[0] = (char)0xc5; // a byte of the poison
    CHECK(data[0] == (char)0xc5);
    sprintf(data, "D"); // a store that no hook sees
    CHECK(data[1] == '\0');
    UNMAP(buffer, data);
    GET(buffer, 0, 7, result);
    CHECK(strcmp(result, "abCD") == 0);
    DONE(buffer);
}

static void host_write_only(void)
{
    int result = 0;
    cl_mem_flags shown;
    cl_mem in = example_buffer(&cl, CL_MEM_HOST_WRITE_ONLY, 4, NULL), out = BUFFER(4);
    MUST(clGetMemObjectInfo(in, CL_MEM_FLAGS, sizeof shown, &shown, NULL));
    CHECK((shown & CL_MEM_HOST_WRITE_ONLY) && !(shown & CL_MEM_COPY_HOST_PTR));
    int *data = MAP(in, WRITE, 0, 4);
    *data = 9;
    UNMAP(in, data);
    MUST(clEnqueueCopyBuffer(queue, in, out, 0, 0, 4, NO_EVENTS));
    GET(out, 0, 4, &result);
    CHECK(result == 9);
    DONE(in, out);
}

static void kernels_and_mapped_arguments(void)
{
    int result;
    cl_kernel copy = COPIER();
    cl_mem in = BUFFER(4), out = BUFFER(4);
    cl_event gate = clCreateUserEvent(cl.context, NULL), copied;
    int *data = MAP(in, WRITE, 0, 4);
    ARGUMENTS(copy, in, out);
    LAUNCH(other, copy, BETWEEN(gate, copied)); // enqueued while mapped, but run after the unmap
    *data = 8;
    UNMAP(in, data);
    MUST(clFinish(queue));
    MUST(clSetUserEventStatus(gate, CL_COMPLETE));
    MUST(clWaitForEvents(1, &copied));
    data = MAP(in, READ, 0, 4);
    LAUNCH(queue, copy, NO_EVENTS); // only reads what is mapped for reading
    GET(out, 0, 4, &result);
    CHECK(result == *data && result == 8);
    UNMAP(in, data);
    DONE(in, out);
    DONE_EVENTS(gate, copied);
    MUST(clReleaseKernel(copy));
}

static void pointers_in_transfers_with_no_wait(void)
{
    char result[4];
    cl_mem from = example_buffer(&cl, CL_MEM_READ_WRITE, 4, "abc"), via = BUFFER(4), to = BUFFER(4);
    void *source = MAP_LATER(queue, from, READ, 4, NO_EVENTS);
    void *target = MAP_LATER(queue, to, WRITE_INVALIDATE_REGION, 4, NO_EVENTS);
    SEND(queue, via, 4, source, NO_EVENTS);
    FETCH(queue, via, 4, target, NO_EVENTS);
    UNMAP(from, source);
    UNMAP(to, target);
    GET(to, 0, 4, result);
    CHECK(strcmp(result, "abc") == 0);
    DONE(from, via, to);
}

static void several_maps_and_siblings(void)
{
    char result[2];
    cl_uint maps;
    cl_mem parent = BUFFER(2048), low = PART(parent, 0, 1024), high = PART(parent, 1024, 1024);
    char *left = MAP(low, WRITE, 0, 3), *right = MAP(low, WRITE, 3, 3);
    FILL(queue, high, 0, 8, NO_EVENTS);
    left[2] = 1;
    right[0] = 2;
    MUST(clGetMemObjectInfo(low, CL_MEM_MAP_COUNT, sizeof maps, &maps, NULL));
    UNMAP(low, right);
    UNMAP(low, left);
    char *all = MAP(parent, READ, 0, 2048), *again = MAP(high, READ, 0, 8);
    GET(parent, 2, 2, result);
    CHECK(maps == 2 && result[0] == 1 && result[1] == 2 && all[1024] == 7 && again[7] == 7);
    UNMAP(parent, all);
    UNMAP(high, again);
    DONE(low, high, parent);
}

static void image_by_its_pitch(void)
{
    size_t pitch;
    cl_uint result[3][5];
    cl_mem image = IMAGE(5, 3);
    char *bytes = MAP_IMAGE(image, WRITE_INVALIDATE_REGION, XY(1, 1), BOX(4, 2), pitch);
    memset(bytes, 0, 2 * pitch);
    ((cl_uint *)(bytes + pitch))[3] = 77;
    UNMAP(image, bytes);
    MUST(clEnqueueReadImage(queue, image, CL_TRUE, XY(0, 0), BOX(5, 3), 0, 0, result, NO_EVENTS));
    CHECK(result[2][4] == 77 && result[1][1] == 0);
    DONE(image);
}

static void image_swept_with_its_padding(void)
{
    size_t pitch;
    cl_uint result[3][5];
    cl_mem image = IMAGE(5, 3);
    cl_uint *words = MAP_IMAGE(image, WRITE, XY(0, 0), BOX(5, 3), pitch);
    for (size_t i = 0; i < 3 * pitch / sizeof *words; i++)
        words[i] = 9;
    UNMAP(image, words);
    MUST(clEnqueueReadImage(queue, image, CL_TRUE, XY(0, 0), BOX(5, 3), 0, 0, result, NO_EVENTS));
    CHECK(result[0][0] == 9 && result[2][4] == 9);
    DONE(image);
}

static void events_name_the_map(void)
{
    cl_event mapped;
    cl_command_type type;
    cl_mem buffer = BUFFER(4);
    void *data = MAP_LATER(queue, buffer, READ, 4, GIVES(mapped));
    MUST(clGetEventInfo(mapped, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL));
    CHECK(type == CL_COMMAND_MAP_BUFFER);
    UNMAP(buffer, data);
    DONE(buffer);
    DONE_EVENTS(mapped);
}

SCENES(holding_the_pointer, same_address_under_another_map, flags, host_write_only,
       kernels_and_mapped_arguments, pointers_in_transfers_with_no_wait, several_maps_and_siblings,
       image_by_its_pitch, image_swept_with_its_padding, events_name_the_map)
