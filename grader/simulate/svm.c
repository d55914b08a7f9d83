// Follows clSVMAlloc and clSVMFree; see svm.h.
#include "simulate/svm.h"

#include "simulate/simulate.h"

// One that clEnqueueSVMFree frees stays here until its addresses are given out again, since
// launches that were enqueued earlier still need it.
static struct {
    GMutex lock;
    GTree *by_start; // address -> struct allocation; none overlap
} allocations;

static int compare_addresses(const void *a, const void *b, G_GNUC_UNUSED void *nothing)
{
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

// The last allocation that starts at or before `address`, if it reaches as far as `limit`.
static const struct allocation *reaching(const void *address, const void *limit)
{
    GTreeNode *const after = g_tree_upper_bound(allocations.by_start, address);
    GTreeNode *const node =
        after ? g_tree_node_previous(after) : g_tree_node_last(allocations.by_start);
    const struct allocation *const found = node ? g_tree_node_value(node) : NULL;
    return found && (uintptr_t)found->start + found->size >= (uintptr_t)limit ? found : NULL;
}

bool svm_find(const void *pointer, struct allocation *allocation)
{
    HOLD(&allocations.lock);
    const struct allocation *const found = reaching(pointer, pointer);
    if (found)
        *allocation = *found;
    return found;
}

bool svm_exists(void)
{
    HOLD(&allocations.lock);
    return g_tree_nnodes(allocations.by_start) > 0;
}

static void *allocate(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment)
{
    unsigned char *const start = below.clSVMAlloc(context, flags, size, alignment);
    if (!start)
        return NULL;
    HOLD(&allocations.lock);
    for (const struct allocation *old; (old = reaching(start + size - 1, start + 1));)
        g_tree_remove(allocations.by_start, old->start);
    const struct allocation allocation = {start, size, flags};
    g_tree_insert(allocations.by_start, start, g_memdup2(&allocation, sizeof allocation));
    return start;
}

static void free_now(cl_context context, void *pointer)
{
    g_mutex_lock(&allocations.lock);
    g_tree_remove(allocations.by_start, pointer);
    g_mutex_unlock(&allocations.lock);
    below.clSVMFree(context, pointer);
}

void svm_install(cl_icd_dispatch *table)
{
    allocations.by_start = g_tree_new_full(compare_addresses, NULL, NULL, g_free);
    table->clSVMAlloc = allocate;
    table->clSVMFree = free_now;
}
