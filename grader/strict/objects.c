// Reference counts, late uses and leaks; see objects.h.
#include "strict/objects.h"

#include "strict/call.h"

enum { DEAD_KEPT = 512 };

static const struct {
    const char *noun;
    const char *release;
    cl_int invalid;
} kinds[] = {
    [OBJECT_CONTEXT] = {"a context", "clReleaseContext", CL_INVALID_CONTEXT},
    [OBJECT_QUEUE] = {"a queue", "clReleaseCommandQueue", CL_INVALID_COMMAND_QUEUE},
    [OBJECT_MEMORY] = {"a memory object", "clReleaseMemObject", CL_INVALID_MEM_OBJECT},
    [OBJECT_SVM] = {"an SVM block", "clSVMFree", CL_INVALID_VALUE},
    [OBJECT_PROGRAM] = {"a program", "clReleaseProgram", CL_INVALID_PROGRAM},
    [OBJECT_KERNEL] = {"a kernel", "clReleaseKernel", CL_INVALID_KERNEL},
    [OBJECT_SAMPLER] = {"a sampler", "clReleaseSampler", CL_INVALID_SAMPLER},
    [OBJECT_EVENT] = {"an event", "clReleaseEvent", CL_INVALID_EVENT},
};

// Each kind has its own graveyard, so that a stream of events does not push out a buffer.
static GQueue dead[G_N_ELEMENTS(kinds)];
static bool dead_may_return;

static GHashTable *by_handle(void)
{
    static GHashTable *table;
    if (!table)
        table = g_hash_table_new_full(NULL, NULL, NULL, object_unpin);
    return table;
}

void *object_pin(void *record)
{
    struct object *const object = record;
    if (object)
        object->pins++;
    return record;
}

void object_unpin(void *record)
{
    struct object *const object = record;
    if (!object || --object->pins > 0)
        return;
    if (object->on_free)
        object->on_free(object);
    g_free(object->name);
    g_free(object);
}

bool object_is_alive(const struct object *object)
{
    return object->references > 0 || object->dependants > 0;
}

const char *object_name(const struct object *object)
{
    return object->name ? object->name : kinds[object->kind].noun;
}

void *object_add(const void *handle, enum object_kind kind, size_t size, struct object *parent,
                 const struct site *created)
{
    struct object *const object = g_malloc0(size);
    *object = (struct object){
        .kind = kind, .handle = handle, .references = 1, .parent = parent, .created = created};
    if (parent)
        object_depend(parent);
    g_hash_table_insert(by_handle(), (void *)handle, object_pin(object));
    return object;
}

static void bury_if_dead(struct object *object)
{
    if (object_is_alive(object))
        return;
    GQueue *const graveyard = &dead[object->kind];
    g_queue_push_tail(graveyard, object_pin(object));
    if (object->on_death)
        object->on_death(object);
    if (object->parent)
        object_undepend(g_steal_pointer(&object->parent));
    if (graveyard->length > DEAD_KEPT) {
        struct object *const oldest = g_queue_pop_head(graveyard);
        if (g_hash_table_lookup(by_handle(), oldest->handle) == oldest)
            g_hash_table_remove(by_handle(), oldest->handle);
        object_unpin(oldest);
    }
}

void object_depend(struct object *object)
{
    object->dependants++;
    object_pin(object);
}

void object_undepend(struct object *object)
{
    object->dependants--;
    bury_if_dead(object);
    object_unpin(object);
}

// Dead or alive.
static struct object *look_up(const void *handle, enum object_kind kind)
{
    struct object *const object = g_hash_table_lookup(by_handle(), handle);
    if (!object || object->kind != kind || (dead_may_return && !object_is_alive(object)))
        return NULL;
    return object;
}

void *object_find(const void *handle, enum object_kind kind)
{
    struct object *const object = look_up(handle, kind);
    return object && object_is_alive(object) ? object : NULL;
}

static void refuse(struct call *call, const struct object *object, const char *code,
                   const char *what, const char *label)
{
    call_refuse_reported(call, kinds[object->kind].invalid);
    if (!report_is_new(code, object->released))
        return;
    json_t *const finding = news_finding(code, "%s %s", object_name(object), what);
    report_mark(finding, call_site(call), label);
    report_mark(finding, object->released, "the last reference was released here");
    report_mark(finding, object->created, "created here");
    news_fact(finding, "call", json_string(call->name));
    news_send(finding);
}

void *object_use(struct call *call, const void *handle, enum object_kind kind)
{
    struct object *const object = look_up(handle, kind);
    if (!handle)
        call_explain(call, "the handle given for %s is null", kinds[kind].noun);
    if (!object || object_is_alive(object))
        return object;
    refuse(call, object, "use-after-release", "is used after its release", "used here");
    return NULL;
}

void object_retain(struct call *call, const void *handle, enum object_kind kind)
{
    struct object *const object = object_use(call, handle, kind);
    if (object && !call->error) {
        object->references++;
        object->retained = call_site(call);
    }
}

void object_release(struct call *call, const void *handle, enum object_kind kind)
{
    struct object *const object = look_up(handle, kind);
    if (!object || call->error)
        return;
    if (object->references == 0) {
        refuse(call, object, "over-release", "is released once too often", "released again here");
    } else if (--object->references == 0) {
        object->released = call_site(call);
        bury_if_dead(object);
    }
}

void objects_forget_the_dead(void)
{
    dead_may_return = true;
}

void objects_visit(enum object_kind kind, void (*visit)(struct object *object))
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, by_handle());
    for (void *record; g_hash_table_iter_next(&each, NULL, &record);) {
        struct object *const object = record;
        if (object->kind == kind && object_is_alive(object))
            visit(object);
    }
}

static void report_leak(struct object *object)
{
    if (!object->references || !object->created || !report_is_new("leak", object->created))
        return;
    json_t *const finding = news_finding("leak", "%s is never released", object_name(object));
    report_as_hygiene(finding);
    report_mark(finding, object->created, "created here");
    report_mark(finding, object->retained, "retained here");
    news_note(finding, "it needs a call of %s", kinds[object->kind].release);
    news_fact(finding, "call", json_string(object->created->call));
    news_send(finding);
}

void objects_report_leaks(void)
{
    for (size_t kind = 0; kind < G_N_ELEMENTS(kinds); kind++)
        objects_visit(kind, report_leak);
}
