// Poses, runs, checks and times; see rig.h.
#include "rig.h"

#include <string.h>
#include <time.h>

#include "cl_names.h"
#include "core/files.h"
#include "core/kit.h"
#include "grade/compare.h"
#include "opencl_setup.h"
#include "poison.h"
#include "run/devices.h"

enum { COPY_GROUP = 256, COPY_ITEM_BYTES = sizeof(cl_float4) };

#define MUST(call) must(call, #call)

static void must(cl_int error, const char *what)
{
    if (error == CL_SUCCESS)
        return;
    fprintf(stderr, "error: %s gave %s\n", what, cl_error_name(error));
    exit(EXIT_FAILURE);
}

static void stop_on(const GError *error)
{
    if (!error)
        return;
    fprintf(stderr, "error: %s\n", error->message);
    exit(EXIT_FAILURE);
}

cl_int lab_build(const struct lab *lab, const char *options, cl_program *program)
{
    return build_source(lab->context, lab->device, lab->source, options, program);
}

cl_int lab_failed(cl_int error, int line)
{
    fprintf(stderr, "error: line %d of host.c gave %s\n", line, cl_error_name(error));
    exit(EXIT_FAILURE);
}

static char *kernels_in(const char *folder)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = kit_path("%s/kernel.cl", folder);
    char *const text = file_read_text(path, &error);
    stop_on(error);
    return text;
}

static cl_kernel build_copy(const struct lab *lab)
{
    g_autofree char *source = kernels_in("kernels/baseline");
    cl_program program;
    MUST(build_source(lab->context, lab->device, source, "-DSTEPS=1", &program));
    cl_int error;
    cl_kernel copy = clCreateKernel(program, "copy", &error);
    must(error, "clCreateKernel");
    clReleaseProgram(program);
    return copy;
}

struct rig rig_open(const char *lab_name, const char *device)
{
    g_autoptr(GError) error = NULL;
    const struct device *const chosen = devices_choose(device, &error);
    stop_on(error);
    cl_device_id devices[MOST_DEVICES];
    must(chosen->index < all_devices(devices) ? CL_SUCCESS : CL_DEVICE_NOT_FOUND, chosen->name);
    g_autofree char *folder = g_strdup_printf("solutions/%s/summit", lab_name);
    struct rig rig = {.lab = {.device = devices[chosen->index],
                              .device_name = chosen->name,
                              .source = kernels_in(folder)},
                      .on_cpu = device_is_cpu(chosen),
                      .judge = judge_new(&error)};
    stop_on(error);
    MUST(open_queue(rig.lab.device, &rig.lab.context, &rig.lab.queue));
    rig.copy = build_copy(&rig.lab);
    return rig;
}

static void poison(const struct rig *rig, cl_mem buffer, size_t bytes)
{
    const cl_uint word = POISON_WORD;
    MUST(clEnqueueFillBuffer(rig->lab.queue, buffer, &word, sizeof word, 0, bytes, 0, NULL, NULL));
}

// It holds `given`, or else poison.
static cl_mem new_buffer(const struct rig *rig, size_t bytes, const void *given)
{
    cl_int error;
    cl_mem buffer = clCreateBuffer(rig->lab.context, CL_MEM_READ_WRITE, bytes, NULL, &error);
    must(error, "clCreateBuffer");
    if (given)
        MUST(clEnqueueWriteBuffer(rig->lab.queue, buffer, CL_TRUE, 0, bytes, given, 0, NULL, NULL));
    else
        poison(rig, buffer, bytes);
    return buffer;
}

static size_t copy_items(const struct rig *rig)
{
    return rig->bytes / 2 / COPY_ITEM_BYTES / COPY_GROUP * COPY_GROUP;
}

static json_t *parameters_of(const char *sizes)
{
    json_t *const parameters = json_object();
    g_auto(GStrv) words = g_strsplit_set(sizes, " =", -1);
    for (char **word = words; *word; word += 2)
        json_object_set_new(parameters, word[0], json_real(g_ascii_strtod(word[1], NULL)));
    return parameters;
}

void rig_pose(struct rig *rig, const char *sizes)
{
    static struct lab_case one = {.name = (char *)"bench"}; // the judge keeps its address
    json_decref(one.parameters);
    one.parameters = parameters_of(sizes);
    g_autoptr(GError) error = NULL;
    problem_pose(rig->judge, &(struct oracle){.pose = pose}, &one, g_random_int(), 0, &error);
    stop_on(error);

    struct handoff *const handoff = rig->judge->handoff;
    rig->bytes = 0;
    for (unsigned i = 0; i < handoff->array_count; i++) {
        const struct handoff_array *const array = &handoff->arrays[i];
        rig->buffers[i] = new_buffer(rig, array->bytes, rig->judge->arrays[i].given);
        memcpy(handoff->problem + array->field, &rig->buffers[i], sizeof(cl_mem));
        rig->bytes += array->bytes;
    }
    rig->copy_from = new_buffer(rig, copy_items(rig) * COPY_ITEM_BYTES, NULL);
    rig->copy_to = new_buffer(rig, copy_items(rig) * COPY_ITEM_BYTES, NULL);
    MUST(clSetKernelArg(rig->copy, 0, sizeof rig->copy_from, &rig->copy_from));
    MUST(clSetKernelArg(rig->copy, 1, sizeof rig->copy_to, &rig->copy_to));
    MUST(clFinish(rig->lab.queue));
}

void rig_clear(struct rig *rig)
{
    for (unsigned i = 0; i < rig->judge->handoff->array_count; i++)
        clReleaseMemObject(rig->buffers[i]);
    clReleaseMemObject(rig->copy_from);
    clReleaseMemObject(rig->copy_to);
}

cl_int run_solution(const struct rig *rig)
{
    return run(&rig->lab, judge_problem(rig->judge));
}

cl_int run_copy(const struct rig *rig)
{
    const size_t global = copy_items(rig), local = COPY_GROUP;
    return clEnqueueNDRangeKernel(rig->lab.queue, rig->copy, 1, NULL, &global, &local, 0, NULL,
                                  NULL);
}

bool rig_is_right(const struct rig *rig, contender *one)
{
    const struct handoff *const handoff = rig->judge->handoff;
    for (unsigned i = 0; i < handoff->array_count; i++)
        if (handoff->arrays[i].is_output)
            poison(rig, rig->buffers[i], handoff->arrays[i].bytes);
    MUST(one(rig));
    for (unsigned i = 0; i < handoff->array_count; i++)
        if (handoff->arrays[i].is_output)
            MUST(clEnqueueReadBuffer(rig->lab.queue, rig->buffers[i], CL_TRUE, 0,
                                     handoff->arrays[i].bytes, rig->judge->arrays[i].actual, 0,
                                     NULL, NULL));
    return first_wrong_array(rig->judge) == NULL;
}

double rig_seconds(const struct rig *rig, contender *one)
{
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    MUST(one(rig));
    MUST(clFinish(rig->lab.queue));
    clock_gettime(CLOCK_MONOTONIC, &end);
    return (double)(end.tv_sec - start.tv_sec) + 1e-9 * (double)(end.tv_nsec - start.tv_nsec);
}
