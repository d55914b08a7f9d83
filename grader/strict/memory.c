// The records of memory objects; see memory.h.
#include "strict/memory.h"

#include "strict/backing.h"
#include "strict/call.h"
#include "strict/counters.h"
#include "strict/maps.h"

static size_t bytes_held;
static struct ranges svm_blocks;

size_t device_bytes_held(void)
{
    return bytes_held;
}

bool memory_is_image(const struct memory *memory)
{
    return memory->type && memory->type != CL_MEM_OBJECT_BUFFER &&
           memory->type != CL_MEM_OBJECT_PIPE;
}

bool memory_is_coarse_svm(const struct memory *memory)
{
    return !memory->type && !(memory->flags & CL_MEM_SVM_FINE_GRAIN_BUFFER);
}

static const char *noun(const struct memory *memory)
{
    if (!memory->type)
        return "SVM block";
    if (memory->type == CL_MEM_OBJECT_BUFFER)
        return memory->root == memory ? "buffer" : "sub-buffer";
    return memory_is_image(memory) ? "image" : "pipe";
}

static void memory_died(struct object *object)
{
    struct memory *const memory = (struct memory *)object;
    maps_abandon(memory);
    if (memory->root != memory)
        return;
    bytes_held -= memory->size;
    ranges_remove(&svm_blocks, &memory->svm_range);
    g_clear_pointer(&memory->pointees, g_hash_table_unref);
    backing_report_unfetched(object);
    if (memory->users == 0 || !memory->type)
        backing_end(memory);
}

static void memory_freed(struct object *object)
{
    struct memory *const memory = (struct memory *)object;
    if (memory->root != memory)
        object_unpin(memory->root);
    spans_clear(&memory->host.stale);
    spans_clear(&memory->host.dirty);
}

struct memory *memory_add(struct call *call, const void *handle, cl_mem_object_type type,
                          cl_context context, struct memory *parent, size_t offset, size_t size)
{
    struct memory *const memory = object_add(
        handle, type ? OBJECT_MEMORY : OBJECT_SVM, sizeof *memory,
        parent ? &parent->object : object_find(context, OBJECT_CONTEXT), call_site(call));
    memory->root = parent ? object_pin(parent->root) : memory;
    memory->offset = parent ? parent->offset + offset : 0;
    memory->size = size;
    memory->type = type;
    memory->object.name = g_strdup_printf("the %zu-byte %s", size, noun(memory));
    memory->object.on_death = memory_died;
    memory->object.on_free = memory_freed;
    if (!parent) {
        count(COUNTER_allocations, 1, call->site);
        count(COUNTER_device_bytes, bytes_held += size, call->site);
    }
    if (!type)
        ranges_add(&svm_blocks, &memory->svm_range, (uintptr_t)handle, (uintptr_t)handle + size,
                   memory);
    return memory;
}

void memory_name_after(struct memory *memory, const char *parameter)
{
    if (memory->has_given_name || !parameter)
        return;
    memory->has_given_name = true;
    g_free(memory->object.name);
    memory->object.name = g_strdup_printf("the %s passed as `%s`", noun(memory), parameter);
}

struct memory *memory_at(const void *address)
{
    struct found found;
    ranges_find(&svm_blocks, (uintptr_t)address, (uintptr_t)address + 1, &found);
    return found.count ? found.owners[0] : NULL;
}

struct region memory_run(const struct memory *memory, size_t offset, size_t size)
{
    return region_run((memory ? memory->offset : 0) + offset, size);
}

struct region memory_pixels(const struct memory *image, const size_t *origin, const size_t *size)
{
    if (!image || !origin || !size)
        return region_run(0, 0);
    return region_box(image->offset, (size_t[]){origin[0] * image->element, origin[1], origin[2]},
                      (size_t[]){size[0] * image->element, size[1], size[2]}, image->row_pitch,
                      image->slice_pitch);
}

struct region memory_host_pixels(const struct memory *image, const void *pointer,
                                 const size_t *size, size_t row_pitch, size_t slice_pitch)
{
    if (!image || !size)
        return region_run(0, 0);
    // The second coordinate of a 1-D array picks an image, and those lie a slice apart.
    if (image->type == CL_MEM_OBJECT_IMAGE1D_ARRAY && slice_pitch) {
        row_pitch = slice_pitch;
        slice_pitch = 0;
    }
    return region_box((uintptr_t)pointer, NULL,
                      (size_t[]){size[0] * image->element, size[1], size[2]}, row_pitch,
                      slice_pitch);
}

void memory_check_host_flags(struct call *call, const struct memory *memory, bool reads,
                             bool writes)
{
    const cl_mem_flags flags = memory ? memory->flags : 0;
    const char *const against = flags & CL_MEM_HOST_NO_ACCESS               ? "NO_ACCESS"
                                : reads && (flags & CL_MEM_HOST_WRITE_ONLY) ? "WRITE_ONLY"
                                : writes && (flags & CL_MEM_HOST_READ_ONLY) ? "READ_ONLY"
                                                                            : NULL;
    if (!memory || !against)
        return;
    LOCKED;
    call_refuse(call, CL_INVALID_OPERATION);
    call_explain(call, "%s was created with CL_MEM_HOST_%s", object_name(&memory->object), against);
}

void memory_count_launch(struct memory *memory, const struct site *site)
{
    if (!first_this_round(&memory->counted_in_launch))
        return;
    if (!memory->type)
        count(COUNTER_svm_bytes, memory->size, site);
    else if (memory->root->host.address)
        count(COUNTER_host_ptr_bytes, memory->size, site);
    if (memory_is_image(memory))
        count(COUNTER_image_bytes, memory->size, site);
    if (memory->type == CL_MEM_OBJECT_PIPE)
        count(COUNTER_pipe_bytes, memory->size, site);
}
