// Every way to make a program gives one that runs on the simulator and describes itself.
#include "trial.h"

// Only the simulator defines that macro.
static const char source[] =
    "kernel void first(global int *out) { *out = ANSWER * __FENCELINE_SIMULATOR__; }\n"
    "__attribute__((reqd_work_group_size(4, 2, 1)))\n"
    "kernel void second(constant float *restrict weights, local uint *room) {\n"
    "    local int own[8];\n"
    "    own[get_local_id(0)] = room[0] + weights[0];\n"
    "}\n";

static cl_program from_source(const struct example *example, const char *text)
{
    cl_int error;
    cl_program program = clCreateProgramWithSource(example->context, 1, &text, NULL, &error);
    MUST(error);
    return program;
}

// Releases the program.
static cl_int result_of_first(const struct example *example, cl_program program)
{
    cl_int error;
    cl_kernel kernel = clCreateKernel(program, "first", &error);
    MUST(error);
    MUST(clReleaseProgram(program));
    return result_of(example, kernel);
}

// Releases the program.
static cl_program through_binary(const struct example *example, cl_program program)
{
    size_t size;
    MUST(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
    unsigned char *binary = malloc(size);
    MUST(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
    MUST(clReleaseProgram(program));
    cl_int status, error;
    program = clCreateProgramWithBinary(example->context, 1, &example->device, &size,
                                        (const unsigned char **)&binary, &status, &error);
    MUST(error);
    MUST(status);
    free(binary);
    return program;
}

static void CL_CALLBACK count_call(cl_program program, void *calls)
{
    *(int *)calls += program != NULL;
}

static void describe_kernel(const struct example *example, cl_kernel kernel)
{
    char text[64];
    MUST(clGetKernelArgInfo(kernel, 0, CL_KERNEL_ARG_NAME, sizeof text, text, NULL));
    VERIFY(strcmp(text, "weights") == 0);
    MUST(clGetKernelArgInfo(kernel, 1, CL_KERNEL_ARG_TYPE_NAME, sizeof text, text, NULL));
    VERIFY(strcmp(text, "uint*") == 0);
    size_t required[3];
    MUST(clGetKernelWorkGroupInfo(kernel, NULL, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof required,
                                  required, NULL));
    VERIFY(required[0] == 4 && required[1] == 2 && required[2] == 1);
    cl_ulong bytes;
    MUST(clSetKernelArg(kernel, 1, 100, NULL));
    MUST(clGetKernelWorkGroupInfo(kernel, example->device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof bytes,
                                  &bytes, NULL));
    VERIFY(bytes == 100 + 8 * sizeof(cl_int));
}

static void build_twice(const struct example *example)
{
    cl_program program = from_source(example, source);
    int calls = 0;
    MUST(clBuildProgram(program, 0, NULL, "-DANSWER=1", count_call, &calls));
    VERIFY(calls == 1);
    char names[64];
    MUST(clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, sizeof names, names, NULL));
    VERIFY(strcmp(names, "first;second") == 0);
    cl_kernel kernels[2];
    MUST(clCreateKernelsInProgram(program, 2, kernels, NULL));
    describe_kernel(example, kernels[1]);
    MUST(clReleaseKernel(kernels[1]));
    VERIFY(result_of(example, kernels[0]) == 1);

    MUST(clBuildProgram(program, 1, &example->device, "-D ANSWER=2 -w", NULL, NULL));
    program = through_binary(example, program);
    MUST(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    VERIFY(result_of_first(example, program) == 2);
}

static cl_program compiled(const struct example *example, const char *text)
{
    const char *names[] = {"inner.h", "folder/outer.h"};
    cl_program headers[] = {from_source(example, "#define INNER 40\nint helper(void);"),
                            from_source(example, "#include <inner.h>")};
    cl_program program = from_source(example, text);
    MUST(clCompileProgram(program, 0, NULL, NULL, 2, headers, names, NULL, NULL));
    MUST(clReleaseProgram(headers[0]));
    MUST(clReleaseProgram(headers[1]));
    return program;
}

// Releases the inputs.
static cl_program linked(const struct example *example, const char *options, cl_uint count,
                         const cl_program *inputs)
{
    cl_int error;
    cl_program program =
        clLinkProgram(example->context, 0, NULL, options, count, inputs, NULL, NULL, &error);
    MUST(error);
    for (cl_uint i = 0; i < count; i++)
        MUST(clReleaseProgram(inputs[i]));
    return program;
}

static void compile_and_link(const struct example *example)
{
    cl_program helper = compiled(example, "#include \"inner.h\"\n"
                                          "#define PRIVATE\n"
                                          "int helper(void) { return INNER; }");
    const cl_program inputs[] = {
        through_binary(example, linked(example, "-create-library", 1, &helper)),
        compiled(example, "#include \"folder/outer.h\"\n"
                          "#ifndef PRIVATE\n"
                          "kernel void first(global int *out) {\n"
                          "    *out = helper() + __FENCELINE_SIMULATOR__;\n"
                          "}\n"
                          "#endif"),
    };
    VERIFY(result_of_first(example, linked(example, NULL, 2, inputs)) == 41);
}

int main(void)
{
    const struct example example = example_open();
    build_twice(&example);
    compile_and_link(&example);
    example_close(&example);
}
