// Builds, compiles and links programs on the simulator. Where Oclgrind's compiler lacks what a
// source uses, the driver builds it instead and the program becomes foreign (program.h).
#include <string.h>

#include "base/news.h"
#include "simulate/program.h"
#include "simulate/simulate.h"
#include "simulate/text.h"

typedef void(CL_CALLBACK *build_callback)(cl_program, void *);

// What the log of an error may name when the source is right and the compiler is the cause:
// features of OpenCL C 2.0 and 3.0, extensions, a vendor's additions, and headers out of its reach.
static const char missing_feature[] =
    "error: .*(requires .*(support|extension)|not support|unsupported|extension|file not found|"
    "cl_(khr|ext|intel|amd|arm|pocl)_|__opencl_c_|__builtin_|sub_?group|work_group_[a-z]|atomic_|"
    "memory_(order|scope)|\\bhalf\\d*\\b|_Float16|read_write|image\\w+_t\\b|\\basm\\b|"
    "get_(global|local)_linear_id|get_enqueued_local_size|\\bctz\\b|precompiled)";

// The driver's compiler takes most of a second, which an ordinary mistake should not cost.
static bool worth_asking_driver(cl_int error, const char *log)
{
    if (grading_lab())
        return false;
    return error == CL_INVALID_BUILD_OPTIONS ||
           (error == CL_BUILD_PROGRAM_FAILURE &&
            g_regex_match_simple(missing_feature, log, G_REGEX_RAW, 0));
}

static void hand_to_driver(struct program *program)
{
    const char *const error = strstr(program->log, "error: ");
    if (error)
        news_notice("only the driver could compile a program; Oclgrind said \"%.*s\"",
                    (int)strcspn(error, "\n"), error);
    program_disown(program);
}

// Findings name lines of the text that was compiled, which the layers above never saw if it was
// put together here. A text that keeps another's identity is known already.
static void announce(const char *source)
{
    g_autofree char *id = source_identity(source);
    if (!g_str_has_prefix(source, IDENTITY_COMMENT))
        news_send(
            json_pack("{ss ss so}", "type", "program", "id", id, "source", wire_text(source)));
}

static GVariant *single_unit(const char *source, const char *options)
{
    return g_variant_new_parsed("[(%^ay, %^ay)]", source, options);
}

// Records the outcome in `program`, under the options that the caller gave.
static cl_int make_executable(struct program *program, const char *source, const char *options,
                              const char *given_options)
{
    struct executable *executable;
    char *log;
    cl_int error = executable_build(program->context, source, options, &executable, &log);
    char *const fault = executable ? executable_fault(executable) : NULL;
    if (fault) {
        g_clear_pointer(&executable, executable_release);
        g_free(log);
        log = fault;
        error = CL_BUILD_PROGRAM_FAILURE;
    }
    program_set_build(program, given_options, log, CL_PROGRAM_BINARY_TYPE_EXECUTABLE,
                      executable ? single_unit(source, options) : NULL, executable);
    return error;
}

// Asked for no version, PoCL offers more than OpenCL C 1.2, and such kernels deserve inspection too.
static bool builds_as_version_3(struct program *program, const char *source, const char *options)
{
    g_autofree char *newer = g_strconcat(options, " -cl-std=CL3.0", NULL);
    if (strstr(options, "-cl-std=") ||
        make_executable(program, source, newer, options) != CL_SUCCESS)
        return false;
    news_notice("a program needs more than OpenCL C 1.2, which is all that a driver must give "
                "unasked: build it with -cl-std=CL3.0");
    return true;
}

static cl_int build_units(struct program *program, GVariant *units, const char *given_options)
{
    const char *options = "";
    g_autofree char *source = text_join(units, &options);
    if (!source)
        return CL_BUILD_PROGRAM_FAILURE;
    announce(source);
    return make_executable(program, source, options, given_options);
}

static cl_int check_call(cl_context context, cl_uint count, const cl_device_id *devices,
                         build_callback notify, const void *data)
{
    return !notify && data ? CL_INVALID_VALUE : context_check_devices(context, count, devices);
}

static cl_int finish(cl_int error, cl_program handle, build_callback notify, void *data)
{
    if (notify)
        notify(handle, data);
    return error;
}

static cl_int build(cl_program handle, cl_uint count, const cl_device_id *devices,
                    const char *given_options, build_callback notify, void *data)
{
    struct program *const program = program_find(handle);
    if (!program)
        return below.clBuildProgram(handle, count, devices, given_options, notify, data);
    cl_int error = check_call(program->context, count, devices, notify, data);
    if (error != CL_SUCCESS)
        return error;
    if (program->kernel_count || (!program->from_source && !program->units))
        return CL_INVALID_OPERATION;
    const char *const options = given_options ? given_options : "";
    if (!program->from_source) {
        g_autoptr(GVariant) units = g_variant_ref(program->units);
        return finish(build_units(program, units, options), handle, notify, data);
    }
    g_autofree char *source = program_source(handle);
    error = make_executable(program, source, options, options);
    if (worth_asking_driver(error, program->log) &&
        below.clBuildProgram(handle, count, devices, options, NULL, NULL) == CL_SUCCESS) {
        if (!builds_as_version_3(program, source, options))
            hand_to_driver(program);
        error = CL_SUCCESS;
    }
    return finish(error, handle, notify, data);
}

// The source with its headers in place, for g_free; null if one is not valid.
static char *whole_source(cl_program handle, cl_uint count, const cl_program *headers,
                          const char **names, const char *options)
{
    g_autoptr(GHashTable) texts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    // Backwards, because the first header of a name is the one that counts.
    for (cl_uint i = count; i-- > 0;) {
        char *const text = names[i] ? program_source(headers[i]) : NULL;
        if (!text)
            return NULL;
        g_hash_table_insert(texts, (char *)names[i], text);
    }
    g_autofree char *source = program_source(handle);
    return text_inline_headers(source, texts, options);
}

static cl_int compile_unit(struct program *program, const char *source, const char *options)
{
    struct executable *trial;
    char *log;
    const cl_int error = executable_build(program->context, source, options, &trial, &log);
    program_set_build(program, options, log, CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT,
                      trial ? single_unit(source, options) : NULL, NULL);
    g_clear_pointer(&trial, executable_release);
    return error;
}

static cl_int compile(cl_program handle, cl_uint count, const cl_device_id *devices,
                      const char *given_options, cl_uint header_count, const cl_program *headers,
                      const char **names, build_callback notify, void *data)
{
    struct program *const program = program_find(handle);
    if (!program)
        return below.clCompileProgram(handle, count, devices, given_options, header_count, headers,
                                      names, notify, data);
    cl_int error = check_call(program->context, count, devices, notify, data);
    if (error != CL_SUCCESS)
        return error;
    if (!header_count != !headers || !header_count != !names)
        return CL_INVALID_VALUE;
    if (program->kernel_count || !program->from_source)
        return CL_INVALID_OPERATION;
    const char *const options = given_options ? given_options : "";
    g_autofree char *source = whole_source(handle, header_count, headers, names, options);
    if (!source)
        return CL_INVALID_PROGRAM;
    error = compile_unit(program, source, options);
    if (worth_asking_driver(error, program->log) &&
        below.clCompileProgram(handle, count, devices, options, header_count, headers, names, NULL,
                               NULL) == CL_SUCCESS) {
        hand_to_driver(program);
        error = CL_SUCCESS;
    }
    if (error == CL_BUILD_PROGRAM_FAILURE)
        error = CL_COMPILE_PROGRAM_FAILURE;
    else if (error == CL_INVALID_BUILD_OPTIONS)
        error = CL_INVALID_COMPILER_OPTIONS;
    return finish(error, handle, notify, data);
}

// The inputs of one clLinkProgram.
struct link {
    cl_context context;
    const char *options;
    bool library;
    GVariant *units;
    GPtrArray *foreign; // of cl_program
};

static cl_int read_link_options(struct link *link)
{
    static const char *const known[] = {"",
                                        "-create-library",
                                        "-enable-link-options",
                                        "-cl-denorms-are-zero",
                                        "-cl-no-signed-zeros",
                                        "-cl-unsafe-math-optimizations",
                                        "-cl-finite-math-only",
                                        "-cl-fast-relaxed-math",
                                        "-cl-no-subgroup-ifp",
                                        "-cl-kernel-arg-info",
                                        NULL};
    g_auto(GStrv) words = g_strsplit_set(link->options, " \t\n", -1);
    for (char **word = words; *word; word++)
        if (!g_strv_contains(known, *word))
            return CL_INVALID_LINKER_OPTIONS;
    link->library = g_strv_contains((const char *const *)words, "-create-library");
    return CL_SUCCESS;
}

static cl_int gather_inputs(struct link *link, cl_uint count, const cl_program *inputs)
{
    if (!count || !inputs)
        return CL_INVALID_VALUE;
    g_auto(GVariantBuilder) units = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE(UNITS_TYPE));
    for (cl_uint i = 0; i < count; i++) {
        const struct program *const input = program_find(inputs[i]);
        if (!inputs[i])
            return CL_INVALID_PROGRAM;
        if (!input)
            g_ptr_array_add(link->foreign, inputs[i]);
        else if (!input->units || input->type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE)
            return CL_INVALID_OPERATION;
        for (size_t k = 0; input && k < g_variant_n_children(input->units); k++) {
            g_autoptr(GVariant) unit = g_variant_get_child_value(input->units, k);
            g_variant_builder_add_value(&units, unit);
        }
    }
    link->units = g_variant_ref_sink(g_variant_builder_end(&units));
    return CL_SUCCESS;
}

// Null if it fails.
static cl_program link_on_driver(const struct link *link)
{
    g_autoptr(GPtrArray) inputs = g_ptr_array_copy(link->foreign, NULL, NULL);
    cl_int error = CL_SUCCESS;
    for (size_t i = 0; i < g_variant_n_children(link->units) && error == CL_SUCCESS; i++) {
        const char *source, *options;
        g_variant_get_child(link->units, i, "(^&ay^&ay)", &source, &options);
        cl_program unit = below.clCreateProgramWithSource(link->context, 1, &source, NULL, NULL);
        error = below.clCompileProgram(unit, 0, NULL, options, 0, NULL, NULL, NULL, NULL);
        g_ptr_array_add(inputs, unit);
    }
    cl_program linked = NULL;
    if (error == CL_SUCCESS)
        linked = below.clLinkProgram(link->context, 0, NULL, link->options, inputs->len,
                                     (const cl_program *)inputs->pdata, NULL, NULL, &error);
    if (linked && error != CL_SUCCESS)
        below.clReleaseProgram(g_steal_pointer(&linked));
    for (unsigned i = link->foreign->len; i < inputs->len; i++)
        below.clReleaseProgram(inputs->pdata[i]);
    return linked;
}

// Sources that are right apart may clash when joined, so the driver has the last word. A link that
// fails still gives a program, which holds the log.
static cl_program link_inputs(const struct link *link, cl_int *error)
{
    struct program *const program = program_without_source(link->context, error);
    if (!program)
        return NULL;
    program_set_build(program, link->options, g_strdup(""), CL_PROGRAM_BINARY_TYPE_LIBRARY,
                      link->library && !link->foreign->len ? link->units : NULL, NULL);
    if (link->foreign->len)
        *error = CL_BUILD_PROGRAM_FAILURE;
    else if (!link->library)
        *error = build_units(program, link->units, link->options);
    if (*error != CL_BUILD_PROGRAM_FAILURE)
        return program->handle;
    cl_program linked = link_on_driver(link);
    *error = linked ? CL_SUCCESS : CL_LINK_PROGRAM_FAILURE;
    if (!linked)
        return program->handle;
    program_release(program->handle);
    return linked;
}

static cl_program link_program(cl_context context, cl_uint count, const cl_device_id *devices,
                               const char *options, cl_uint input_count, const cl_program *inputs,
                               build_callback notify, void *data, cl_int *error_out)
{
    g_autoptr(GPtrArray) foreign = g_ptr_array_new();
    struct link link = {.context = context, .options = options ? options : "", .foreign = foreign};
    cl_int error = check_call(context, count, devices, notify, data);
    if (error == CL_SUCCESS)
        error = read_link_options(&link);
    if (error == CL_SUCCESS)
        error = gather_inputs(&link, input_count, inputs);
    if (error != CL_SUCCESS)
        return created(NULL, error, error_out);
    cl_program linked = link_inputs(&link, &error);
    g_variant_unref(link.units);
    return created(linked, finish(error, linked, notify, data), error_out);
}

void build_install(cl_icd_dispatch *table)
{
    table->clBuildProgram = build;
    table->clCompileProgram = compile;
    table->clLinkProgram = link_program;
}
