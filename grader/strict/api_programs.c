// Creates and builds programs, and tells the grader their sources and build logs.
#include <string.h>

#include "base/unfold.h"
#include "opencl_setup.h"
#include "strict/counters.h"
#include "strict/install.h"

typedef void(CL_CALLBACK *build_listener)(cl_program, void *);

struct program {
    struct object object;
    char *source; // until it has been sent
    char *id;     // null if there was no source
};

static void program_freed(struct object *object)
{
    struct program *const program = (struct program *)object;
    g_free(program->source);
    g_free(program->id);
}

static struct call start_in(const char *name, cl_context context)
{
    struct call call = call_start(name);
    call_uses(&call, context, OBJECT_CONTEXT);
    return call;
}

// A lab's kernels come from a file, which has its own lines.
static char *as_built(const char *source)
{
    return in_lab() ? g_strdup(source) : source_unfolded(source);
}

// Takes `source`, which is null if `handle` is, or has none.
static cl_program end_creation(struct call *call, cl_program handle, cl_context context,
                               char *source, cl_int *error)
{
    if (handle) {
        LOCKED;
        struct program *const program =
            object_add(handle, OBJECT_PROGRAM, sizeof *program,
                       object_find(context, OBJECT_CONTEXT), call_site(call));
        program->source = source;
        g_autofree char *built = source ? as_built(source) : NULL;
        program->id = source ? source_identity(built) : NULL;
        program->object.on_free = program_freed;
    }
    return call_end_create(call, handle, error);
}

// Null if a part is missing, which is the driver's to refuse.
static char *joined(cl_uint count, const char *const *parts, const size_t *lengths)
{
    for (cl_uint i = 0; i < count; i++)
        if (!parts || !parts[i])
            return NULL;
    GString *const source = g_string_new(NULL);
    for (cl_uint i = 0; i < count; i++)
        g_string_append_len(source, parts[i], lengths && lengths[i] ? (gssize)lengths[i] : -1);
    return g_string_free(source, false);
}

static cl_program from_source(cl_context context, cl_uint count, const char **parts,
                              const size_t *lengths, cl_int *error)
{
    struct call call = start_in("clCreateProgramWithSource", context);
    char *source = joined(count, parts, lengths);
    g_autofree char *unfolded = source ? as_built(source) : NULL;
    const char *whole = unfolded;
    cl_program program = FORWARD_CREATE(
        &call, whole && strcmp(whole, source) != 0
                   ? below.clCreateProgramWithSource(context, 1, &whole, NULL, &call.error)
                   : below.clCreateProgramWithSource(context, count, parts, lengths, &call.error));
    if (!program)
        g_clear_pointer(&source, g_free);
    return end_creation(&call, program, context, source, error);
}

static cl_program from_binary(cl_context context, cl_uint count, const cl_device_id *devices,
                              const size_t *lengths, const unsigned char **binaries,
                              cl_int *statuses, cl_int *error)
{
    struct call call = start_in("clCreateProgramWithBinary", context);
    cl_program program =
        FORWARD_CREATE(&call, below.clCreateProgramWithBinary(context, count, devices, lengths,
                                                              binaries, statuses, &call.error));
    return end_creation(&call, program, context, NULL, error);
}

static cl_program from_il(cl_context context, const void *il, size_t length, cl_int *error)
{
    struct call call = start_in("clCreateProgramWithIL", context);
    cl_program program =
        FORWARD_CREATE(&call, below.clCreateProgramWithIL(context, il, length, &call.error));
    return end_creation(&call, program, context, NULL, error);
}

static cl_program from_built_in(cl_context context, cl_uint count, const cl_device_id *devices,
                                const char *names, cl_int *error)
{
    struct call call = start_in("clCreateProgramWithBuiltInKernels", context);
    cl_program program = FORWARD_CREATE(&call, below.clCreateProgramWithBuiltInKernels(
                                                   context, count, devices, names, &call.error));
    return end_creation(&call, program, context, NULL, error);
}

static struct call start_build(const char *name, cl_program handle)
{
    struct call call = call_start(name);
    LOCKED;
    struct program *const program = object_use(&call, handle, OBJECT_PROGRAM);
    count(COUNTER_builds, 1, call_site(&call));
    if (program && program->source) {
        news_send(json_pack("{ss ss so}", "type", "program", "id", program->id, "source",
                            wire_text(program->source)));
        g_clear_pointer(&program->source, g_free);
    }
    return call;
}

// The first log that any of the program's devices has, for g_free.
static char *build_log(cl_program program)
{
    cl_device_id devices[MOST_DEVICES];
    size_t listed = 0;
    if (below.clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof devices, devices, &listed))
        listed = 0;
    for (size_t i = 0; i < listed / sizeof *devices; i++) {
        size_t size = 0;
        below.clGetProgramBuildInfo(program, devices[i], CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
        g_autofree char *log = g_malloc0(size + 1);
        below.clGetProgramBuildInfo(program, devices[i], CL_PROGRAM_BUILD_LOG, size, log, NULL);
        if (*log)
            return g_steal_pointer(&log);
    }
    return g_strdup("");
}

static void send_build_log(struct call *call, cl_program handle)
{
    g_autofree char *log = build_log(handle);
    LOCKED;
    const struct program *const program = object_find(handle, OBJECT_PROGRAM);
    call->reported = true;
    if (report_is_new("build-log", call_site(call)))
        news_send(json_pack("{ss ss so so}", "type", "build-log", "program",
                            program && program->id ? program->id : "", "log", wire_text(log),
                            "stack", news_stack(&call->site->stack)));
}

static cl_int end_build(struct call *call, cl_program program, const char *options)
{
    if (call->error == CL_BUILD_PROGRAM_FAILURE || call->error == CL_COMPILE_PROGRAM_FAILURE)
        send_build_log(call, program);
    if (call->error == CL_INVALID_BUILD_OPTIONS || call->error == CL_INVALID_COMPILER_OPTIONS)
        call_explain(call, "the options were: %s", options ? options : "");
    return call_end(call);
}

static cl_int build(cl_program program, cl_uint count, const cl_device_id *devices,
                    const char *options, build_listener listener, void *data)
{
    struct call call = start_build("clBuildProgram", program);
    FORWARD(&call, below.clBuildProgram(program, count, devices, options, listener, data));
    return end_build(&call, program, options);
}

static cl_int compile(cl_program program, cl_uint count, const cl_device_id *devices,
                      const char *options, cl_uint header_count, const cl_program *headers,
                      const char **header_names, build_listener listener, void *data)
{
    struct call call = start_build("clCompileProgram", program);
    FORWARD(&call, below.clCompileProgram(program, count, devices, options, header_count, headers,
                                          header_names, listener, data));
    return end_build(&call, program, options);
}

static cl_program link_programs(cl_context context, cl_uint count, const cl_device_id *devices,
                                const char *options, cl_uint input_count, const cl_program *inputs,
                                build_listener listener, void *data, cl_int *error)
{
    struct call call = start_in("clLinkProgram", context);
    for (cl_uint i = 0; inputs && i < input_count; i++)
        call_uses(&call, inputs[i], OBJECT_PROGRAM);
    if (listener) { // it is handed the program before there is a record of it
        LOCKED;
        objects_forget_the_dead();
    }
    cl_program program =
        FORWARD_CREATE(&call, below.clLinkProgram(context, count, devices, options, input_count,
                                                  inputs, listener, data, &call.error));
    if (program && call.error == CL_LINK_PROGRAM_FAILURE)
        send_build_log(&call, program);
    return end_creation(&call, program, context, NULL, error);
}

void install_programs(cl_icd_dispatch *table)
{
    table->clCreateProgramWithSource = from_source;
    table->clCreateProgramWithBinary = from_binary;
    table->clCreateProgramWithIL = from_il;
    table->clCreateProgramWithBuiltInKernels = from_built_in;
    table->clBuildProgram = build;
    table->clCompileProgram = compile;
    table->clLinkProgram = link_programs;
}
