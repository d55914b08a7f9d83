// Unusual uses of host memory that the specification allows.
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

#include "scene.h"

static sem_t called;

static void sources(void)
{
    char bytes[4] = "abc", result[4];
    cl_mem copy = example_buffer(&cl, CL_MEM_READ_WRITE, 4, bytes), buffer = BUFFER(4);
    bytes[0] = 'x';
    PUT(buffer, 0, 4, bytes);
    bytes[0] = 'y';
    SEND(queue, buffer, 4, bytes, NO_EVENTS);
    SEND(other, copy, 4, bytes, NO_EVENTS);
    CHECK(bytes[0] == 'y');
    FETCH(queue, buffer, 4, result, NO_EVENTS);
    SEND(queue, buffer, 4, result, NO_EVENTS); // the queue puts it after the read
    DONE(copy, buffer);
    CHECK(strcmp(result, "ybc") == 0);
}

static void CL_CALLBACK use_result(cl_event event, cl_int status, void *result)
{
    MUST(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    CHECK(*(char *)result == 7);
    sem_post(&called);
}

static void callback_of_a_later_command(void)
{
    char result;
    cl_event marker;
    cl_mem buffer = BUFFER(1);
    FILL(queue, buffer, 0, 1, NO_EVENTS);
    FETCH(queue, buffer, 1, &result, NO_EVENTS);
    MUST(clEnqueueMarkerWithWaitList(queue, GIVES(marker)));
    MUST(clSetEventCallback(marker, CL_COMPLETE, use_result, &result));
    MUST(clReleaseEvent(marker));
    MUST(clFlush(queue));
    sem_wait(&called);
    CHECK(result == 7);
    DONE(buffer);
}

static void *round_trips(void *unused)
{
    cl_mem buffer = BUFFER(4);
    for (int i = 0; i < 200; i++) {
        int result;
        cl_event fetched;
        int *data = MAP(buffer, WRITE_INVALIDATE_REGION, 0, 4);
        *data = i;
        UNMAP(buffer, data);
        FETCH(queue, buffer, 4, &result, GIVES(fetched));
        MUST(clWaitForEvents(1, &fetched));
        MUST(clReleaseEvent(fetched));
        CHECK(result == i);
    }
    MUST(clReleaseMemObject(buffer));
    return unused;
}

static void threads_share_a_queue(void)
{
    pthread_t threads[3];
    for (int i = 0; i < 3; i++)
        pthread_create(&threads[i], NULL, round_trips, NULL);
    for (int i = 0; i < 3; i++)
        pthread_join(threads[i], NULL);
}

static void wrapped_memory(void)
{
    char array[8] = "", result;
    cl_mem buffer = WRAP(array, 8), copy = BUFFER(8);
    array[3] = 5;
    PUT(buffer, 3, 1, array + 3);
    MUST(clEnqueueCopyBuffer(queue, buffer, copy, 0, 0, 8, NO_EVENTS));
    FILL(queue, buffer, 0, 8, NO_EVENTS);
    MUST(clFinish(queue));
    GET(buffer, 2, 4, array + 2);
    GET(copy, 3, 1, &result);
    CHECK(array[2] == 7 && array[5] == 7 && result == 5);
    void *low = MAP(buffer, WRITE, 0, 3), *high = MAP(buffer, WRITE, 3, 5);
    memset(array, 1, 8); // across two maps
    UNMAP(buffer, low);
    UNMAP(buffer, high);
    DONE(buffer, copy);
    array[0] = 2;
    cl_mem old = WRAP(array, 8);
    buffer = WRAP(array, 8); // as an assignment to a C++ wrapper does
    DONE(old);
    GET(buffer, 0, 1, &result);
    CHECK(result == 2);
    DONE(buffer);
}

static void CL_CALLBACK free_array(cl_mem buffer, void *array)
{
    (void)buffer;
    free(array);
    sem_post(&called);
}

static void freed_by_the_destructor(void)
{
    char *array = calloc(8, 1);
    cl_mem buffer = WRAP(array, 8);
    MUST(clSetMemObjectDestructorCallback(buffer, free_array, array));
    FILL(queue, buffer, 0, 8, NO_EVENTS);
    MUST(clReleaseMemObject(buffer));
    MUST(clFinish(queue));
    sem_wait(&called);
}

static void shared_virtual_memory(void)
{
    char result[4];
    char *coarse = clSVMAlloc(cl.context, CL_MEM_READ_WRITE, 8, 0), *half = coarse + 4;
    MUST(clEnqueueSVMMemcpy(queue, CL_FALSE, half, "abc", 4, NO_EVENTS));
    MUST(clEnqueueSVMMemcpy(queue, CL_TRUE, result, half, 4, NO_EVENTS));
    MUST(clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, half, 4, NO_EVENTS));
    CHECK(strcmp(result, half) == 0);
    MUST(clEnqueueSVMUnmap(queue, half, NO_EVENTS));
    MUST(clEnqueueSVMFree(queue, 1, (void *[]){coarse}, NULL, NULL, NO_EVENTS));
    char *fine = clSVMAlloc(cl.context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, 8, 0);
    if (fine)
        fine[7] = 1;
    finish_all();
    clSVMFree(cl.context, fine);
}

static void pieces_of_wrapped_memory(void)
{
    char array[8] = "", result[8];
    cl_mem buffer = WRAP(array, 8);
    array[0] = array[7] = 1;
    PUT(buffer, 0, 1, array);
    PUT(buffer, 7, 1, array + 7);
    GET(buffer, 0, 8, result);
    FILL(queue, buffer, 1, 1, NO_EVENTS);
    FILL(queue, buffer, 6, 1, NO_EVENTS);
    MUST(clFinish(queue));
    CHECK(array[3] == 0 && result[7] == 1);
    array[3] = 1; // which the map gives up
    void *data = MAP(buffer, WRITE_INVALIDATE_REGION, 0, 8);
    memset(data, 0, 8);
    UNMAP(buffer, data);
    GET(buffer, 0, 8, result);
    DONE(buffer);
}

static void maps_of_a_wrapped_image(void)
{
    int rows[2][4] = {{0}}, result[4];
    size_t pitch;
    cl_mem image = WRAP_IMAGE(rows, 2, 2);
    int *left = MAP_IMAGE(image, WRITE, XY(0, 0), BOX(1, 2), pitch);
    int *right = MAP_IMAGE(image, WRITE, XY(1, 0), BOX(1, 2), pitch);
    memset(rows[1], 1, 2 * sizeof(int)); // across two maps
    UNMAP(image, left);
    UNMAP(image, right);
    int *all = MAP_IMAGE(image, WRITE, XY(0, 0), BOX(2, 2), pitch);
    memset(all, 2, pitch); // with the padding
    UNMAP(image, all);
    MUST(clEnqueueReadImage(queue, image, CL_TRUE, XY(0, 0), BOX(2, 2), 0, 0, result, NO_EVENTS));
    DONE(image);
}

static void CL_CALLBACK free_block(cl_mem buffer, void *block)
{
    (void)buffer;
    clSVMFree(cl.context, block);
    sem_post(&called);
}

static void buffer_over_svm(void)
{
    char *block = clSVMAlloc(cl.context, CL_MEM_READ_WRITE, 8, 0);
    cl_mem buffer = WRAP(block, 8);
    MUST(clSetMemObjectDestructorCallback(buffer, free_block, block));
    char *data = MAP(buffer, WRITE, 0, 8);
    *data = 1;
    UNMAP(buffer, data);
    MUST(clReleaseMemObject(buffer));
    MUST(clFlush(queue));
    sem_wait(&called);
    finish_all();
}

static void migrations(void)
{
    char result;
    cl_mem buffer = BUFFER(1);
    MUST(clEnqueueMigrateMemObjects(queue, 1, &buffer, CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED,
                                    NO_EVENTS));
    FILL(queue, buffer, 0, 1, NO_EVENTS);
    MUST(clFinish(queue));
    MUST(clEnqueueMigrateMemObjects(other, 1, &buffer, 0, NO_EVENTS));
    GET(buffer, 0, 1, &result);
    DONE(buffer);
}

static void child_with_its_own_copy(void)
{
    char *source = calloc(8, 1);
    cl_mem buffer = BUFFER(8);
    SEND(queue, buffer, 8, source, NO_EVENTS);
    const pid_t child = fork();
    if (child == 0) {
        *source = 1;
        _exit(0);
    }
    CHECK(waitpid(child, NULL, 0) == child);
    DONE(buffer);
    free(source);
}

static void text_that_fills_a_map(void)
{
    cl_mem buffer = BUFFER(4);
    char *text = MAP(buffer, WRITE_INVALIDATE_REGION, 0, 4);
    CHECK(stpcpy(text, "a") == text + 1 && strncat(text, "bcd", 2) && !strchr(text, 'd'));
    text[3] = 'd';
    char *copy = reallocarray(strndup(text, 4), 2, 8);
    CHECK(strcmp(copy, "abcd") == 0);
    free(copy);
    UNMAP(buffer, text);
    DONE(buffer);
}

static void prepare(void)
{
    sem_init(&called, 0, 0);
}

// The compiler hands these to the hooks, which must carry them out.
static void host_atomics(void)
{
    atomic_int count = 0;
    int expected = 9;
    count += 3;
    count |= 8;
    count ^= 2;
    CHECK(atomic_compare_exchange_strong(&count, &expected, 20));
    atomic_thread_fence(memory_order_acquire);
    CHECK(atomic_exchange(&count, 1) == 20 && --count == 0);
}

static void look_for_a_device_that_is_not_there(void)
{
    cl_context context = clCreateContextFromType(NULL, CL_DEVICE_TYPE_CUSTOM, NULL, NULL, NULL);
    CHECK(!context);
}

SCENES(host_atomics, look_for_a_device_that_is_not_there, prepare, sources,
       callback_of_a_later_command, wrapped_memory, freed_by_the_destructor, shared_virtual_memory,
       pieces_of_wrapped_memory, maps_of_a_wrapped_image, buffer_over_svm, migrations,
       child_with_its_own_copy, text_that_fills_a_map, threads_share_a_queue)
