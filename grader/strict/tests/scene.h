// Short forms of the calls that these programs make again and again. They are macros so that a
// finding names the line that uses them.
#ifndef FENCELINE_SCENE_H
#define FENCELINE_SCENE_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "example.h"

static struct example cl;
static cl_command_queue queue, other, unordered; // two in order, and one out of order

#define NO_EVENTS 0, NULL, NULL
#define GIVES(event) 0, NULL, &(event)
#define AFTER(event) 1, &(event), NULL
#define BETWEEN(before, event) 1, &(before), &(event)

#define CHECK(condition) MUST((condition) ? CL_SUCCESS : CL_INVALID_VALUE)
#define LOAD(value) ((void)printf("%.0s", (value) ? "" : " "))

#define BUFFER(size) example_buffer(&cl, CL_MEM_READ_WRITE, size, (char[size]){0})
#define WRAP(array, size) clCreateBuffer(cl.context, CL_MEM_USE_HOST_PTR, size, array, NULL)
#define PART(parent, origin, size)                                                                 \
    clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){origin, size},  \
                      NULL)
#define IMAGE(width, height)                                                                       \
    clCreateImage(cl.context, CL_MEM_READ_WRITE, &(cl_image_format){CL_RGBA, CL_UNSIGNED_INT8},    \
                  &(cl_image_desc){CL_MEM_OBJECT_IMAGE2D, width, .image_height = (height)}, NULL,  \
                  NULL)
#define WRAP_IMAGE(rows, width, height)                                                            \
    clCreateImage(                                                                                 \
        cl.context, CL_MEM_USE_HOST_PTR, &(cl_image_format){CL_RGBA, CL_UNSIGNED_INT8},            \
        &(cl_image_desc){CL_MEM_OBJECT_IMAGE2D, width, height, .image_row_pitch = sizeof *(rows)}, \
        rows, NULL)
#define XY(x, y) ((size_t[]){x, y, 0})
#define BOX(width, height) ((size_t[]){width, height, 1})

#define MAP(buffer, how, offset, size)                                                             \
    clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_##how, offset, size, NO_EVENTS, NULL)
#define MAP_LATER(on, buffer, how, size, ...)                                                      \
    clEnqueueMapBuffer(on, buffer, CL_FALSE, CL_MAP_##how, 0, size, __VA_ARGS__, NULL)
#define MAP_IMAGE(image, how, origin, size, pitch)                                                 \
    clEnqueueMapImage(queue, image, CL_TRUE, CL_MAP_##how, origin, size, &(pitch), NULL,           \
                      NO_EVENTS, NULL)
#define UNMAP(object, pointer) MUST(clEnqueueUnmapMemObject(queue, object, pointer, NO_EVENTS))

// SEND and FETCH do not block; PUT and GET do.
#define SEND(on, buffer, size, from, ...)                                                          \
    MUST(clEnqueueWriteBuffer(on, buffer, CL_FALSE, 0, size, from, __VA_ARGS__))
#define FETCH(on, buffer, size, to, ...)                                                           \
    MUST(clEnqueueReadBuffer(on, buffer, CL_FALSE, 0, size, to, __VA_ARGS__))
#define PUT(buffer, offset, size, from)                                                            \
    MUST(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, offset, size, from, NO_EVENTS))
#define GET(buffer, offset, size, to)                                                              \
    MUST(clEnqueueReadBuffer(queue, buffer, CL_TRUE, offset, size, to, NO_EVENTS))
#define FILL(on, buffer, offset, size, ...)                                                        \
    MUST(clEnqueueFillBuffer(on, buffer, &(char){7}, 1, offset, size, __VA_ARGS__))

// `in` is not const, but is only read.
#define COPIER()                                                                                   \
    example_kernel(&cl, "kernel void copy(global int *in, global int *out) { *out = *in; }",       \
                   "copy", NULL)
#define ARGUMENTS(kernel, in, out)                                                                 \
    (MUST(clSetKernelArg(kernel, 0, sizeof(cl_mem), &(in))),                                       \
     MUST(clSetKernelArg(kernel, 1, sizeof(cl_mem), &(out))))
#define LAUNCH(on, kernel, ...)                                                                    \
    MUST(clEnqueueNDRangeKernel(on, kernel, 1, NULL, &(size_t){1}, NULL, __VA_ARGS__))

static inline void finish_all(void)
{
    MUST(clFlush(other));
    MUST(clFlush(unordered));
    MUST(clFinish(queue));
    MUST(clFinish(other));
    MUST(clFinish(unordered));
}

// Waits for everything, then releases the objects or the events.
#define DONE(...) release_objects((cl_mem[]){__VA_ARGS__, NULL})
#define DONE_EVENTS(...) release_events((cl_event[]){__VA_ARGS__, NULL})

static inline void release_objects(const cl_mem *objects)
{
    finish_all();
    for (; *objects; objects++)
        MUST(clReleaseMemObject(*objects));
}

static inline void release_events(const cl_event *events)
{
    finish_all();
    for (; *events; events++)
        MUST(clReleaseEvent(*events));
}

static inline void open_scene(void)
{
    const cl_queue_properties any_order[] = {CL_QUEUE_PROPERTIES,
                                             CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, 0};
    cl = example_open();
    queue = cl.queue;
    other = clCreateCommandQueueWithProperties(cl.context, cl.device, NULL, NULL);
    unordered = clCreateCommandQueueWithProperties(cl.context, cl.device, any_order, NULL);
}

static inline void play(void (*const *scenes)(void))
{
    open_scene();
    for (; *scenes; scenes++)
        (*scenes)();
    MUST(clReleaseCommandQueue(other));
    MUST(clReleaseCommandQueue(unordered));
    example_close(&cl);
}

#define SCENES(...)                                                                                \
    int main(void)                                                                                 \
    {                                                                                              \
        play((void (*const[])(void)){__VA_ARGS__, NULL});                                          \
    }

#endif
