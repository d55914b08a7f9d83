// Answers one client's requests; see client.h.
#include "simulator/client.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "simulator/bench.h"
#include "simulator/options.h"

struct client {
    int socket;
    GHashTable *programs; // id -> struct engine_program; a client can name only its own
    uint32_t last_id;
    struct request request;
};

static atomic_int client_count;

static const char *or_empty(const char *text)
{
    return text ? text : "";
}

static GVariant *describe_kernel(const struct engine_kernel *kernel)
{
    GVariantBuilder parameters;
    g_variant_builder_init(&parameters, G_VARIANT_TYPE("a" PARAMETER_TYPE));
    for (unsigned i = 0; i < kernel->parameter_count; i++) {
        const struct engine_parameter *const parameter = &kernel->parameters[i];
        g_variant_builder_add(&parameters, "(^ay^ayuuttbb)", parameter->name, parameter->type,
                              parameter->space, parameter->access, parameter->qualifiers,
                              parameter->size, parameter->may_read, parameter->may_write);
    }
    return g_variant_new(
        "(^ay^ay^ay" TRIPLE "tba" PARAMETER_TYPE ")", kernel->name, or_empty(kernel->attributes),
        or_empty(kernel->unsupported), kernel->required_size[0], kernel->required_size[1],
        kernel->required_size[2], kernel->local_bytes, kernel->uniform_groups, &parameters);
}

static GVariant *describe_kernels(const struct engine_program *program)
{
    unsigned count = 0;
    const struct engine_kernel *const kernels = program ? bench_kernels(program, &count) : NULL;
    GVariantBuilder list;
    g_variant_builder_init(&list, G_VARIANT_TYPE("a" KERNEL_TYPE));
    for (unsigned i = 0; i < count; i++)
        g_variant_builder_add_value(&list, describe_kernel(&kernels[i]));
    return g_variant_builder_end(&list);
}

static bool serve_build(struct client *client, GVariant *message)
{
    const char *source, *options, *folder;
    g_autoptr(GVariantIter) finished = NULL;
    g_variant_get(message, "(^&ay^&ay^&ayau)", &source, &options, &folder, &finished);
    for (uint32_t id; g_variant_iter_next(finished, "u", &id);)
        g_hash_table_remove(client->programs, GUINT_TO_POINTER(id));

    g_autofree char *log = options_fault(options);
    cl_int error = log ? CL_INVALID_BUILD_OPTIONS : CL_BUILD_PROGRAM_FAILURE;
    struct engine_program *const program = log ? NULL : bench_build(source, options, folder, &log);
    if (program) {
        g_hash_table_insert(client->programs, GUINT_TO_POINTER(++client->last_id), program);
        error = CL_SUCCESS;
    }
    return door_send(client->socket,
                     g_variant_new("(iu^ay*)", error, program ? client->last_id : 0, or_empty(log),
                                   describe_kernels(program)),
                     NULL);
}

static bool serve_launch(struct client *client, GVariant *message, const struct cargo *cargo)
{
    struct engine_program *const program =
        g_hash_table_lookup(client->programs, GUINT_TO_POINTER(request_program(message)));
    unsigned count = 0;
    const struct engine_kernel *const kernels = program ? bench_kernels(program, &count) : NULL;
    const char *const wrong = request_read(&client->request, message, cargo, kernels, count);
    const struct verdict verdict = wrong ? (struct verdict){LAUNCH_REFUSED, .why = g_strdup(wrong)}
                                         : bench_run(program, &client->request);
    const bool counts = !client->request.launch.sample_items &&
                        (verdict.outcome == LAUNCH_RAN || verdict.outcome == LAUNCH_STOPPED);
    g_autoptr(GArray) touches = verdict.touches;
    GVariant *const reply = g_variant_new(
        "(ubt^ay^ayb*)", verdict.outcome, verdict.faulty, verdict.steps, or_empty(verdict.why),
        counts ? or_empty(verdict.printed) : "", verdict.all_touches,
        g_variant_new_fixed_array(G_VARIANT_TYPE(STRETCH_TYPE), touches ? touches->data : NULL,
                                  touches ? touches->len : 0, sizeof(struct stretch)));
    g_free(verdict.why);
    g_free(verdict.printed);
    return door_send(client->socket, reply, counts ? cargo : NULL);
}

// False if the client has gone or talks nonsense.
static bool serve_request(struct client *client)
{
    struct cargo cargo;
    g_autoptr(GVariant) message = door_receive(client->socket, &cargo);
    bool served = false;
    if (message && g_variant_is_of_type(message, G_VARIANT_TYPE(BUILD_REQUEST)))
        served = serve_build(client, message);
    else if (message && g_variant_is_of_type(message, G_VARIANT_TYPE(LAUNCH_REQUEST)))
        served = serve_launch(client, message, &cargo);
    free(cargo.bytes);
    return served;
}

static void release_program(void *program)
{
    bench_release(program);
}

static void *serve(void *socket)
{
    g_autofree struct client *client = g_new0(struct client, 1);
    client->socket = GPOINTER_TO_INT(socket);
    client->programs = g_hash_table_new_full(NULL, NULL, NULL, release_program);
    while (serve_request(client))
        continue;
    close(client->socket);
    g_hash_table_unref(client->programs);
    client_count--;
    return NULL;
}

static void admit(int socket)
{
    GThread *const thread = ++client_count <= MOST_CLIENTS
                                ? g_thread_try_new("client", serve, GINT_TO_POINTER(socket), NULL)
                                : NULL;
    if (thread) {
        g_thread_unref(thread);
    } else {
        close(socket);
        client_count--;
    }
}

void clients_admit(int door)
{
    for (int socket; (socket = door_admit(door)) != DOOR_SHUT;)
        if (socket != DOOR_NOBODY)
            admit(socket);
}
