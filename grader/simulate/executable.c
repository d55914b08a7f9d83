// Has the simulator compile a source, and the driver too if need be; see executable.h.
#include "simulate/executable.h"

#include <stdlib.h>
#include <string.h>

#include "simulate/connection.h"
#include "simulate/program.h"
#include "simulate/simulate.h"

// The ids of released executables. They go with the next build, so that a release never has to
// wait for a running launch.
static struct {
    GMutex lock;
    GSList *ids;
} finished;

static GVariant *take_finished(void)
{
    GVariantBuilder list;
    g_variant_builder_init(&list, G_VARIANT_TYPE("au"));
    HOLD(&finished.lock);
    for (const GSList *link = finished.ids; link; link = link->next)
        g_variant_builder_add(&list, "u", GPOINTER_TO_UINT(link->data));
    g_slist_free(g_steal_pointer(&finished.ids));
    return g_variant_builder_end(&list);
}

static void read_kernel(struct engine_kernel *kernel, GVariant *description, size_t index)
{
    g_autoptr(GVariant) list = NULL;
    gboolean uniform;
    g_variant_get_child(description, index, "(^&ay^&ay^&ay" TRIPLE "tb*)", &kernel->name,
                        &kernel->attributes, &kernel->unsupported, &kernel->required_size[0],
                        &kernel->required_size[1], &kernel->required_size[2], &kernel->local_bytes,
                        &uniform, &list);
    kernel->uniform_groups = uniform;
    if (!*kernel->unsupported)
        kernel->unsupported = NULL;
    kernel->parameter_count = g_variant_n_children(list);
    struct engine_parameter *const parameters =
        g_new0(struct engine_parameter, kernel->parameter_count);
    kernel->parameters = parameters;
    for (unsigned i = 0; i < kernel->parameter_count; i++) {
        struct engine_parameter *const parameter = &parameters[i];
        gboolean reads, writes;
        g_variant_get_child(list, i, "(^&ay^&ayuuttbb)", &parameter->name, &parameter->type,
                            &parameter->space, &parameter->access, &parameter->qualifiers,
                            &parameter->size, &reads, &writes);
        parameter->may_read = reads;
        parameter->may_write = writes;
    }
}

static void read_kernels(struct executable *executable)
{
    executable->kernel_count = g_variant_n_children(executable->description);
    executable->kernels = g_new0(struct engine_kernel, executable->kernel_count);
    executable->histories = g_new0(struct history, executable->kernel_count);
    for (unsigned i = 0; i < executable->kernel_count; i++)
        read_kernel(&executable->kernels[i], executable->description, i);
}

cl_int executable_build(cl_context context, const char *source, const char *options,
                        struct executable **executable, char **log)
{
    *executable = NULL;
    if (strlen(source) + strlen(options) > MOST_MESSAGE_BYTES / 2) {
        *log = g_strdup_printf("error: the source is over %d MiB\n", MOST_MESSAGE_BYTES / 2 >> 20);
        return CL_OUT_OF_RESOURCES;
    }
    g_autofree char *folder = g_get_current_dir();
    struct cargo none;
    g_autoptr(GVariant) reply =
        connection_call(g_variant_new("(^ay^ay^ay*)", source, options, folder, take_finished()),
                        NULL, BUILD_REPLY, &none);
    free(none.bytes);
    if (!reply) {
        *log = g_strdup("error: the kernel simulator is out of reach\n");
        return CL_OUT_OF_RESOURCES;
    }
    cl_int error;
    uint32_t id;
    g_autoptr(GVariant) description = NULL;
    g_variant_get(reply, "(iu^ay*)", &error, &id, log, &description);
    if (error != CL_SUCCESS)
        return error;
    *executable = g_atomic_rc_box_new(struct executable);
    **executable = (struct executable){.id = id,
                                       .context = context,
                                       .source = g_strdup(source),
                                       .options = g_strdup(options),
                                       .description = g_steal_pointer(&description)};
    read_kernels(*executable);
    return CL_SUCCESS;
}

struct executable *executable_retain(struct executable *executable)
{
    return g_atomic_rc_box_acquire(executable);
}

static void clear(void *box)
{
    struct executable *const executable = box;
    for (unsigned i = 0; i < executable->kernel_count; i++) {
        g_free((void *)executable->kernels[i].parameters);
        g_free(executable->histories[i].last_reason);
    }
    g_free(executable->kernels);
    g_free(executable->histories);
    g_free(executable->source);
    g_free(executable->options);
    g_variant_unref(executable->description);
    g_mutex_clear(&executable->twinning);
    if (executable->twin)
        below.clReleaseProgram(executable->twin);
    HOLD(&finished.lock);
    finished.ids = g_slist_prepend(finished.ids, GUINT_TO_POINTER(executable->id));
}

void executable_release(struct executable *executable)
{
    g_atomic_rc_box_release_full(executable, clear);
}

static cl_program twin_of(struct executable *executable)
{
    HOLD(&executable->twinning);
    if (!executable->twin) {
        const char *source = executable->source;
        executable->twin =
            below.clCreateProgramWithSource(executable->context, 1, &source, NULL, NULL);
        below.clBuildProgram(executable->twin, 0, NULL, executable->options, NULL, NULL);
    }
    return executable->twin;
}

cl_kernel executable_twin_kernel(struct executable *executable, unsigned index)
{
    return below.clCreateKernel(twin_of(executable), executable->kernels[index].name, NULL);
}

char *executable_fault(struct executable *executable)
{
    bool needs_twin = false;
    for (unsigned i = 0; i < executable->kernel_count; i++)
        needs_twin |= executable->kernels[i].unsupported != NULL;
    if (!needs_twin)
        return NULL;
    cl_program twin = twin_of(executable);
    cl_device_id device = context_device(executable->context);
    cl_build_status status = CL_BUILD_ERROR;
    below.clGetProgramBuildInfo(twin, device, CL_PROGRAM_BUILD_STATUS, sizeof status, &status,
                                NULL);
    if (status == CL_BUILD_SUCCESS)
        return NULL;
    size_t size = 0;
    below.clGetProgramBuildInfo(twin, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *const log = g_malloc0(size + 1);
    below.clGetProgramBuildInfo(twin, device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    return log;
}
