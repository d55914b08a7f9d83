// Programs that use pipes: the driver gets another source and other options than the program
// gave, and queries give the program's own back.
#include <glib.h>
#include <stdatomic.h>
#include <string.h>

#include "pipes/pipes.h"
#include "pipes/source.h"

// What follows this in the options that the driver has is the -cl-std= that the program gave.
#define ADDED_OPTIONS " -cl-kernel-arg-info -D__FENCELINE_PIPES__ -D__FENCELINE_ASKED_"
#define LANGUAGE_OPTION "-cl-std="

enum { LANGUAGE_LENGTH = sizeof "CL2.0" - 1, LANGUAGE_POINT = sizeof "CL2" - 1 };

typedef void (*build_callback)(cl_program, void *);

static atomic_bool rewritten;

bool any_program_rewritten(void)
{
    return rewritten;
}

char *driver_source(cl_program program)
{
    char *source;
    size_t bytes;
    QUERY_ALL(source, bytes, clGetProgramInfo, program, CL_PROGRAM_SOURCE);
    return source;
}

// Null unless the layer rewrote this program.
static char *original_source(cl_program program)
{
    g_autofree char *source = rewritten ? driver_source(program) : NULL;
    return source_original(source);
}

// Null if the arguments are not valid, which the driver then says.
static char *join_strings(cl_uint count, const char **strings, const size_t *lengths)
{
    g_autoptr(GString) joined = g_string_new(NULL);
    for (cl_uint i = 0; i < count; i++) {
        if (!strings || !strings[i])
            return NULL;
        g_string_append_len(joined, strings[i],
                            strnlen(strings[i], lengths && lengths[i] ? lengths[i] : G_MAXSSIZE));
    }
    return g_strdup(joined->str);
}

static cl_program create_program(cl_context context, cl_uint count, const char **strings,
                                 const size_t *lengths, cl_int *error)
{
    g_autofree char *original = join_strings(count, strings, lengths);
    g_autofree char *source = original ? source_with_pipes(original) : NULL;
    if (!source || !context_lacks_pipes(context))
        return below.clCreateProgramWithSource(context, count, strings, lengths, error);
    rewritten = true;
    return below.clCreateProgramWithSource(context, 1, &(const char *){source}, NULL, error);
}

// Where the value of the last -cl-std= is, if it has the form CLx.y.
static char *find_language(const char *options)
{
    char *const option = g_strrstr(options, LANGUAGE_OPTION);
    char *const value = option ? option + strlen(LANGUAGE_OPTION) : NULL;
    return value && g_regex_match_simple("^CL\\d\\.\\d(\\s|$)", value, 0, 0) ? value : NULL;
}

// Turns the runtime on, if the program asks for a language that has pipes, and names the nearest
// language that its devices compile. Null if the options are to stay as they are.
static char *options_with_pipes(cl_program program, const char *options)
{
    const char *const language = options ? find_language(options) : NULL;
    if (!language || g_str_has_prefix(language, "CL1"))
        return NULL;
    g_autofree char *original = original_source(program);
    cl_context context;
    if (!original || below.clGetProgramInfo(program, CL_PROGRAM_CONTEXT, sizeof context, &context,
                                            NULL) != CL_SUCCESS)
        return NULL;
    g_autofree char *asked = g_strndup(language, LANGUAGE_LENGTH);
    g_autofree char *given = g_strdup(options);
    memcpy(find_language(given), context_language(context, asked), LANGUAGE_LENGTH);
    asked[LANGUAGE_POINT] = '_';
    return g_strconcat(given, ADDED_OPTIONS, asked, NULL);
}

// Undoes options_with_pipes, in place. False for options that it did not make.
static bool restore_options(char *options)
{
    char *const added = strstr(options, ADDED_OPTIONS);
    char *const language = find_language(options);
    if (!added || !language || strlen(added + strlen(ADDED_OPTIONS)) < LANGUAGE_LENGTH)
        return false;
    memcpy(language, added + strlen(ADDED_OPTIONS), LANGUAGE_LENGTH);
    language[LANGUAGE_POINT] = '.';
    *added = '\0';
    return true;
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, build_callback notify, void *data)
{
    g_autofree char *changed = options_with_pipes(program, options);
    return below.clBuildProgram(program, count, devices, changed ? changed : options, notify, data);
}

static cl_int compile_program(cl_program program, cl_uint count, const cl_device_id *devices,
                              const char *options, cl_uint header_count, const cl_program *headers,
                              const char **header_names, build_callback notify, void *data)
{
    g_autofree char *changed = options_with_pipes(program, options);
    for (cl_uint i = 0; !changed && headers && i < header_count; i++)
        changed = options_with_pipes(headers[i], options);
    return below.clCompileProgram(program, count, devices, changed ? changed : options,
                                  header_count, headers, header_names, notify, data);
}

static cl_int get_program_info(cl_program program, cl_program_info name, size_t capacity, void *out,
                               size_t *size_out)
{
    g_autofree char *original = name == CL_PROGRAM_SOURCE ? original_source(program) : NULL;
    if (original)
        return layer_answer(original, strlen(original) + 1, capacity, out, size_out);
    return below.clGetProgramInfo(program, name, capacity, out, size_out);
}

// Null where the driver's own answer will do.
static char *own_build_text(cl_program program, cl_device_id device, cl_program_build_info name)
{
    if (name != CL_PROGRAM_BUILD_OPTIONS && name != CL_PROGRAM_BUILD_LOG)
        return NULL;
    g_autofree char *text;
    size_t bytes;
    QUERY_ALL(text, bytes, clGetProgramBuildInfo, program, device, name);
    if (!text)
        return NULL;
    if (name == CL_PROGRAM_BUILD_OPTIONS)
        return restore_options(text) ? g_steal_pointer(&text) : NULL;
    g_autofree char *original = original_source(program);
    return original ? source_correct_log(text) : NULL;
}

static cl_int get_build_info(cl_program program, cl_device_id device, cl_program_build_info name,
                             size_t capacity, void *out, size_t *size_out)
{
    g_autofree char *text = rewritten ? own_build_text(program, device, name) : NULL;
    if (text)
        return layer_answer(text, strlen(text) + 1, capacity, out, size_out);
    return below.clGetProgramBuildInfo(program, device, name, capacity, out, size_out);
}

void program_install(cl_icd_dispatch *table)
{
    table->clCreateProgramWithSource = create_program;
    table->clBuildProgram = build_program;
    table->clCompileProgram = compile_program;
    table->clGetProgramInfo = get_program_info;
    table->clGetProgramBuildInfo = get_build_info;
}
