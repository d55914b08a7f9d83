// The layer by itself on PoCL: the errors that it owes a program, and what it does with launches
// that it cannot inspect. The programs in tests/ cover right use under the whole grader.
#include "simulate/tests/trial.h"

#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/footprint.h"
#include "base/protocol.h"
#include "base/suite.h"
#include "simulator/testing/rig.h"

enum { LARGE = (1 << 20) + 256, SIMULATED = 1, REAL = 2 };

static const char source[] =
    "#ifdef __FENCELINE_SIMULATOR__\n#define WHERE 1\n#else\n#define WHERE 2\n#endif\n"
    "kernel void where(global int *out) { out[get_global_id(0)] += WHERE; }\n"
    "kernel void overrun(global int *out) { out[get_global_id(0) + 1] = WHERE; }\n"
    "kernel void slow(global int *out) {\n"
    "    uint x = WHERE;\n"
    "    for (uint i = 0; i < 100000000; i++)\n"
    "        x = x * x - x * (x - 1);\n"
    "    *out = x;\n"
    "}\n"
    "kernel void say(global int *out) { printf(\"%d apples\\n\", *out + 3); }\n"
    "kernel void follow(global int *out, global ulong *link) { *out = *(global int *)*link; }\n"
    "kernel void size(global int *out) {\n"
    "    if (get_global_id(0) + get_global_id(1) == 0)\n"
    "        *out = get_local_size(0) * 1000 + get_local_size(1);\n"
    "}\n"
    "__attribute__((reqd_work_group_size(4, 1, 1)))\n"
    "kernel void every(global int *in, global int *out, int n, local int *room,\n"
    "                write_only image2d_t image, sampler_t how) { out[0] = in[0]; }\n";

static struct rig rig;
static struct channel report;
static struct example example;

static void set_descriptor(const char *variable, int fd)
{
    g_autofree char *number = g_strdup_printf("%d", fd);
    g_setenv(variable, number, TRUE);
}

static unsigned heard(const char *key, const char *text)
{
    rig_listen(&rig, &report);
    return rig_heard(&rig, key, text);
}

static cl_kernel kernel_named(const char *name)
{
    return example_kernel(&example, source, name, NULL);
}

static void loads(void)
{
    int ends[2];
    CU_ASSERT_FATAL(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0);
    rig = rig_start();
    report = (struct channel){ends[0], g_string_new("")};
    set_descriptor(REPORT_FD_VARIABLE, ends[1]);
    set_descriptor(DOOR_FD_VARIABLE, rig.door);
    g_setenv("OPENCL_LAYERS", "build/lib/libfenceline-simulate.so", TRUE);
    g_setenv("OCL_ICD_VENDORS", "pocl.icd", FALSE);
    example = example_open();
    CU_ASSERT_EQUAL(heard("from", "simulate"), 1);
    CU_ASSERT_EQUAL(result_of(&example, kernel_named("where")), SIMULATED);
}

static cl_int build_text(const char *text, const char *options, cl_program *program)
{
    *program = clCreateProgramWithSource(example.context, 1, &text, NULL, NULL);
    return clBuildProgram(*program, 0, NULL, options, NULL, NULL);
}

static void reports_bad_builds(void)
{
    cl_program program;
    cl_int error;
    char log[1000];
    CU_ASSERT_EQUAL(build_text("\nkernel void k(void) { oops; }", "", &program),
                    CL_BUILD_PROGRAM_FAILURE);
    MUST(clGetProgramBuildInfo(program, example.device, CL_PROGRAM_BUILD_LOG, sizeof log, log, 0));
    CU_ASSERT(strstr(log, ":2:") && strstr(log, "oops"));
    CU_ASSERT(!clCreateKernel(program, "k", &error) && error == CL_INVALID_PROGRAM_EXECUTABLE);
    CU_ASSERT_EQUAL(build_text(source, "-cl-fastest", &program), CL_INVALID_BUILD_OPTIONS);
    CU_ASSERT_EQUAL(
        build_text("int f(void); kernel void k(global int *x) { *x = f(); }", "", &program),
        CL_BUILD_PROGRAM_FAILURE);

    MUST(build_text(source, "", &program));
    CU_ASSERT(!clCreateKernel(program, "k", &error) && error == CL_INVALID_KERNEL_NAME);
    cl_kernel kernel = clCreateKernel(program, "where", NULL);
    CU_ASSERT_EQUAL(clBuildProgram(program, 0, NULL, "", NULL, NULL), CL_INVALID_OPERATION);
    MUST(clReleaseKernel(kernel));
    CU_ASSERT_EQUAL(clReleaseKernel(kernel), CL_INVALID_KERNEL);
}

static cl_mem image_with(cl_mem_flags flags)
{
    const cl_image_desc desc = {CL_MEM_OBJECT_IMAGE2D, .image_width = 2, .image_height = 2};
    return clCreateImage(example.context, flags, &(cl_image_format){CL_RGBA, CL_FLOAT}, &desc, NULL,
                         NULL);
}

static void refuses_bad_arguments(void)
{
    cl_kernel kernel = kernel_named("every");
    cl_mem buffer = counting_buffer(&example, 1);
    cl_mem image = image_with(CL_MEM_READ_ONLY);
    const void *const stranger = &example;
    const void *const nothing = NULL;
    const struct {
        size_t size;
        const void *value;
        cl_uint index;
        cl_int error;
    } calls[] = {
        {sizeof buffer, &buffer, 6, CL_INVALID_ARG_INDEX},
        {sizeof(cl_int), &buffer, 0, CL_INVALID_ARG_SIZE},
        {sizeof stranger, &stranger, 0, CL_INVALID_MEM_OBJECT},
        {sizeof image, &image, 0, CL_INVALID_MEM_OBJECT},
        {sizeof(size_t), &buffer, 2, CL_INVALID_ARG_SIZE},
        {sizeof(cl_int), NULL, 2, CL_INVALID_ARG_VALUE},
        {sizeof buffer, &buffer, 3, CL_INVALID_ARG_VALUE},
        {0, NULL, 3, CL_INVALID_ARG_SIZE},
        {sizeof buffer, &buffer, 4, CL_INVALID_MEM_OBJECT},
        {sizeof image, &image, 4, CL_INVALID_ARG_VALUE},
        {sizeof nothing, &nothing, 5, CL_INVALID_SAMPLER},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++)
        CU_ASSERT_EQUAL(clSetKernelArg(kernel, calls[i].index, calls[i].size, calls[i].value),
                        calls[i].error);
    CU_ASSERT_EQUAL(launch(example.queue, kernel, 4), CL_INVALID_KERNEL_ARGS);
}

static cl_int launch_2d(cl_kernel kernel, size_t width, size_t height, const size_t *local)
{
    return clEnqueueNDRangeKernel(example.queue, kernel, 2, NULL, (size_t[]){width, height}, local,
                                  0, NULL, NULL);
}

static void refuses_bad_launches(void)
{
    cl_kernel kernel = kernel_named("every");
    cl_mem buffer = counting_buffer(&example, 1);
    cl_mem image = image_with(CL_MEM_WRITE_ONLY);
    cl_sampler sampler = clCreateSampler(example.context, 0, CL_ADDRESS_NONE, CL_FILTER_NEAREST, 0);
    SET(kernel, 0, buffer);
    SET(kernel, 1, buffer);
    SET(kernel, 2, (cl_int){0});
    MUST(clSetKernelArg(kernel, 3, SIZE_MAX, NULL));
    SET(kernel, 4, image);
    SET(kernel, 5, sampler);
    CU_ASSERT_EQUAL(launch(example.queue, kernel, 4), CL_OUT_OF_RESOURCES);
    CU_ASSERT_EQUAL(launch(example.queue, kernel, 6), CL_INVALID_WORK_GROUP_SIZE);
    CU_ASSERT_EQUAL(launch_2d(kernel, 4, 2, (size_t[]){2, 2}), CL_INVALID_WORK_GROUP_SIZE);

    kernel = kernel_named("size");
    SET(kernel, 0, buffer);
    CU_ASSERT_EQUAL(launch_2d(kernel, 10, 1, (size_t[]){4, 1}), CL_INVALID_WORK_GROUP_SIZE);
    CU_ASSERT_EQUAL(launch_2d(kernel, 512, 512, (size_t[]){512, 512}), CL_INVALID_WORK_GROUP_SIZE);
    CU_ASSERT_EQUAL(launch_2d(kernel, LARGE, 1, (size_t[]){LARGE, 1}), CL_INVALID_WORK_ITEM_SIZE);
    CU_ASSERT_EQUAL(launch_2d(kernel, SIZE_MAX, 2, NULL), CL_INVALID_GLOBAL_WORK_SIZE);
    const size_t one = 1;
    CU_ASSERT_EQUAL(clEnqueueNDRangeKernel(example.queue, kernel, 0, NULL, &one, NULL, 0, 0, 0),
                    CL_INVALID_WORK_DIMENSION);
    CU_ASSERT_EQUAL(clEnqueueNDRangeKernel(example.queue, kernel, 1, NULL, &one, NULL, 1, 0, 0),
                    CL_INVALID_EVENT_WAIT_LIST);
    CU_ASSERT_EQUAL(launch(example.queue, kernel, 0), CL_SUCCESS);
    CU_ASSERT_EQUAL(int_at(example.queue, buffer, 0), 0);
}

static void chooses_local_sizes(void)
{
    static const cl_int cases[][3] = {
        {1024, 1, 256001}, {1000, 1, 250001}, {257, 6, 1006}, {48, 48, 48004}};
    cl_kernel kernel = kernel_named("size");
    cl_mem out = counting_buffer(&example, 1);
    SET(kernel, 0, out);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        MUST(launch_2d(kernel, cases[i][0], cases[i][1], NULL));
        CU_ASSERT_EQUAL(int_at(example.queue, out, 0), cases[i][2]);
    }
}

static void tells_footprints(void)
{
    cl_kernel kernel = kernel_named("every");
    cl_uint uses[2];
    for (cl_uint i = 0; i < G_N_ELEMENTS(uses); i++)
        MUST(clGetKernelArgInfo(kernel, i, KERNEL_ARG_FOOTPRINT, sizeof *uses, &uses[i], NULL));
    CU_ASSERT(uses[0] == FOOTPRINT_READS && uses[1] == FOOTPRINT_WRITES);
}

static void prints_on_the_programs_output(void)
{
    const int saved = dup(STDOUT_FILENO);
    const int caught = memfd_create("output", 0);
    fflush(stdout);
    dup2(caught, STDOUT_FILENO);
    result_of(&example, kernel_named("say"));
    dup2(saved, STDOUT_FILENO);
    char text[20] = "";
    CU_ASSERT(pread(caught, text, sizeof text - 1, 0) > 0);
    CU_ASSERT_STRING_EQUAL(text, "3 apples\n");
}

static void passes_on_a_failed_wait_list(void)
{
    cl_command_queue queue = clCreateCommandQueue(example.context, example.device, 0, NULL);
    cl_kernel kernel = kernel_named("where");
    cl_mem out = counting_buffer(&example, 1);
    SET(kernel, 0, out);
    cl_event doomed = clCreateUserEvent(example.context, NULL);
    cl_event event;
    MUST(clEnqueueTask(queue, kernel, 1, &doomed, &event));
    MUST(clSetUserEventStatus(doomed, CL_OUT_OF_RESOURCES));
    CU_ASSERT_EQUAL(clWaitForEvents(1, &event), CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
}

static cl_int gain_from_large_launch(const char *name, size_t index)
{
    cl_kernel kernel = kernel_named(name);
    cl_mem out = counting_buffer(&example, LARGE);
    SET(kernel, 0, out);
    MUST(launch(example.queue, kernel, LARGE));
    return int_at(example.queue, out, index) - (cl_int)index;
}

static void samples_large_launches(void)
{
    CU_ASSERT_EQUAL(gain_from_large_launch("where", 0), REAL);
    CU_ASSERT_EQUAL(heard("why", "only some work-groups"), 1);
    CU_ASSERT_EQUAL(gain_from_large_launch("overrun", 1), 0);
    CU_ASSERT_EQUAL(heard("why", "not run at all"), 1);

    g_setenv(LAB_VARIABLE, "1", TRUE);
    CU_ASSERT_EQUAL(gain_from_large_launch("where", LARGE - 1), SIMULATED);
    g_unsetenv(LAB_VARIABLE);
}

static void gives_up_on_a_long_launch(void)
{
    CU_ASSERT_EQUAL(result_of(&example, kernel_named("slow")), REAL);
    CU_ASSERT_EQUAL(heard("why", "million instructions"), 1);
    CU_ASSERT_PTR_NOT_NULL(rig_ask(&rig, json_pack("{ss}", "ask", "sync")));
    CU_ASSERT_EQUAL(heard("code", "hang"), 0);
}

static void runs_pointer_chasing_on_the_driver(void)
{
    cl_ulong *const link =
        clSVMAlloc(example.context, CL_MEM_SVM_FINE_GRAIN_BUFFER, 2 * sizeof *link, 0);
    link[0] = (uintptr_t)&link[1];
    link[1] = 77;
    cl_kernel kernel = kernel_named("follow");
    MUST(clSetKernelArgSVMPointer(kernel, 1, link));
    CU_ASSERT_EQUAL(result_of(&example, kernel), 77);
    CU_ASSERT_EQUAL(heard("kernel", "follow"), 1);
}

static void lets_the_driver_build_what_oclgrind_cannot(void)
{
    static const char exotic[] = "#ifdef __FENCELINE_SIMULATOR__\n"
                                 "#error this extension is not supported\n"
                                 "#endif\n"
                                 "kernel void exotic(global int *out) { *out = 5; }";
    CU_ASSERT_EQUAL(result_of(&example, example_kernel(&example, exotic, "exotic", NULL)), 5);
    CU_ASSERT_EQUAL(heard("why", "only the driver"), 1);

    // The two compilers may see different kernels, as they offer different extensions.
    static const char partial[] = "#ifdef __FENCELINE_SIMULATOR__\n"
                                  "int f(void); kernel void odd(global int *x) { *x = f(); }\n"
                                  "#endif\n"
                                  "kernel void plain(global int *out) { *out = 6; }";
    CU_ASSERT_EQUAL(result_of(&example, example_kernel(&example, partial, "plain", NULL)), 6);

    cl_program program;
    g_setenv(LAB_VARIABLE, "1", TRUE);
    CU_ASSERT_EQUAL(build_text(exotic, "", &program), CL_BUILD_PROGRAM_FAILURE);
    g_unsetenv(LAB_VARIABLE);
}

static cl_program link_texts(const char *first, const char *second, cl_int *error)
{
    const char *texts[] = {first, second};
    cl_program units[G_N_ELEMENTS(texts)];
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        units[i] = clCreateProgramWithSource(example.context, 1, &texts[i], NULL, NULL);
        MUST(clCompileProgram(units[i], 0, NULL, "", 0, NULL, NULL, NULL, NULL));
    }
    return clLinkProgram(example.context, 0, NULL, "", 2, units, NULL, NULL, error);
}

static void links_on_the_driver_what_cannot_be_joined(void)
{
    static const char user[] = "extern constant int far;\n"
                               "static int own(void) { return 1; }\n"
                               "kernel void linked(global int *out) { *out = far + own(); }";
    cl_int error;
    cl_program program = link_texts(user, "constant int far = 10;", &error);
    CU_ASSERT_EQUAL(result_of(&example, clCreateKernel(program, "linked", NULL)), 11);
    CU_ASSERT_EQUAL(heard("kernel", "linked"), 0);

    program = link_texts(user, "constant int far = 20; static int own(void) { return 0; }", &error);
    CU_ASSERT_EQUAL(result_of(&example, clCreateKernel(program, "linked", NULL)), 21);
    CU_ASSERT_EQUAL(heard("kernel", "linked"), 1);

    program = link_texts("int f(void); kernel void k(global int *x) { *x = f(); }", "int g(void);",
                         &error);
    CU_ASSERT(program && error == CL_LINK_PROGRAM_FAILURE);
}

static void fails_cleanly_without_the_simulator(void)
{
    cl_kernel kernel = kernel_named("where");
    cl_mem out = counting_buffer(&example, 1);
    SET(kernel, 0, out);
    CU_ASSERT(rig_finish(&rig));
    cl_event event;
    cl_int status;
    MUST(clEnqueueTask(example.queue, kernel, 0, NULL, &event));
    MUST(clFinish(example.queue));
    MUST(clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    CU_ASSERT_EQUAL(status, CL_OUT_OF_RESOURCES);
    CU_ASSERT_EQUAL(launch(example.queue, kernel, 1), CL_OUT_OF_RESOURCES);
    cl_program program;
    CU_ASSERT_EQUAL(build_text(source, "", &program), CL_OUT_OF_RESOURCES);
    CU_ASSERT_EQUAL(heard("type", "trouble"), 1);
}

TEST_SUITE("simulate layer", TEST(loads), TEST(reports_bad_builds), TEST(refuses_bad_arguments),
           TEST(refuses_bad_launches), TEST(chooses_local_sizes), TEST(tells_footprints),
           TEST(prints_on_the_programs_output), TEST(passes_on_a_failed_wait_list),
           TEST(samples_large_launches), TEST(gives_up_on_a_long_launch),
           TEST(runs_pointer_chasing_on_the_driver),
           TEST(lets_the_driver_build_what_oclgrind_cannot),
           TEST(links_on_the_driver_what_cannot_be_joined),
           TEST(fails_cleanly_without_the_simulator))
