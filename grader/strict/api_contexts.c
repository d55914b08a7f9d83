// Creates contexts, queues and samplers, and notices extensions that go round the layer.
#include "strict/commands.h"
#include "strict/install.h"

typedef void(CL_CALLBACK *error_listener)(const char *, const void *, size_t, void *);

// Ends a call that may have made an object with no record of its own kind. `context` may be null.
static void *end_plain(struct call *call, void *made, enum object_kind kind, cl_context context,
                       cl_int *error)
{
    if (made) {
        LOCKED;
        object_add(made, kind, sizeof(struct object), object_find(context, OBJECT_CONTEXT),
                   call_site(call));
    }
    return call_end_create(call, made, error);
}

// Objects made from OpenGL's have no records, and may take the addresses of dead ones.
static struct call start_context(const char *name, const cl_context_properties *properties)
{
    for (; properties && properties[0]; properties += 2) {
        LOCKED;
        if (properties[0] == CL_GL_CONTEXT_KHR)
            objects_forget_the_dead();
    }
    return call_start(name);
}

static cl_context create_context(const cl_context_properties *properties, cl_uint count,
                                 const cl_device_id *devices, error_listener listener, void *data,
                                 cl_int *error)
{
    struct call call = start_context("clCreateContext", properties);
    cl_context context = FORWARD_CREATE(
        &call, below.clCreateContext(properties, count, devices, listener, data, &call.error));
    return end_plain(&call, context, OBJECT_CONTEXT, NULL, error);
}

static cl_context create_context_of_type(const cl_context_properties *properties,
                                         cl_device_type type, error_listener listener, void *data,
                                         cl_int *error)
{
    struct call call = start_context("clCreateContextFromType", properties);
    cl_context context = FORWARD_CREATE(
        &call, below.clCreateContextFromType(properties, type, listener, data, &call.error));
    // With its error, PoCL gives a context that cannot even be released.
    return end_plain(&call, call.error ? NULL : context, OBJECT_CONTEXT, NULL, error);
}

static cl_sampler create_sampler(cl_context context, cl_bool normalized,
                                 cl_addressing_mode addressing, cl_filter_mode filter,
                                 cl_int *error)
{
    struct call call = call_start("clCreateSampler");
    call_uses(&call, context, OBJECT_CONTEXT);
    cl_sampler sampler = FORWARD_CREATE(
        &call, below.clCreateSampler(context, normalized, addressing, filter, &call.error));
    return end_plain(&call, sampler, OBJECT_SAMPLER, context, error);
}

static cl_sampler create_sampler_with(cl_context context, const cl_sampler_properties *properties,
                                      cl_int *error)
{
    struct call call = call_start("clCreateSamplerWithProperties");
    call_uses(&call, context, OBJECT_CONTEXT);
    cl_sampler sampler = FORWARD_CREATE(
        &call, below.clCreateSamplerWithProperties(context, properties, &call.error));
    return end_plain(&call, sampler, OBJECT_SAMPLER, context, error);
}

static cl_command_queue end_queue(struct call *call, cl_command_queue queue, cl_context context,
                                  cl_command_queue_properties properties, cl_int *error)
{
    if (queue) {
        LOCKED;
        // Asking again for the default device queue retains the one that there is.
        if ((properties & CL_QUEUE_ON_DEVICE_DEFAULT) && object_find(queue, OBJECT_QUEUE))
            object_retain(call, queue, OBJECT_QUEUE);
        else
            queue_add(queue, object_find(context, OBJECT_CONTEXT),
                      properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, call_site(call));
    }
    return call_end_create(call, queue, error);
}

static cl_command_queue create_queue(cl_context context, cl_device_id device,
                                     cl_command_queue_properties properties, cl_int *error)
{
    struct call call = call_start("clCreateCommandQueue");
    call_uses(&call, context, OBJECT_CONTEXT);
    cl_command_queue queue =
        FORWARD_CREATE(&call, below.clCreateCommandQueue(context, device, properties, &call.error));
    return end_queue(&call, queue, context, properties, error);
}

static cl_command_queue create_queue_with(cl_context context, cl_device_id device,
                                          const cl_queue_properties *list, cl_int *error)
{
    struct call call = call_start("clCreateCommandQueueWithProperties");
    call_uses(&call, context, OBJECT_CONTEXT);
    cl_command_queue queue = FORWARD_CREATE(
        &call, below.clCreateCommandQueueWithProperties(context, device, list, &call.error));
    cl_command_queue_properties properties = 0;
    for (const cl_queue_properties *pair = queue ? list : NULL; pair && pair[0]; pair += 2)
        if (pair[0] == CL_QUEUE_PROPERTIES)
            properties = pair[1];
    return end_queue(&call, queue, context, properties, error);
}

static void *noticed(const char *name, void *function)
{
    static bool has_said;
    if (!function || !(g_str_has_prefix(name, "clCreate") || g_str_has_prefix(name, "clEnqueue")))
        return function;
    LOCKED;
    objects_forget_the_dead();
    if (!has_said)
        news_notice("The program looks up %s. The host checks do not see what extension functions "
                    "do, and no longer look for uses of released objects.",
                    name);
    has_said = true;
    return function;
}

static void *get_extension(const char *name)
{
    return noticed(name, below.clGetExtensionFunctionAddress(name));
}

static void *get_platform_extension(cl_platform_id platform, const char *name)
{
    return noticed(name, below.clGetExtensionFunctionAddressForPlatform(platform, name));
}

void install_contexts(cl_icd_dispatch *table)
{
    table->clCreateContext = create_context;
    table->clCreateContextFromType = create_context_of_type;
    table->clCreateSampler = create_sampler;
    table->clCreateSamplerWithProperties = create_sampler_with;
    table->clCreateCommandQueue = create_queue;
    table->clCreateCommandQueueWithProperties = create_queue_with;
    table->clGetExtensionFunctionAddress = get_extension;
    table->clGetExtensionFunctionAddressForPlatform = get_platform_extension;
}
