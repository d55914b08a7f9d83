// The host's side of supplied pipes: objects, queries, arguments and programs.
#include <stdlib.h>
#include <string.h>

#include "base/suite.h"
#include "opencl_setup.h"
#include "pipes/testing/rig.h"

#define INFO(type, function, ...)                                                                  \
    (*(type *)asked(function(__VA_ARGS__, sizeof(type), answer, NULL)))
#define TEXT(function, ...) ((char *)asked(function(__VA_ARGS__, sizeof answer, answer, NULL)))

static _Alignas(cl_ulong) char answer[8192];

static void *asked(cl_int error)
{
    CU_ASSERT_EQUAL(error, CL_SUCCESS);
    return answer;
}

static char *spellings_source(void)
{
    return read_source("grader/pipes/testing/spellings.cl");
}

static cl_program spellings(void)
{
    static cl_program program;
    g_autofree char *source = spellings_source();
    return program ? program : (program = rig_program(source));
}

static void device_says_it_has_pipes(void)
{
    cl_device_id device = rig()->device;
    CU_ASSERT_EQUAL(INFO(cl_bool, clGetDeviceInfo, device, CL_DEVICE_PIPE_SUPPORT), CL_TRUE);
    CU_ASSERT_EQUAL(INFO(cl_uint, clGetDeviceInfo, device, CL_DEVICE_MAX_PIPE_ARGS), 16);
    CU_ASSERT_EQUAL(INFO(cl_uint, clGetDeviceInfo, device, CL_DEVICE_PIPE_MAX_PACKET_SIZE), 1024);
    CU_ASSERT_EQUAL(INFO(cl_uint, clGetDeviceInfo, device, CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS),
                    1);
    size_t bytes;
    MUST(clGetDeviceInfo(device, CL_DEVICE_OPENCL_C_FEATURES, sizeof answer, answer, &bytes));
    CU_ASSERT_PTR_NOT_NULL(memmem(answer, bytes, "__opencl_c_pipes", sizeof "__opencl_c_pipes"));
}

static cl_int creation_error(cl_mem_flags flags, cl_uint bytes, cl_uint packets,
                             const cl_pipe_properties *properties)
{
    cl_int error;
    CU_ASSERT_PTR_NULL(clCreatePipe(rig()->context, flags, bytes, packets, properties, &error));
    return error;
}

static void bad_pipes_are_refused(void)
{
    CU_ASSERT_EQUAL(creation_error(CL_MEM_READ_ONLY, 4, 4, NULL), CL_INVALID_VALUE);
    CU_ASSERT_EQUAL(creation_error(0, 4, 4, &(cl_pipe_properties){0}), CL_INVALID_VALUE);
    CU_ASSERT_EQUAL(creation_error(0, 0, 4, NULL), CL_INVALID_PIPE_SIZE);
    CU_ASSERT_EQUAL(creation_error(0, 4, 0, NULL), CL_INVALID_PIPE_SIZE);
    CU_ASSERT_EQUAL(creation_error(0, 1025, 4, NULL), CL_INVALID_PIPE_SIZE);
    CU_ASSERT_EQUAL(creation_error(0, 4, CL_UINT_MAX, NULL), CL_MEM_OBJECT_ALLOCATION_FAILURE);
    CU_ASSERT_EQUAL(creation_error(0, 1024, 1 << 30, NULL), CL_MEM_OBJECT_ALLOCATION_FAILURE);
    cl_int error;
    CU_ASSERT_PTR_NULL(clCreatePipe(NULL, 0, 4, 4, NULL, &error));
    CU_ASSERT_EQUAL(error, CL_INVALID_CONTEXT);
}

static void a_pipe_describes_itself(void)
{
    cl_mem pipe = rig_pipe(12, 7);
    CU_ASSERT_EQUAL(INFO(cl_uint, clGetPipeInfo, pipe, CL_PIPE_PACKET_SIZE), 12);
    CU_ASSERT_EQUAL(INFO(cl_uint, clGetPipeInfo, pipe, CL_PIPE_MAX_PACKETS), 7);
    CU_ASSERT_EQUAL(INFO(cl_uint, clGetMemObjectInfo, pipe, CL_MEM_TYPE), CL_MEM_OBJECT_PIPE);
    CU_ASSERT_EQUAL(INFO(cl_mem_flags, clGetMemObjectInfo, pipe, CL_MEM_FLAGS),
                    CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS);
    CU_ASSERT_EQUAL(INFO(cl_context, clGetMemObjectInfo, pipe, CL_MEM_CONTEXT), rig()->context);
    size_t bytes = 1;
    CU_ASSERT_EQUAL(clGetPipeInfo(pipe, CL_PIPE_PROPERTIES, 0, NULL, &bytes), CL_SUCCESS);
    CU_ASSERT_EQUAL(bytes, 0);
    CU_ASSERT_EQUAL(clGetPipeInfo(pipe, CL_PIPE_MAX_PACKETS, 1, answer, NULL), CL_INVALID_VALUE);
    CU_ASSERT_EQUAL(clGetPipeInfo(pipe, CL_MEM_TYPE, 0, NULL, NULL), CL_INVALID_VALUE);
    MUST(clReleaseMemObject(pipe));
}

static void pipes_and_buffers_are_kept_apart(void)
{
    MUST(clReleaseMemObject(rig_pipe(4, 4))); // the buffer may well get this one's handle
    cl_mem buffer = example_buffer(rig(), 0, 16, NULL), pipe = rig_pipe(4, 4);
    cl_command_queue queue = rig()->queue;
    cl_kernel get = rig_kernel(spellings(), "get"), put = rig_kernel(spellings(), "put");
    cl_int mapping;
    clEnqueueMapBuffer(queue, pipe, CL_TRUE, CL_MAP_READ, 0, 4, 0, NULL, NULL, &mapping);
    const cl_int errors[] = {
        mapping,
        clGetPipeInfo(buffer, CL_PIPE_MAX_PACKETS, 0, NULL, NULL),
        clEnqueueReadBuffer(queue, pipe, CL_TRUE, 0, 4, answer, 0, NULL, NULL),
        clEnqueueWriteBuffer(queue, pipe, CL_TRUE, 0, 4, answer, 0, NULL, NULL),
        clEnqueueCopyBuffer(queue, pipe, buffer, 0, 0, 4, 0, NULL, NULL),
        clEnqueueFillBuffer(queue, pipe, answer, 4, 0, 4, 0, NULL, NULL),
        clSetKernelArg(get, 0, sizeof buffer, &buffer),
        clSetKernelArg(put, 0, sizeof buffer, &buffer),
        clSetKernelArg(get, 0, sizeof buffer, NULL),
        clSetKernelArg(get, 1, sizeof pipe, &pipe),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(errors); i++)
        CU_ASSERT_EQUAL(errors[i], CL_INVALID_MEM_OBJECT);
}

static void check_pipe_parameter(const char *name, cl_kernel_arg_access_qualifier access)
{
    cl_kernel kernel = rig_kernel(spellings(), name);
    CU_ASSERT_EQUAL(INFO(cl_bitfield, clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_TYPE_QUALIFIER),
                    CL_KERNEL_ARG_TYPE_PIPE);
    CU_ASSERT_EQUAL(INFO(cl_uint, clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_ACCESS_QUALIFIER),
                    access);
    CU_ASSERT_STRING_EQUAL(TEXT(clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_TYPE_NAME), "int");
    CU_ASSERT_STRING_EQUAL(TEXT(clGetKernelArgInfo, kernel, 0, CL_KERNEL_ARG_NAME), "p");
}

static void parameters_are_pipes(void)
{
    check_pipe_parameter("get", CL_KERNEL_ARG_ACCESS_READ_ONLY);
    check_pipe_parameter("put", CL_KERNEL_ARG_ACCESS_WRITE_ONLY);
    cl_kernel get = rig_kernel(spellings(), "get");
    CU_ASSERT_STRING_EQUAL(TEXT(clGetKernelArgInfo, get, 1, CL_KERNEL_ARG_TYPE_NAME), "int*");
}

static void a_program_keeps_its_source_and_options(void)
{
    g_autofree char *source = spellings_source();
    CU_ASSERT_STRING_EQUAL(TEXT(clGetProgramInfo, spellings(), CL_PROGRAM_SOURCE), source);
    CU_ASSERT_STRING_EQUAL(
        TEXT(clGetProgramBuildInfo, spellings(), rig()->device, CL_PROGRAM_BUILD_OPTIONS),
        PIPE_OPTIONS);
}

static void every_spelling_works(void)
{
    const cl_int expected[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 1, sizeof "pipe int p"};
    cl_mem pipe = rig_pipe(sizeof(cl_int), 9);
    cl_mem out = example_buffer(rig(), 0, sizeof expected, NULL);
    RIG_LAUNCH(rig_kernel(spellings(), "put"), 1, 1, pipe);
    RIG_LAUNCH(rig_kernel(spellings(), "get"), 1, 1, pipe, out);
    rig_read(out, sizeof expected, answer);
    CU_ASSERT_EQUAL(memcmp(answer, expected, sizeof expected), 0);
}

// Whether the source, given in two pieces, builds. The log is left in `answer`.
static bool builds(const char *source, const char *options)
{
    const size_t lengths[] = {strlen(source) / 2, 0};
    cl_program program = clCreateProgramWithSource(
        rig()->context, 2, (const char *[]){source, source + lengths[0]}, lengths, NULL);
    const cl_int error = clBuildProgram(program, 0, NULL, options, NULL, NULL);
    (void)TEXT(clGetProgramBuildInfo, program, rig()->device, CL_PROGRAM_BUILD_LOG);
    MUST(clReleaseProgram(program));
    return error == CL_SUCCESS;
}

static bool log_has(unsigned line, const char *words)
{
    g_autofree char *pattern = g_strdup_printf("input\\.cl:%u:.*%s", line, words);
    const bool found = g_regex_match_simple(pattern, answer, 0, 0);
    if (!found)
        printf("\nno \"%s\" on line %u in:\n%s", words, line, answer);
    return found;
}

static void errors_are_clear_and_keep_their_lines(void)
{
    CU_ASSERT_FALSE(builds("\xef\xbb\xbf// one\r\n"
                           "void a(write_only\r\npipe\r\nint p) { misspelt; }\r\n"
                           "void b(read_only pipe int p, int x) { write_pipe(p, &x); }\n"
                           "void c(write_only pipe int p) { reserve_read_pipe(p, 1); }\n"
                           "void d(pipe int p, float x) { read_pipe(p, &x); }\n",
                           PIPE_OPTIONS));
    CU_ASSERT(log_has(4, "misspelt"));
    CU_ASSERT(log_has(5, "needs a write_only pipe"));
    CU_ASSERT(log_has(6, "needs a read_only pipe"));
    CU_ASSERT(log_has(7, "packet type"));
    CU_ASSERT_FALSE(builds("void a(read_write pipe int p) {}\n"
                           "void b(void) { pipe int p; }\n"
                           "void c(pipe int p) { sub_group_reserve_read_pipe(p, 1); }\n"
                           "void d(pipe int p, int x) { read_pipe(p, 0, &x); }\n",
                           "-cl-std=CL3.0"));
    CU_ASSERT(log_has(1, "both ends"));
    CU_ASSERT(log_has(2, "must be a function's parameter"));
    CU_ASSERT(log_has(3, "no sub-group functions"));
    CU_ASSERT(log_has(4, "read_pipe takes"));
    CU_ASSERT_FALSE(builds("\nkernel void a(read_only pipe int p) {}", NULL));
    CU_ASSERT(log_has(2, "-cl-std=CL2.0"));
}

static void older_programs_may_use_the_names(void)
{
    CU_ASSERT(builds("typedef int pipe;\n"
                     "int read_pipe(pipe p, int a, int b, int c) { return p + a + b + c; }\n"
                     "kernel void k(global pipe *out) { *out = read_pipe(1, 2, 3, 4); }",
                     "-cl-std=CL1.2"));
}

static cl_program unbuilt(const char *source)
{
    return clCreateProgramWithSource(rig()->context, 1, &source, NULL, NULL);
}

static void parts_compile_and_link(void)
{
    cl_program header = unbuilt("int put(write_only pipe int p, int value);");
    cl_program parts[] = {
        unbuilt("#include \"put.h\"\n"
                "int put(write_only pipe int p, int value) { return write_pipe(p, &value); }"),
        unbuilt("#include \"put.h\"\n"
                "kernel void k(write_only pipe int p, global int *out)\n"
                "{ out[0] = put(p, 1); out[1] = put(p, 2); }")};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        MUST(clCompileProgram(parts[i], 0, NULL, PIPE_OPTIONS, 1, &header,
                              (const char *[]){"put.h"}, NULL, NULL));
    cl_program whole = clLinkProgram(rig()->context, 0, NULL, NULL, 2, parts, NULL, NULL, NULL);
    cl_int results[2];
    cl_mem out = example_buffer(rig(), 0, sizeof results, NULL);
    RIG_LAUNCH(rig_kernel(whole, "k"), 1, 1, rig_pipe(sizeof(cl_int), 1), out);
    rig_read(out, sizeof results, results);
    CU_ASSERT(results[0] == 0 && results[1] < 0);
}

TEST_SUITE("pipes: host", TEST(device_says_it_has_pipes), TEST(bad_pipes_are_refused),
           TEST(a_pipe_describes_itself), TEST(pipes_and_buffers_are_kept_apart),
           TEST(parameters_are_pipes), TEST(a_program_keeps_its_source_and_options),
           TEST(every_spelling_works), TEST(errors_are_clear_and_keep_their_lines),
           TEST(older_programs_may_use_the_names), TEST(parts_compile_and_link))
