// Faults in the use of host memory: non-blocking transfers, USE_HOST_PTR and SVM.
#include <pthread.h>
#include <unistd.h>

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

static void pieces_of_wrapped_memory(void)
{
    char stale[8] = "", dirty[8] = "", result[8];
    cl_mem filled = WRAP(stale, 8), stored = WRAP(dirty, 8);
    FILL(queue, filled, 0, 8, NO_EVENTS);
    MUST(clFinish(queue));
    GET(filled, 4, 1, stale + 4);
    LOAD(stale[4]);
    LOAD(stale[3]); // expect: host-ptr-unmapped
    dirty[4] = 1;
    dirty[0] = 1; // expect: host-ptr-unmapped
    PUT(stored, 4, 1, dirty + 4);
    GET(stored, 0, 8, result);
    DONE(filled, stored);
}

static void between_the_rows_of_a_map(void)
{
    int rows[2][4] = {{0}};
    size_t pitch;
    cl_mem image = WRAP_IMAGE(rows, 4, 2);
    MUST(clEnqueueFillImage(queue, image, &(cl_uint4){{0}}, XY(0, 0), BOX(4, 2), NO_EVENTS));
    int *data = MAP_IMAGE(image, READ, XY(0, 0), BOX(2, 2), pitch);
    LOAD(data[1] + data[4]);
    LOAD(data[2]); // expect: host-ptr-unmapped
    UNMAP(image, data);
    DONE(image);
}

static void wrapped_variable_that_has_gone(void)
{
    cl_mem buffer;
    {
        char array[8] = "";
        buffer = WRAP(array, 8);
        MUST(clEnqueueMigrateMemObjects(queue, 1, &buffer, 0, NO_EVENTS)); // expect: freed-in-use
    }
    DONE(buffer);
}

static void buffer_over_svm(void)
{
    char *block = clSVMAlloc(cl.context, CL_MEM_READ_WRITE, 8, 0);
    DONE(WRAP(block, 8));
    block[0] = 1; // expect: svm-unmapped
    cl_mem buffer = WRAP(block, 8);
    FILL(queue, buffer, 0, 8, NO_EVENTS);
    MUST(clReleaseMemObject(buffer));
    clSVMFree(cl.context, block); // expect: freed-in-use
    finish_all();
}

static void migrations(void)
{
    cl_mem buffer = BUFFER(8);
    FILL(other, buffer, 0, 8, NO_EVENTS);
    MUST(clEnqueueMigrateMemObjects(queue, 1, &buffer, 0, NO_EVENTS)); // expect: command-race
    void *block = clSVMAlloc(cl.context, CL_MEM_READ_WRITE, 8, 0);
    MUST(clEnqueueSVMMigrateMem(queue, 1, (const void *[]){block}, NULL, 0, NO_EVENTS));
    clSVMFree(cl.context, block); // expect: freed-in-use
    DONE(buffer);
}

static void pattern_of_a_fill(void)
{
    char byte;
    cl_mem buffer = BUFFER(8);
    FETCH(queue, buffer, 1, &byte, NO_EVENTS);
    clEnqueueFillBuffer(queue, buffer, &byte, 1, 0, 8, NO_EVENTS); // expect: target-not-ready
    DONE(buffer);
}

static void more_of_the_library(void)
{
    char texts[9][4] = {""}, *block = calloc(4, 1);
    cl_mem buffer = BUFFER(4);
    FILE *const file = tmpfile();
    fputs("abc", file);
    rewind(file);
    FETCH(queue, buffer, 4, texts[0], NO_EVENTS);
    free(strdup(texts[0])); // expect: target-not-ready
    FETCH(queue, buffer, 4, texts[1], NO_EVENTS);
    free(strndup(texts[1], 1)); // expect: target-not-ready
    FETCH(queue, buffer, 4, texts[2], NO_EVENTS);
    LOAD(strchr(texts[2], 'a')); // expect: target-not-ready
    FETCH(queue, buffer, 4, texts[3], NO_EVENTS);
    LOAD(pwrite(fileno(file), texts[3], 1, 3)); // expect: target-not-ready
    SEND(queue, buffer, 4, texts[4], NO_EVENTS);
    LOAD(fgets(texts[4], 4, file)); // expect: source-in-use
    SEND(queue, buffer, 4, texts[5], NO_EVENTS);
    LOAD(pread(fileno(file), texts[5], 1, 0)); // expect: source-in-use
    SEND(queue, buffer, 4, texts[6], NO_EVENTS);
    LOAD(stpcpy(texts[6], "a")); // expect: source-in-use
    SEND(queue, buffer, 4, texts[7], NO_EVENTS);
    strncat(texts[7], "a", 2); // expect: source-in-use
    SEND(queue, buffer, 4, texts[8], NO_EVENTS);
    bzero(texts[8], 4); // expect: source-in-use
    SEND(queue, buffer, 4, block, NO_EVENTS);
    free(reallocarray(block, 9, 99)); // expect: freed-in-use
    fclose(file);
    DONE(buffer);
}

SCENES(last_byte_of_a_source, static_variables, updated_in_place, changed_by_a_library,
       formatted_text, freed_sources, row_of_a_box, target_in_other_hands, another_thread,
       store_that_the_device_misses, beside_a_map, freed_before_the_release, shared_virtual_memory,
       pieces_of_wrapped_memory, between_the_rows_of_a_map, wrapped_variable_that_has_gone,
       buffer_over_svm, migrations, pattern_of_a_fill, more_of_the_library)
