// Retains and releases. The record changes before the driver is called, since the driver may give
// a released handle to another thread at once.
#include "strict/commands.h"
#include "strict/install.h"

static struct call change(const char *name, const void *handle, enum object_kind kind, bool retains)
{
    struct call call = call_start(name);
    LOCKED;
    if (kind == OBJECT_QUEUE && !retains)
        queue_flush(object_find(handle, kind));
    (retains ? object_retain : object_release)(&call, handle, kind);
    return call;
}

#define CHANGE(name, type, kind, retains)                                                          \
    static cl_int on_##name(type handle)                                                           \
    {                                                                                              \
        struct call call = change(#name, handle, kind, retains);                                   \
        FORWARD(&call, below.name(handle));                                                        \
        return call_end(&call);                                                                    \
    }
#define DEFINE(noun, type, kind)                                                                   \
    CHANGE(clRetain##noun, type, kind, true) CHANGE(clRelease##noun, type, kind, false)
#define INSTALL(noun, type, kind)                                                                  \
    table->clRetain##noun = on_clRetain##noun;                                                     \
    table->clRelease##noun = on_clRelease##noun;

#define EACH_KIND(DO)                                                                              \
    DO(Context, cl_context, OBJECT_CONTEXT)                                                        \
    DO(CommandQueue, cl_command_queue, OBJECT_QUEUE)                                               \
    DO(MemObject, cl_mem, OBJECT_MEMORY)                                                           \
    DO(Program, cl_program, OBJECT_PROGRAM)                                                        \
    DO(Kernel, cl_kernel, OBJECT_KERNEL)                                                           \
    DO(Sampler, cl_sampler, OBJECT_SAMPLER)                                                        \
    DO(Event, cl_event, OBJECT_EVENT)

EACH_KIND(DEFINE)

void install_references(cl_icd_dispatch *table)
{
    EACH_KIND(INSTALL)
}
