// Pipe objects: buffers that start with the header of a ring and answer queries as pipes.
#include <stdatomic.h>
#include <stdlib.h>

#include "base/news.h"
#include "pipes/pipes.h"
#include "pipes/ring.h"

enum {
    PIPE_FLAGS = CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS,
    MOST_PACKETS = 1 << 30, // so that differences of positions fit an int
    GROUPS_IN_FLIGHT = 128, // on one compute unit; GPUs hold up to 40
};

_Static_assert(sizeof(struct fenceline_ring) <= FENCELINE_RING_HEADER_BYTES, "the header fits");

struct pipe {
    cl_mem_flags flags;
    cl_uint packet_bytes, max_packets;
    size_t ring_bytes;
};

static struct {
    GMutex lock;
    GHashTable *_Atomic by_memory; // of struct pipe; null until the first is made
} pipes;

static size_t driver_bytes(cl_mem memory)
{
    size_t bytes = 0;
    below.clGetMemObjectInfo(memory, CL_MEM_SIZE, sizeof bytes, &bytes, NULL);
    return bytes;
}

// NVIDIA's driver can give a dead pipe's handle to a new object before it calls forget_pipe. So a
// record counts only for an object of its ring's size, and is removed only by its own callback.
static bool find_pipe(cl_mem memory, struct pipe *copy)
{
    if (!pipes.by_memory)
        return false;
    g_mutex_lock(&pipes.lock);
    const struct pipe *const pipe = g_hash_table_lookup(pipes.by_memory, memory);
    if (pipe)
        *copy = *pipe;
    g_mutex_unlock(&pipes.lock);
    return pipe && driver_bytes(memory) == copy->ring_bytes;
}

bool is_supplied_pipe(cl_mem memory)
{
    struct pipe pipe;
    return find_pipe(memory, &pipe);
}

static void forget_pipe(cl_mem memory, void *record)
{
    g_mutex_lock(&pipes.lock);
    if (g_hash_table_lookup(pipes.by_memory, memory) == record)
        g_hash_table_remove(pipes.by_memory, memory);
    g_mutex_unlock(&pipes.lock);
    g_free(record);
}

static void remember_pipe(cl_mem memory, const struct pipe *pipe)
{
    struct pipe *const record = g_memdup2(pipe, sizeof *pipe);
    record->ring_bytes = driver_bytes(memory);
    g_mutex_lock(&pipes.lock);
    if (!pipes.by_memory)
        pipes.by_memory = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(pipes.by_memory, memory, record);
    g_mutex_unlock(&pipes.lock);
    below.clSetMemObjectDestructorCallback(memory, forget_pipe, record);
}

// The least mask of low bits under which `count` things have different numbers.
static unsigned mask_for(unsigned count)
{
    return count > 1 ? (1U << g_bit_storage(count - 1)) - 1 : 0;
}

static cl_mem create_ring(cl_context context, const struct pipe *pipe, cl_int *error)
{
    struct fenceline_ring ring = {.packet_bytes = pipe->packet_bytes,
                                  .max_packets = pipe->max_packets,
                                  .slot_mask = mask_for(pipe->max_packets),
                                  .mailbox_mask =
                                      mask_for(context_compute_units(context) * GROUPS_IN_FLIGHT)};
    const size_t block = FENCELINE_RING_HEADER_BYTES;
    ring.mailbox_block = 1 + (((size_t)ring.slot_mask + 1) * ring.packet_bytes + block - 1) / block;
    const size_t bytes =
        ring.mailbox_block * block + (ring.mailbox_mask + 1) * sizeof(struct fenceline_mailbox);
    struct fenceline_ring *const contents =
        bytes <= context_largest_allocation(context) ? calloc(bytes, 1) : NULL;
    *error = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    if (!contents)
        return NULL;
    *contents = ring;
    cl_mem memory = below.clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes,
                                         contents, error);
    free(contents);
    if (*error == CL_INVALID_BUFFER_SIZE)
        *error = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return memory;
}

static cl_int check_pipe(const struct pipe *pipe, const cl_pipe_properties *properties)
{
    if ((pipe->flags & ~(cl_mem_flags)PIPE_FLAGS) || properties)
        return CL_INVALID_VALUE;
    if (pipe->packet_bytes == 0 || pipe->packet_bytes > MOST_PACKET_BYTES || pipe->max_packets == 0)
        return CL_INVALID_PIPE_SIZE;
    return pipe->max_packets > MOST_PACKETS ? CL_MEM_OBJECT_ALLOCATION_FAILURE : CL_SUCCESS;
}

static cl_mem supply_pipe(cl_context context, const struct pipe *pipe,
                          const cl_pipe_properties *properties, cl_int *error_out)
{
    cl_int error = check_pipe(pipe, properties);
    cl_mem memory = error == CL_SUCCESS ? create_ring(context, pipe, &error) : NULL;
    if (memory)
        remember_pipe(memory, pipe);
    if (error_out)
        *error_out = error;
    return memory;
}

static cl_mem create_pipe(cl_context context, cl_mem_flags flags, cl_uint packet_bytes,
                          cl_uint max_packets, const cl_pipe_properties *properties, cl_int *error)
{
    static atomic_bool announced[2];
    const struct pipe pipe = {flags ? flags : PIPE_FLAGS, packet_bytes, max_packets, 0};
    const bool supplied = context_lacks_pipes(context);
    cl_mem memory =
        supplied ? supply_pipe(context, &pipe, properties, error)
                 : below.clCreatePipe(context, flags, packet_bytes, max_packets, properties, error);
    if (memory && !atomic_exchange(&announced[supplied], true))
        news_notice(supplied ? "pipes were supplied by Fenceline"
                             : "pipes were native on the real device; a simulator's are supplied");
    return memory;
}

// ---- Queries

static cl_int get_foreign_pipe_info(cl_mem memory, cl_pipe_info name, size_t capacity, void *out,
                                    size_t *size_out)
{
    cl_mem_object_type type = 0;
    below.clGetMemObjectInfo(memory, CL_MEM_TYPE, sizeof type, &type, NULL);
    return type == CL_MEM_OBJECT_PIPE ? below.clGetPipeInfo(memory, name, capacity, out, size_out)
                                      : CL_INVALID_MEM_OBJECT;
}

static cl_int get_pipe_info(cl_mem memory, cl_pipe_info name, size_t capacity, void *out,
                            size_t *size_out)
{
    struct pipe pipe;
    if (!find_pipe(memory, &pipe))
        return get_foreign_pipe_info(memory, name, capacity, out, size_out);
    switch (name) {
    case CL_PIPE_PACKET_SIZE:
        return layer_answer(&pipe.packet_bytes, sizeof(cl_uint), capacity, out, size_out);
    case CL_PIPE_MAX_PACKETS:
        return layer_answer(&pipe.max_packets, sizeof(cl_uint), capacity, out, size_out);
    case CL_PIPE_PROPERTIES:
        return layer_answer(NULL, 0, capacity, out, size_out);
    default:
        return CL_INVALID_VALUE;
    }
}

static cl_int get_memory_info(cl_mem memory, cl_mem_info name, size_t capacity, void *out,
                              size_t *size_out)
{
    struct pipe pipe = {0};
    const bool supplied = find_pipe(memory, &pipe);
    const cl_mem_object_type type = CL_MEM_OBJECT_PIPE;
    const size_t bytes = (size_t)pipe.packet_bytes * pipe.max_packets;
    if (supplied && name == CL_MEM_TYPE)
        return layer_answer(&type, sizeof type, capacity, out, size_out);
    if (supplied && name == CL_MEM_FLAGS)
        return layer_answer(&pipe.flags, sizeof pipe.flags, capacity, out, size_out);
    if (supplied && name == CL_MEM_SIZE)
        return layer_answer(&bytes, sizeof bytes, capacity, out, size_out);
    if (supplied && name == CL_MEM_HOST_PTR)
        return layer_answer(&(void *){NULL}, sizeof(void *), capacity, out, size_out);
    return below.clGetMemObjectInfo(memory, name, capacity, out, size_out);
}

void memory_install(cl_icd_dispatch *table)
{
    table->clCreatePipe = create_pipe;
    table->clGetPipeInfo = get_pipe_info;
    table->clGetMemObjectInfo = get_memory_info;
}
