// Shared virtual memory: blocks, their maps, and the commands that copy and fill them.
#include "strict/backing.h"
#include "strict/enqueue.h"
#include "strict/install.h"
#include "strict/maps.h"
#include "strict/modest.h"

static void *allocate(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment)
{
    struct call call = call_start("clSVMAlloc");
    call_uses(&call, context, OBJECT_CONTEXT);
    limit_allocation(&call, size);
    void *const block = FORWARD_CREATE(&call, below.clSVMAlloc(context, flags, size, alignment));
    if (block) {
        LOCKED;
        struct memory *const memory = memory_add(&call, block, 0, context, NULL, 0, size);
        memory->flags = flags;
        if (memory_is_coarse_svm(memory))
            backing_begin(memory, block);
    } else {
        call_refuse(&call, CL_MEM_OBJECT_ALLOCATION_FAILURE);
        call_explain(&call, "it gave null for %zu bytes; the device may have no SVM of this kind",
                     size);
    }
    return call_end_create(&call, block, NULL);
}

static void free_block(cl_context context, void *block)
{
    struct call call = call_start("clSVMFree");
    call_uses(&call, context, OBJECT_CONTEXT);
    bool is_in_use = false;
    {
        LOCKED;
        const struct memory *const memory = object_find(block, OBJECT_SVM);
        const struct command *const user =
            memory && !memory->free_is_enqueued ? backing_user(memory) : NULL;
        is_in_use = user;
        if (user)
            report_freed_in_use(memory, call_site(&call), user);
        object_release(&call, block, OBJECT_SVM);
    }
    if (!call.error && !is_in_use) // the driver may be using it, so it is never given back
        below.clSVMFree(context, block);
    call_end(&call);
}

// The block that holds `pointer`, pinned for the call, or null.
static struct memory *block_at(struct enqueue *it, const void *pointer)
{
    LOCKED;
    return it->used[it->used[0] != NULL] = object_pin(memory_at(pointer));
}

static struct region part_of(const struct memory *block, const void *pointer, size_t size)
{
    return region_run((uintptr_t)pointer - (block ? (uintptr_t)block->object.handle : 0), size);
}

static cl_int enqueue_free(cl_command_queue queue, cl_uint count, void **blocks,
                           void(CL_CALLBACK *function)(cl_command_queue, cl_uint, void **, void *),
                           void *data, WAIT_PARAMETERS)
{
    struct enqueue it = enqueue_start("clEnqueueSVMFree", COMMAND_FILL, queue, WAITS);
    for (cl_uint i = 0; blocks && i < count && !it.call.error; i++) {
        LOCKED;
        struct memory *const memory = object_find(blocks[i], OBJECT_SVM);
        if (memory) {
            access_add(it.command,
                       (struct access){memory, region_run(0, memory->size), .writes = true});
            memory->free_is_enqueued = true;
            backing_end(memory);
        }
        if (!function)
            object_release(&it.call, blocks[i], OBJECT_SVM);
    }
    FORWARD(&it.call,
            below.clEnqueueSVMFree(queue, count, blocks, function, data, FORWARDED_WAITS(&it)));
    return enqueue_end(&it);
}

static cl_int copy(cl_command_queue queue, cl_bool blocking, void *target, const void *source,
                   size_t size, WAIT_PARAMETERS)
{
    struct enqueue it = enqueue_start("clEnqueueSVMMemcpy", COMMAND_COPY, queue, WAITS);
    struct memory *const from = block_at(&it, source), *const to = block_at(&it, target);
    if (!from != !to)
        it.command->class = from ? COMMAND_READ : COMMAND_WRITE;
    enqueue_blocks(&it, blocking);
    enqueue_reads(&it, from, part_of(from, source, size));
    enqueue_writes(&it, to, part_of(to, target, size));
    if (!from)
        enqueue_host(&it, region_run((uintptr_t)source, size), HOST_READ);
    if (!to)
        enqueue_host(&it, region_run((uintptr_t)target, size), HOST_WRITE);
    FORWARD(&it.call,
            below.clEnqueueSVMMemcpy(queue, blocking, target, source, size, FORWARDED_WAITS(&it)));
    return enqueue_end(&it);
}

static cl_int fill(cl_command_queue queue, void *target, const void *pattern, size_t pattern_size,
                   size_t size, WAIT_PARAMETERS)
{
    struct enqueue it = enqueue_start("clEnqueueSVMMemFill", COMMAND_FILL, queue, WAITS);
    struct memory *const block = block_at(&it, target);
    enqueue_writes(&it, block, part_of(block, target, size));
    if (!block)
        enqueue_host(&it, region_run((uintptr_t)target, size), HOST_WRITE);
    FORWARD(&it.call, below.clEnqueueSVMMemFill(queue, target, pattern, pattern_size, size,
                                                FORWARDED_WAITS(&it)));
    enqueue_took_pattern(&it, pattern, pattern_size);
    return enqueue_end(&it);
}

static cl_int map(cl_command_queue queue, cl_bool blocking, cl_map_flags flags, void *pointer,
                  size_t size, WAIT_PARAMETERS)
{
    struct enqueue it = enqueue_start("clEnqueueSVMMap", COMMAND_MAP, queue, WAITS);
    struct memory *const block = block_at(&it, pointer);
    const struct region place = part_of(block, pointer, size);
    enqueue_check_range(&it, block, place);
    if (block && size > block->size - place.start)
        call_refuse(&it.call, CL_INVALID_VALUE);
    enqueue_blocks(&it, blocking);
    FORWARD(&it.call,
            below.clEnqueueSVMMap(queue, blocking, flags, pointer, size, FORWARDED_WAITS(&it)));
    if (block && memory_is_coarse_svm(block) && !it.call.error) {
        LOCKED;
        struct mapping *const mapping = mapping_new(block, flags, place);
        mapping->host = region_run((uintptr_t)pointer, size);
        // What malloc left in a new block must not pass for pointers.
        if (blocking && !block->used && mapping_writes(mapping))
            region_poison(&mapping->host);
        mapping_open(mapping, it.command, blocking);
        mapping_unpin(mapping);
    }
    return enqueue_end(&it);
}

// Notes the other blocks that the host has stored pointers to, through a map that is ending.
static void note_pointers(const struct mapping *mapping)
{
    LOCKED;
    struct memory *const block = mapping->memory;
    if (!mapping_writes(mapping) || !mapping->map->finished)
        return;
    if (mapping->place.width == block->size)
        g_clear_pointer(&block->pointees, g_hash_table_unref);
    const uintptr_t first = (mapping->host.start + sizeof(void *) - 1) & -sizeof(void *);
    for (uintptr_t at = first; at + sizeof(void *) <= region_end(&mapping->host);
         at += sizeof(void *)) {
        struct memory *const pointee = memory_at(*(void *const *)at);
        if (!pointee || pointee == block)
            continue;
        if (!block->pointees)
            block->pointees = g_hash_table_new_full(NULL, NULL, object_unpin, NULL);
        if (!g_hash_table_contains(block->pointees, pointee))
            g_hash_table_add(block->pointees, object_pin(pointee));
    }
}

static cl_int unmap(cl_command_queue queue, void *pointer, WAIT_PARAMETERS)
{
    struct enqueue it = enqueue_start("clEnqueueSVMUnmap", COMMAND_UNMAP, queue, WAITS);
    const struct memory *const block = block_at(&it, pointer);
    struct mapping *const mapping =
        block && memory_is_coarse_svm(block) ? mapping_claim(&it.call, block, pointer) : NULL;
    if (mapping)
        note_pointers(mapping);
    FORWARD(&it.call, below.clEnqueueSVMUnmap(queue, pointer, FORWARDED_WAITS(&it)));
    mapping_settle(&it.call, mapping, it.command);
    return enqueue_end(&it);
}

static cl_int migrate(cl_command_queue queue, cl_uint count, const void **pointers,
                      const size_t *sizes, cl_mem_migration_flags flags, WAIT_PARAMETERS)
{
    struct enqueue it = enqueue_start("clEnqueueSVMMigrateMem", COMMAND_COPY, queue, WAITS);
    for (cl_uint i = 0; pointers && i < count; i++) {
        LOCKED;
        struct memory *const block = memory_at(pointers[i]);
        if (block)
            enqueue_migrates(&it, block,
                             sizes && sizes[i] ? part_of(block, pointers[i], sizes[i])
                                               : memory_run(block, 0, block->size),
                             flags);
    }
    FORWARD(&it.call, below.clEnqueueSVMMigrateMem(queue, count, pointers, sizes, flags,
                                                   FORWARDED_WAITS(&it)));
    return enqueue_end(&it);
}

void install_svm(cl_icd_dispatch *table)
{
    table->clSVMAlloc = allocate;
    table->clSVMFree = free_block;
    table->clEnqueueSVMFree = enqueue_free;
    table->clEnqueueSVMMemcpy = copy;
    table->clEnqueueSVMMemFill = fill;
    table->clEnqueueSVMMap = map;
    table->clEnqueueSVMUnmap = unmap;
    table->clEnqueueSVMMigrateMem = migrate;
}
