// Creates programs and answers questions about them; see program.h. build.c builds them.
#include "simulate/program.h"

#include <string.h>

#include "simulate/simulate.h"

// A binary is this mark, then the program's type and units as a GVariant.
#define BINARY_MARK "fenceline-bin-1"
#define BINARY_TYPE "(u" UNITS_TYPE ")"

static struct {
    GMutex lock;
    GHashTable *records; // cl_program -> struct program
} programs;

struct program *program_find(cl_program handle)
{
    HOLD(&programs.lock);
    return g_hash_table_lookup(programs.records, handle);
}

static struct program *adopt(cl_program handle, cl_context context)
{
    struct program *const program = g_new(struct program, 1);
    *program = (struct program){.handle = handle, .context = context, .references = 1};
    program_set_build(program, "", g_strdup(""), CL_PROGRAM_BINARY_TYPE_NONE, NULL, NULL);
    program->status = CL_BUILD_NONE;
    HOLD(&programs.lock);
    g_hash_table_insert(programs.records, handle, program);
    return program;
}

struct program *program_without_source(cl_context context, cl_int *error)
{
    const char *blank = " ";
    cl_program handle = below.clCreateProgramWithSource(context, 1, &blank, NULL, error);
    return handle ? adopt(handle, context) : NULL;
}

static void forget_build(struct program *program)
{
    g_free(program->options);
    g_free(program->log);
    g_clear_pointer(&program->units, g_variant_unref);
    g_clear_pointer(&program->executable, executable_release);
}

void program_disown(struct program *program)
{
    g_mutex_lock(&programs.lock);
    g_hash_table_remove(programs.records, program->handle);
    g_mutex_unlock(&programs.lock);
    forget_build(program);
    g_free(program);
}

void program_set_build(struct program *program, const char *options, char *log,
                       cl_program_binary_type type, GVariant *units, struct executable *executable)
{
    if (units)
        g_variant_ref_sink(units);
    forget_build(program);
    program->status = units ? CL_BUILD_SUCCESS : CL_BUILD_ERROR;
    program->options = g_strdup(options);
    program->log = log;
    program->type = units ? type : CL_PROGRAM_BINARY_TYPE_NONE;
    program->units = units;
    program->executable = executable;
}

cl_int program_retain(cl_program handle)
{
    struct program *const program = program_find(handle);
    if (program)
        program->references++;
    return below.clRetainProgram(handle);
}

cl_int program_release(cl_program handle)
{
    struct program *const program = program_find(handle);
    if (program && --program->references == 0)
        program_disown(program);
    return below.clReleaseProgram(handle);
}

char *program_source(cl_program handle)
{
    size_t size;
    if (below.clGetProgramInfo(handle, CL_PROGRAM_SOURCE, 0, NULL, &size) != CL_SUCCESS)
        return NULL;
    char *const source = g_malloc0(size + 1);
    below.clGetProgramInfo(handle, CL_PROGRAM_SOURCE, size, source, NULL);
    return source;
}

GArray *context_devices(cl_context context)
{
    size_t size;
    if (below.clGetContextInfo(context, CL_CONTEXT_DEVICES, 0, NULL, &size) != CL_SUCCESS)
        return NULL;
    GArray *const devices = g_array_new(FALSE, TRUE, sizeof(cl_device_id));
    g_array_set_size(devices, size / sizeof(cl_device_id));
    below.clGetContextInfo(context, CL_CONTEXT_DEVICES, size, devices->data, NULL);
    return devices;
}

cl_device_id context_device(cl_context context)
{
    g_autoptr(GArray) devices = context_devices(context);
    return g_array_index(devices, cl_device_id, 0);
}

// PoCL lists a sub-device's parent as the context's device, so a parent stands for its children.
static bool is_among(cl_device_id device, const GArray *devices)
{
    while (device) {
        for (unsigned i = 0; i < devices->len; i++)
            if (g_array_index(devices, cl_device_id, i) == device)
                return true;
        if (below.clGetDeviceInfo(device, CL_DEVICE_PARENT_DEVICE, sizeof device, &device, NULL))
            break;
    }
    return false;
}

cl_int context_check_devices(cl_context context, cl_uint count, const cl_device_id *devices)
{
    g_autoptr(GArray) known = context_devices(context);
    if (!known)
        return CL_INVALID_CONTEXT;
    if (!count != !devices)
        return CL_INVALID_VALUE;
    for (cl_uint i = 0; i < count; i++)
        if (!is_among(devices[i], known))
            return CL_INVALID_DEVICE;
    return CL_SUCCESS;
}

// A launch is a native kernel to the driver, so a device that has none cannot be simulated.
static bool can_simulate(cl_context context)
{
    cl_device_exec_capabilities abilities = 0;
    below.clGetDeviceInfo(context_device(context), CL_DEVICE_EXECUTION_CAPABILITIES,
                          sizeof abilities, &abilities, NULL);
    return abilities & CL_EXEC_NATIVE_KERNEL;
}

static cl_program create_with_source(cl_context context, cl_uint count, const char **strings,
                                     const size_t *lengths, cl_int *error)
{
    cl_program handle = below.clCreateProgramWithSource(context, count, strings, lengths, error);
    if (handle && can_simulate(context))
        adopt(handle, context)->from_source = true;
    return handle;
}

// Null unless the bytes are a sound binary of this layer's.
static GVariant *read_binary(const unsigned char *binary, size_t length)
{
    if (!binary || length <= sizeof BINARY_MARK ||
        memcmp(binary, BINARY_MARK, sizeof BINARY_MARK) != 0)
        return NULL;
    g_autoptr(GBytes) bytes = g_bytes_new(binary + sizeof BINARY_MARK, length - sizeof BINARY_MARK);
    g_autoptr(GVariant) contents =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(BINARY_TYPE), bytes, FALSE));
    g_autoptr(GVariant) units = g_variant_get_child_value(contents, 1);
    const bool sound = g_variant_is_normal_form(contents) && g_variant_n_children(units) > 0;
    return sound ? g_steal_pointer(&contents) : NULL;
}

static cl_program create_with_binary(cl_context context, cl_uint count, const cl_device_id *devices,
                                     const size_t *lengths, const unsigned char **binaries,
                                     cl_int *statuses, cl_int *error_out)
{
    g_autoptr(GVariant) contents =
        count && lengths && binaries ? read_binary(binaries[0], lengths[0]) : NULL;
    if (!contents)
        return below.clCreateProgramWithBinary(context, count, devices, lengths, binaries, statuses,
                                               error_out);
    const cl_int error = context_check_devices(context, count, devices);
    if (error != CL_SUCCESS)
        return created(NULL, error, error_out);
    struct program *const program = program_without_source(context, error_out);
    if (!program)
        return NULL;
    g_variant_get(contents, "(u*)", &program->type, &program->units);
    for (cl_uint i = 0; statuses && i < count; i++)
        statuses[i] = CL_SUCCESS;
    return program->handle;
}

static GByteArray *write_binary(const struct program *program)
{
    GByteArray *const binary = g_byte_array_new();
    if (!program->units)
        return binary;
    g_autoptr(GVariant) contents =
        g_variant_ref_sink(g_variant_new("(u*)", program->type, program->units));
    g_byte_array_append(binary, (const guint8 *)BINARY_MARK, sizeof BINARY_MARK);
    return g_byte_array_append(binary, g_variant_get_data(contents), g_variant_get_size(contents));
}

// Both queries have one entry for each device.
static cl_int answer_binaries(const struct program *program, cl_program_info name, QUERY_PARAMETERS)
{
    cl_uint count = 0;
    below.clGetProgramInfo(program->handle, CL_PROGRAM_NUM_DEVICES, sizeof count, &count, NULL);
    const size_t size = count * (name == CL_PROGRAM_BINARIES ? sizeof(void *) : sizeof(size_t));
    if (out && capacity < size)
        return CL_INVALID_VALUE;
    g_autoptr(GByteArray) binary = write_binary(program);
    for (cl_uint i = 0; out && i < count; i++) {
        if (name == CL_PROGRAM_BINARY_SIZES)
            ((size_t *)out)[i] = binary->len;
        else if (((void **)out)[i] && binary->len)
            memcpy(((void **)out)[i], binary->data, binary->len);
    }
    return layer_answer(NULL, size, 0, NULL, size_out);
}

static cl_int answer_kernel_names(const struct executable *executable, QUERY_PARAMETERS)
{
    g_autoptr(GString) names = g_string_new("");
    for (unsigned i = 0; i < executable->kernel_count; i++)
        g_string_append_printf(names, i ? ";%s" : "%s", executable->kernels[i].name);
    return ANSWER_TEXT(names->str);
}

static cl_int get_info(cl_program handle, cl_program_info name, QUERY_PARAMETERS)
{
    const struct program *const program = program_find(handle);
    if (!program)
        return below.clGetProgramInfo(handle, name, QUERY);
    const struct executable *const executable = program->executable;
    switch (name) {
    case CL_PROGRAM_SOURCE:
        return program->from_source ? below.clGetProgramInfo(handle, name, QUERY) : ANSWER_TEXT("");
    case CL_PROGRAM_BINARY_SIZES:
    case CL_PROGRAM_BINARIES:
        return answer_binaries(program, name, QUERY);
    case CL_PROGRAM_NUM_KERNELS:
        return executable ? ANSWER(size_t, executable->kernel_count)
                          : CL_INVALID_PROGRAM_EXECUTABLE;
    case CL_PROGRAM_KERNEL_NAMES:
        return executable ? answer_kernel_names(executable, QUERY) : CL_INVALID_PROGRAM_EXECUTABLE;
    case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
    case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT:
        return executable ? ANSWER(cl_bool, CL_FALSE) : CL_INVALID_PROGRAM_EXECUTABLE;
    default:
        return below.clGetProgramInfo(handle, name, QUERY);
    }
}

static cl_int get_build_info(cl_program handle, cl_device_id device, cl_program_build_info name,
                             QUERY_PARAMETERS)
{
    const struct program *const program = program_find(handle);
    if (!program)
        return below.clGetProgramBuildInfo(handle, device, name, QUERY);
    if (context_check_devices(program->context, 1, &device) != CL_SUCCESS)
        return CL_INVALID_DEVICE;
    switch (name) {
    case CL_PROGRAM_BUILD_STATUS:
        return ANSWER(cl_build_status, program->status);
    case CL_PROGRAM_BUILD_OPTIONS:
        return ANSWER_TEXT(program->options);
    case CL_PROGRAM_BUILD_LOG:
        return ANSWER_TEXT(program->log);
    case CL_PROGRAM_BINARY_TYPE:
        return ANSWER(cl_program_binary_type, program->type);
    case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE:
        return ANSWER(size_t, 0);
    default:
        return CL_INVALID_VALUE;
    }
}

void program_install(cl_icd_dispatch *table)
{
    programs.records = g_hash_table_new(NULL, NULL);
    table->clCreateProgramWithSource = create_with_source;
    table->clCreateProgramWithBinary = create_with_binary;
    table->clRetainProgram = program_retain;
    table->clReleaseProgram = program_release;
    table->clGetProgramInfo = get_info;
    table->clGetProgramBuildInfo = get_build_info;
}
