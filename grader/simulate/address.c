// Asks the driver once for each object's address; see address.h.
//
// Each native kernel gets a single object with no sub-buffers. Given several, PoCL 3 to 5 sort them
// but not the places for their addresses; given a parent, PoCL 7 writes beyond those places.
#include "simulate/address.h"

#include "simulate/program.h"
#include "simulate/simulate.h"

struct record {
    cl_event told;
    unsigned char *address;
};

// The native kernel's argument.
struct question {
    struct record *record;
    unsigned char *address; // filled in by the driver
};

static struct {
    GMutex lock;
    GHashTable *records; // cl_mem -> struct record
} addresses;

static void CL_CALLBACK take_answer(void *argument)
{
    const struct question *const question = argument;
    question->record->address = question->address;
}

static void CL_CALLBACK forget(cl_mem root, void *data)
{
    struct record *const record = data;
    below.clReleaseEvent(record->told);
    HOLD(&addresses.lock);
    g_hash_table_remove(addresses.records, root);
}

// On a queue of its own, where nothing can hold it up.
static bool ask(cl_mem root, struct record *record)
{
    cl_context context;
    if (below.clGetMemObjectInfo(root, CL_MEM_CONTEXT, sizeof context, &context, NULL))
        return false;
    cl_command_queue queue = below.clCreateCommandQueue(context, context_device(context), 0, NULL);
    if (!queue)
        return false;
    struct question question = {.record = record};
    const void *place = &question.address;
    const cl_int error = below.clEnqueueNativeKernel(queue, take_answer, &question, sizeof question,
                                                     1, &root, &place, 0, NULL, &record->told);
    below.clReleaseCommandQueue(queue);
    return error == CL_SUCCESS;
}

static const struct record *record_of(cl_mem root)
{
    HOLD(&addresses.lock);
    const struct record *const known = g_hash_table_lookup(addresses.records, root);
    if (known)
        return known;
    g_autofree struct record *record = g_new0(struct record, 1);
    if (!ask(root, record))
        return NULL;
    below.clSetMemObjectDestructorCallback(root, forget, record);
    g_hash_table_insert(addresses.records, root, record);
    return g_steal_pointer(&record);
}

unsigned char *address_of(cl_mem root)
{
    const struct record *const record = record_of(root);
    return record && below.clWaitForEvents(1, &record->told) == CL_SUCCESS ? record->address : NULL;
}

static cl_mem create_sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                                const void *region, cl_int *error)
{
    cl_mem grandparent;
    if (below.clGetMemObjectInfo(parent, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof grandparent,
                                 &grandparent, NULL) == CL_SUCCESS &&
        !grandparent)
        record_of(parent);
    return below.clCreateSubBuffer(parent, flags, type, region, error);
}

void address_install(cl_icd_dispatch *table)
{
    addresses.records = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    table->clCreateSubBuffer = create_sub_buffer;
}
