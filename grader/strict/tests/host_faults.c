// Faults in the use of host memory: non-blocking transfers, USE_HOST_PTR and SVM.
#include <pthread.h>

#include "scene.h"

static void last_byte_of_a_source(void)
{
    char bytes[8] = "";
    cl_mem buffer = BUFFER(8);
    SEND(queue, buffer, 5, bytes + 1, NO_EVENTS);
    bytes[0] = bytes[6] = 1;
    bytes[5] = 1; // expect: source-in-use
    DONE(buffer);
}

static void static_variables(void)
{
    static int value, total;
    cl_mem buffer = BUFFER(4);
    SEND(queue, buffer, 4, &value, NO_EVENTS);
    value = 1; // expect: source-in-use
    FETCH(queue, buffer, 4, &total, NO_EVENTS);
    LOAD(total); // expect: target-not-ready
    DONE(buffer);
}

static void updated_in_place(void)
{
    int values[2] = {0}, *const first = values;
    cl_mem buffer = BUFFER(8);
    SEND(queue, buffer, 8, values, NO_EVENTS);
    *first += 1; // expect: source-in-use
    DONE(buffer);
}

// The C library's own stores are not hooked, so only the contents show them.
static void changed_by_a_library(void)
{
    char text[4] = "a b";
    cl_mem buffer = BUFFER(4);
    SEND(queue, buffer, 4, text, NO_EVENTS); // expect: source-in-use
    LOAD(strtok(text, " "));
    DONE(buffer);
}

static void formatted_text(void)
{
    char source[4] = "", target[4] = "", line[32];
    cl_mem buffer = BUFFER(4);
    FETCH(queue, buffer, 4, target, NO_EVENTS);
    snprintf(line, 32, "%g %*d %Lg %s", 1.0, 2, 3, 4.0L, target); // expect: target-not-ready
    SEND(queue, buffer, 4, source, NO_EVENTS);
    sprintf(source, "%d", 1); // expect: source-in-use
    DONE(buffer);
}

static void freed_sources(void)
{
    char *freed = calloc(8, 1), *moved = calloc(8, 1);
    cl_mem buffer = BUFFER(8);
    SEND(queue, buffer, 4, freed + 4, NO_EVENTS);
    SEND(queue, buffer, 8, moved, NO_EVENTS);
    free(freed);               // expect: freed-in-use
    free(realloc(moved, 999)); // expect: freed-in-use
    DONE(buffer);
}

static void row_of_a_box(void)
{
    char grid[4][8] = {""};
    cl_mem buffer = BUFFER(32);
    MUST(clEnqueueReadBufferRect(queue, buffer, CL_FALSE, XY(0, 0), XY(2, 1), BOX(3, 2), 8, 0, 8, 0,
                                 grid, NO_EVENTS));
    LOAD(grid[1][5] + grid[2][1]);
    LOAD(grid[2][2]); // expect: target-not-ready
    DONE(buffer);
}

static void target_in_other_hands(void)
{
    char written[4], sent[4];
    cl_mem from = BUFFER(4), to = BUFFER(4);
    FILE *const file = tmpfile();
    FETCH(queue, from, 4, written, NO_EVENTS);
    FETCH(queue, from, 4, sent, NO_EVENTS);
    fwrite(written, 1, 4, file);         // expect: target-not-ready
    SEND(other, to, 4, sent, NO_EVENTS); // expect: target-not-ready
    fclose(file);
    DONE(from, to);
}

static void *peek(void *target)
{
    LOAD(*(char *)target); // expect: target-not-ready
    return NULL;
}

static void another_thread(void)
{
    char target[4];
    pthread_t thread;
    cl_mem buffer = BUFFER(4);
    FETCH(queue, buffer, 4, target, NO_EVENTS);
    pthread_create(&thread, NULL, peek, target);
    pthread_join(thread, NULL);
    DONE(buffer);
}

static void store_that_the_device_misses(void)
{
    int array[1] = {0};
    cl_kernel copy = COPIER();
    cl_mem in = WRAP(array, sizeof array), out = BUFFER(4);
    array[0] = 1; // expect: host-ptr-unmapped
    ARGUMENTS(copy, in, out);
    LAUNCH(queue, copy, NO_EVENTS);
    DONE(in, out);
    MUST(clReleaseKernel(copy));
}

static void beside_a_map(void)
{
    char array[8] = "";
    cl_mem buffer = WRAP(array, sizeof array);
    FILL(queue, buffer, 0, 8, NO_EVENTS);
    char *data = MAP(buffer, READ, 0, 3);
    data[2] = 1;    // expect: map-read-only
    LOAD(array[3]); // expect: host-ptr-unmapped
    UNMAP(buffer, data);
    DONE(buffer);
}

static void freed_before_the_release(void)
{
    char *array = calloc(8, 1);
    cl_mem buffer = WRAP(array, 8);
    free(array); // expect: freed-in-use
    DONE(buffer);
}

static void shared_virtual_memory(void)
{
    char *block = clSVMAlloc(cl.context, CL_MEM_READ_WRITE, 8, 0);
    MUST(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_WRITE, block, 8, NO_EVENTS));
    block[7] = 1;
    MUST(clEnqueueSVMUnmap(queue, block, NO_EVENTS));
    LOAD(block[7]); // expect: svm-unmapped
    MUST(clEnqueueSVMMemFill(queue, block, "x", 1, 8, NO_EVENTS));
    clSVMFree(cl.context, block); // expect: freed-in-use
    clSVMFree(cl.context, block); // expect: over-release
    finish_all();
}

SCENES(last_byte_of_a_source, static_variables, updated_in_place, changed_by_a_library,
       formatted_text, freed_sources, row_of_a_box, target_in_other_hands, another_thread,
       store_that_the_device_misses, beside_a_map, freed_before_the_release, shared_virtual_memory)
