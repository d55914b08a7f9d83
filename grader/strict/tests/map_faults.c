// Faults in a map's lifetime, its flags, and the use of a mapped object.
#include "scene.h"

static void odd_ranges(void)
{
    cl_mem buffer = BUFFER(64);
    char *past = MAP(buffer, WRITE, 3, 5), *before = MAP(buffer, WRITE, 21, 1);
    past[4] = before[0] = 1;
    past[5] = 1;      // expect: map-out-of-range
    LOAD(before[-1]); // expect: map-out-of-range
    UNMAP(buffer, past);
    UNMAP(buffer, before);
    DONE(buffer);
}

static void bulk_accesses(void)
{
    struct record {
        char bytes[40];
    } record = {{0}};
    cl_mem buffer = BUFFER(64);
    char *set = MAP(buffer, READ, 0, 64);
    char *copied = MAP(buffer, READ, 0, 39);
    char *assigned = MAP(buffer, READ, 0, 64);
    char *text = MAP(buffer, READ, 0, 64);
    memset(set, 0, 64);                  // expect: map-read-only
    memcpy(&record, copied, 40);         // expect: map-out-of-range
    *(struct record *)assigned = record; // expect: map-read-only
    UNMAP(buffer, set);
    UNMAP(buffer, copied);
    UNMAP(buffer, assigned);
    UNMAP(buffer, text);
    LOAD(strlen(text)); // expect: map-expired
    DONE(buffer);
}

static void one_finding_for_a_loop(void)
{
    cl_mem buffer = BUFFER(64);
    for (int round = 0; round < 3; round++) {
        char *data = MAP(buffer, WRITE, 0, 64);
        UNMAP(buffer, data);
        for (int i = 0; i < 64; i++)
            data[i] = 1; // expect: map-expired
    }
    DONE(buffer);
}

static void waiting_for_the_wrong_queue(void)
{
    cl_mem buffer = BUFFER(4);
    int *data = MAP_LATER(queue, buffer, WRITE, 4, NO_EVENTS);
    MUST(clFinish(other));
    *data = 1; // expect: map-not-ready
    UNMAP(buffer, data);
    DONE(buffer);
}

static void unwritten_part_of_invalidated_map(void)
{
    cl_mem buffer = BUFFER(8);
    char *data = MAP(buffer, WRITE_INVALIDATE_REGION, 1, 3);
    data[0] = data[2] = 1;
    LOAD(data[1]); // expect: map-invalidated
    UNMAP(buffer, data);
    DONE(buffer);
}

static void images(void)
{
    size_t pitch;
    cl_mem image = IMAGE(5, 3), buffer = BUFFER(60);
    cl_uint *pixels = MAP_IMAGE(image, WRITE, XY(0, 0), BOX(5, 3), pitch);
    pixels[1 * 5 + 0] = 1;                                     // expect: map-out-of-range
    clEnqueueCopyImageToBuffer(queue, image, buffer, XY(0, 0), // expect: mapped-in-use
                               BOX(1, 1), 0, NO_EVENTS);
    UNMAP(image, pixels);
    DONE(image, buffer);
}

static void image_filled_in_one_piece(void)
{
    size_t pitch;
    cl_mem image = IMAGE(5, 3);
    void *pixels = MAP_IMAGE(image, WRITE, XY(0, 0), BOX(5, 3), pitch);
    memset(pixels, 0, sizeof(cl_uint[3][5])); // expect: map-out-of-range
    UNMAP(image, pixels);
    DONE(image);
}

static void relatives(void)
{
    char byte;
    cl_mem parent = BUFFER(2048), part = PART(parent, 1024, 1024);
    void *first_byte = MAP(parent, WRITE, 0, 1);
    GET(part, 0, 1, &byte); // expect: mapped-in-use
    UNMAP(parent, first_byte);
    void *in_part = MAP(part, READ, 0, 8);
    FILL(queue, parent, 0, 1, NO_EVENTS);      // expect: mapped-in-use
    void *clash = MAP(parent, WRITE, 1031, 8); // expect: map-overlap
    UNMAP(parent, clash);
    UNMAP(part, in_part);
    DONE(part, parent);
}

static void kernel_writes_what_is_mapped_for_reading(void)
{
    cl_kernel copy = COPIER();
    cl_mem in = BUFFER(4), out = BUFFER(4);
    ARGUMENTS(copy, in, out);
    void *data = MAP(out, READ, 0, 4);
    LAUNCH(queue, copy, NO_EVENTS); // expect: mapped-in-use
    UNMAP(out, data);
    DONE(in, out);
    MUST(clReleaseKernel(copy));
}

static void unmap_on_another_queue(void)
{
    cl_mem buffer = BUFFER(4);
    int *data = MAP(buffer, WRITE, 0, 4);
    UNMAP(buffer, data);
    FILL(other, buffer, 0, 4, NO_EVENTS); // expect: command-race
    DONE(buffer);
}

static void gate_opened_before_the_unmap(void)
{
    cl_mem buffer = BUFFER(4);
    cl_event gate = clCreateUserEvent(cl.context, NULL);
    int *data = MAP(buffer, WRITE, 0, 4);
    FILL(other, buffer, 0, 4, AFTER(gate)); // expect: mapped-in-use
    MUST(clSetUserEventStatus(gate, CL_COMPLETE));
    UNMAP(buffer, data);
    DONE(buffer);
    DONE_EVENTS(gate);
}

static void expired_pointer_as_a_source(void)
{
    cl_mem mapped = BUFFER(4), target = BUFFER(4);
    int *data = MAP(mapped, READ, 0, 4);
    UNMAP(mapped, data);
    PUT(target, 0, 4, data); // expect: map-expired
    DONE(mapped, target);
}

SCENES(odd_ranges, bulk_accesses, one_finding_for_a_loop, waiting_for_the_wrong_queue,
       unwritten_part_of_invalidated_map, images, image_filled_in_one_piece, relatives,
       kernel_writes_what_is_mapped_for_reading, unmap_on_another_queue,
       gate_opened_before_the_unmap, expired_pointer_as_a_source)
