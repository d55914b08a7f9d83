// Remembers who last touched each byte, and checks each access against that; see races.h.
#include "engine/races.h"
#include "engine/pipes.h"

#include "engine/report.h"

// Pages go by the bytes' real address, so that buffers which overlap share them.
enum { PAGE_BYTES = 256, WORD_SHIFT = 2 };
static const size_t MOST_BYTES = (size_t)1 << 29;

// Of many accesses, the ones that can stand for all: the last two items of the latest group, so
// that one of them is not the item that asks, and the last of the groups before.
struct several {
    struct access latest, other_item, other_group;
};

struct atomic_history {
    struct several reads, writes;
    struct access narrow;
};

struct cell {
    struct access write;
    struct several reads;
};

struct page {
    uintptr_t number;
    unsigned shift; // a cell covers a word, until an access splits one
    struct cell *cells;
    struct atomic_history *atomics; // null until the page has an atomic access
};

struct races {
    GHashTable *pages;
    size_t bytes;
};

// The access in hand.
struct check {
    struct run *run;
    const struct item *item;
    const struct op *op;
    const struct place *place;
    enum access_kind kind;
    const void *value;
    enum fence fence;
    struct access access;
    size_t offset, width; // of the cell in hand
};

static void free_page(void *freed)
{
    struct page *const page = freed;
    g_free(page->cells);
    g_free(page->atomics);
    g_free(page);
}

void races_free(struct races *races)
{
    g_hash_table_unref(races->pages);
    g_free(races);
}

// Null once the history has reached its limit, for a page that has none.
static struct page *find_page(struct run *run, struct object *object, uintptr_t address)
{
    const uintptr_t number = address / PAGE_BYTES;
    if (object->page && object->page->number == number)
        return object->page;
    if (!run->races) {
        run->races = g_new0(struct races, 1);
        run->races->pages = g_hash_table_new_full(NULL, NULL, NULL, free_page);
    }
    struct page *page = g_hash_table_lookup(run->races->pages, (void *)number);
    if (!page && run->races->bytes < MOST_BYTES) {
        page = g_new(struct page, 1);
        *page =
            (struct page){number, WORD_SHIFT, g_new0(struct cell, PAGE_BYTES >> WORD_SHIFT), NULL};
        run->races->bytes += (PAGE_BYTES >> WORD_SHIFT) * sizeof(struct cell);
        g_hash_table_insert(run->races->pages, (void *)number, page);
        if (run->races->bytes >= MOST_BYTES)
            news_notice("%s touches so much memory that only the first part was checked for races",
                        run->kernel->name);
    }
    return object->page = page;
}

static void *split_words(struct run *run, void *words, size_t size)
{
    if (!words)
        return NULL;
    char *const bytes = g_malloc_n(PAGE_BYTES, size);
    for (size_t i = 0; i < PAGE_BYTES; i++)
        memcpy(bytes + i * size, (char *)words + (i >> WORD_SHIFT) * size, size);
    run->races->bytes += PAGE_BYTES * size;
    g_free(words);
    return bytes;
}

static void prepare_page(const struct check *check, struct page *page)
{
    const uintptr_t edges = (uintptr_t)check->place->bytes | check->place->size;
    if (page->shift && edges % (1U << WORD_SHIFT)) {
        page->cells = split_words(check->run, page->cells, sizeof *page->cells);
        page->atomics = split_words(check->run, page->atomics, sizeof *page->atomics);
        page->shift = 0;
    }
    if (!page->atomics && check->kind >= ACCESS_ATOMIC_READ) {
        page->atomics = g_new0(struct atomic_history, PAGE_BYTES >> page->shift);
        check->run->races->bytes += (PAGE_BYTES >> page->shift) * sizeof *page->atomics;
    }
}

// Each group has local memory of its own.
static bool is_other(const struct check *check, const struct access *earlier)
{
    return earlier->item >= (check->fence == FENCE_LOCAL ? check->run->first_item : 1) &&
           earlier->item != check->access.item;
}

static void found(const struct check *check, const struct access *earlier, enum access_kind kind)
{
    const struct place *const place = check->place;
    const struct race race = {
        place->object,
        MAX(check->offset, place->offset),
        *earlier,
        check->access,
        kind,
        check->kind,
        kind == ACCESS_WRITE && check->value && !memcmp(check->value, place->bytes, place->size),
    };
    race_report(check->run, &race);
}

// A read that seemed to be of unwritten memory may only have come before the write that it races
// with. That race is then the cause.
static inline void compare(const struct check *check, const struct access *earlier,
                           enum access_kind kind)
{
    struct run *const run = check->run;
    if (is_other(check, earlier) && (!run->finding || run->unset_object == check->place->object) &&
        !order_before(run, check->item, check->fence, earlier))
        found(check, earlier, kind);
}

static void compare_several(const struct check *check, const struct several *several,
                            enum access_kind kind)
{
    compare(check, &several->latest, kind);
    compare(check, &several->other_item, kind);
    compare(check, &several->other_group, kind);
}

static void remember(const struct check *check, struct several *several)
{
    if (several->latest.item < check->run->first_item && several->latest.item)
        several->other_group = several->latest;
    else if (several->latest.item != check->access.item)
        several->other_item = several->latest;
    several->latest = check->access;
}

static void count_exchange(const struct check *check, const struct access *write)
{
    struct run *const run = check->run;
    if (!is_other(check, write))
        return;
    if (check->fence == FENCE_LOCAL)
        run_count(run, check->op, COUNT_local_exchanged, check->width);
    else if (!order_before(run, check->item, check->fence, write))
        return;
    else
        run_count(run, check->op,
                  write->item < run->first_item ? COUNT_handed_off : COUNT_global_exchanged,
                  check->width);
}

static void check_atomic(const struct check *check, struct atomic_history *history)
{
    const bool writes = check->kind & ACCESS_WRITE, narrow = check->kind & ACCESS_NARROW;
    const uint32_t first = check->run->first_item;
    if (history->narrow.item < first && (writes || history->writes.latest.item))
        compare(check, &history->narrow, ACCESS_ATOMIC_WRITE | ACCESS_NARROW);
    if (narrow && history->writes.latest.item < first)
        compare(check, &history->writes.latest, ACCESS_ATOMIC_WRITE);
    if (narrow)
        history->narrow = check->access;
    remember(check, writes ? &history->writes : &history->reads);
}

// An image does not show a work-item even its own write until a fence.
static void check_own_pixel(const struct check *check, const struct access *write)
{
    struct run *const run = check->run;
    const uint32_t fenced = MAX(check->item->view.image_fence_time, run->fenced[FENCE_IMAGE]);
    if (write->item == check->access.item && write->time >= fenced && report_wanted(run) &&
        run->code->ops[write->op].code == OP_IMAGE_WRITE)
        race_report_own_pixel(run, check->place->object, write, check->op);
}

static void check_cell(const struct check *check, struct cell *cell, struct atomic_history *atomics)
{
    const bool writes = check->kind & ACCESS_WRITE, atomic = check->kind >= ACCESS_ATOMIC_READ;
    compare(check, &cell->write, ACCESS_WRITE);
    if (writes) {
        compare_several(check, &cell->reads, ACCESS_READ);
    } else {
        const struct access *const update = atomics ? &atomics->writes.latest : NULL;
        const bool updated = update && update->item && update->time >= cell->write.time;
        if (check->fence == FENCE_IMAGE)
            check_own_pixel(check, &cell->write);
        count_exchange(check, updated ? update : &cell->write);
        if (updated && check->fence == FENCE_LOCAL && is_other(check, update))
            run_count(check->run, check->op, COUNT_local_totals_read, check->width);
    }
    if (atomics && atomic) {
        // An update reads too, so atomic_xchg or atomic_or can take what another group handed off.
        if (writes && check->fence != FENCE_LOCAL &&
            atomics->writes.latest.item < check->run->first_item)
            count_exchange(check, &atomics->writes.latest);
        check_atomic(check, atomics);
        return;
    }
    if (atomics) {
        compare_several(check, &atomics->writes, ACCESS_ATOMIC_WRITE);
        if (writes)
            compare_several(check, &atomics->reads, ACCESS_ATOMIC_READ);
    }
    if (writes)
        cell->write = check->access;
    else
        remember(check, &cell->reads);
}

void races_check(struct run *run, const struct item *item, const struct op *op,
                 const struct place *place, enum access_kind kind, const void *value)
{
    if (place->object->never_written || (run->pipes && pipes_excuse_race(place, value)))
        return;
    if (run->settings->trace)
        race_log(run, item, op, place, kind);
    struct check check = {run,
                          item,
                          op,
                          place,
                          kind,
                          value,
                          fence_of(place->object),
                          .access = {item->number, run->now, op - run->code->ops}};
    for (size_t done = 0; done < place->size; done += check.width) {
        const uintptr_t address = (uintptr_t)place->bytes + done;
        struct page *const page = find_page(run, place->object, address);
        if (!page)
            return;
        prepare_page(&check, page);
        const size_t index = address % PAGE_BYTES >> page->shift;
        check.offset = place->offset + done;
        check.width = (size_t)1 << page->shift;
        check_cell(&check, &page->cells[index], page->atomics ? &page->atomics[index] : NULL);
    }
}

bool races_written(struct run *run, struct object *object, size_t offset)
{
    const uintptr_t address = (uintptr_t)object->bytes + offset;
    const struct page *const page = find_page(run, object, address);
    return page && page->cells[address % PAGE_BYTES >> page->shift].write.item;
}
