// Shadow memory for maps; see shadow.h.
#include "strict/shadow.h"

#include <glib.h>
#include <sys/mman.h>

#include "base/layer.h"

enum {
    PAGE = 4096,
    POISONED_MARGIN = 256,
    // A margin is as wide as the object, up to this, to catch an index meant for the whole object.
    WIDEST_MARGIN = 1 << 20,
    LARGEST_POISONED = 16 << 20,
};

static size_t whole_pages(size_t size)
{
    return (size + PAGE - 1) / PAGE * PAGE;
}

static void poison(uintptr_t start, size_t size)
{
    const struct region bytes = region_run(start, size);
    region_poison(&bytes);
}

struct shadow *shadow_new(size_t offset, size_t size, size_t object_size)
{
    const size_t margin = whole_pages(MIN(object_size, WIDEST_MARGIN));
    const size_t total = margin + whole_pages(offset % PAGE + size) + margin;
    void *const pages = mmap(NULL, total, PROT_READ | PROT_WRITE,
                             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pages == MAP_FAILED)
        return NULL;
    if (size > LARGEST_POISONED)
        madvise(pages, total, MADV_HUGEPAGE);
    struct shadow *const shadow = g_atomic_rc_box_new0(struct shadow);
    shadow->first = (uintptr_t)pages;
    shadow->last = shadow->first + total;
    shadow->start = shadow->first + margin + offset % PAGE;
    shadow->end = shadow->start + size;
    poison(shadow->start - POISONED_MARGIN, POISONED_MARGIN);
    poison(shadow->end, POISONED_MARGIN);
    return shadow;
}

static void unmap_pages(void *released)
{
    const struct shadow *const shadow = released;
    munmap((void *)shadow->first, shadow->last - shadow->first);
}

void shadow_release(struct shadow *shadow)
{
    g_atomic_rc_box_release_full(shadow, unmap_pages);
}

static void CL_CALLBACK release_on_completion(cl_event event G_GNUC_UNUSED,
                                              cl_int status G_GNUC_UNUSED, void *shadow)
{
    shadow_release(shadow);
}

void shadow_keep_until(struct shadow *shadow, cl_event event)
{
    below.clSetEventCallback(event, CL_COMPLETE, release_on_completion,
                             g_atomic_rc_box_acquire(shadow));
}

bool shadow_margins_intact(const struct shadow *shadow)
{
    return holds_poison(shadow->start - POISONED_MARGIN, shadow->start) &&
           holds_poison(shadow->end, shadow->end + POISONED_MARGIN);
}

void shadow_spoil(struct shadow *shadow)
{
    shadow->spoiled = shadow->end - shadow->start <= LARGEST_POISONED;
    if (shadow->spoiled)
        poison(shadow->start, shadow->end - shadow->start);
    else
        madvise((void *)shadow->first, shadow->last - shadow->first, MADV_DONTNEED);
}

bool shadow_still_spoiled(const struct shadow *shadow)
{
    return !shadow->spoiled || holds_poison(shadow->start, shadow->end);
}
