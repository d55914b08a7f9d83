// Judges the host's use of USE_HOST_PTR memory and SVM; see backing.h.
#include "strict/backing.h"

#include "strict/call.h"
#include "strict/maps.h"
#include "strict/sanitizer.h"

#define IMPLIED "the specification implies this rule: the device may keep its own copy"

void report_freed_in_use(const struct memory *root, const struct site *freed,
                         const struct command *user)
{
    if (!report_is_new("freed-in-use", root->object.created))
        return;
    json_t *const finding = news_finding("freed-in-use", "the memory of %s is freed while %s",
                                         object_name(&root->object),
                                         user ? "a command may still use it" : "the object exists");
    report_mark(finding, freed, "freed here");
    report_mark(finding, user ? user->site : NULL, "the host has not waited for this command");
    report_mark(finding, root->object.created, "created here");
    if (!freed)
        news_note(finding, "the memory is a variable whose block has ended");
    news_note(finding, root->type ? "wait for its commands and release the object, then free"
                                  : "wait for its commands first, or use clEnqueueSVMFree");
    news_send(finding);
}

// `touch` is null if `site` is where the store was.
static void report_unmapped(const struct memory *root, const struct touch *touch,
                            const struct site *site, const struct site *device, bool is_sure)
{
    const char *const code = root->type ? "host-ptr-unmapped" : "svm-unmapped";
    if (!report_is_new(code, root->object.created))
        return;
    json_t *const finding =
        news_finding(code, "%s%s is %s with no map", root->type ? "the host memory of " : "",
                     object_name(&root->object), touch ? touch_verb(touch) : "written");
    if (touch)
        touch_mark(finding, touch);
    report_mark(finding, site, "written here");
    report_mark(finding, device, "the device uses the object here");
    report_mark(finding, root->host.unmapped, "last unmapped here");
    report_mark(finding, root->object.created,
                root->type ? "created with CL_MEM_USE_HOST_PTR here" : "allocated here");
    if (root->type)
        news_note(finding, IMPLIED);
    if (is_sure)
        news_send(finding);
    else
        report_guess(finding);
}

static const struct access *pending_access(const struct ranges *set, const struct region *bytes)
{
    struct found found;
    ranges_find(set, bytes->start, region_end(bytes), &found);
    for (size_t i = 0; i < found.count; i++) {
        const struct access *const access = found.owners[i];
        if (!access->in_place && regions_overlap(&access->bytes, bytes))
            return access;
    }
    return NULL;
}

// Finding a line is slow, so a run of neighbouring stores goes by the line of its first.
static void note_store(struct backing *host, const struct touch *touch, const struct region *bytes)
{
    const size_t before = bytes->start > 0;
    const struct region around = region_run(bytes->start - before, before + bytes->width + 1);
    const struct site *site = touch->by ? touch->by->site : spans_find(&host->dirty, &around);
    if (!site && !spans_are_full(&host->dirty))
        site = site_here("");
    if (site)
        spans_add(&host->dirty, bytes, site);
    spans_remove(&host->stale, bytes);
    host->digest = 0; // this store is accounted for
}

static bool judge_unmapped(struct memory *root, const struct touch *touch,
                           const struct region *bytes)
{
    struct backing *const host = &root->host;
    if (touch->access == HOST_READ) {
        const struct site *const staled = spans_find(&host->stale, bytes);
        // Without hooks, the host may have replaced the stale bytes unseen.
        if (!guards_see_host() || !staled)
            return true;
        report_unmapped(root, touch, NULL, staled, host->surely_stale);
        return false;
    }
    const struct access *pending = pending_access(&root->writers, bytes);
    pending = pending ? pending : pending_access(&root->readers, bytes);
    if (pending) {
        report_unmapped(root, touch, NULL, pending->command->site, true);
        return false;
    }
    note_store(host, touch, bytes);
    return true;
}

static bool is_in_place(const struct command *command, const struct memory *root)
{
    const struct access *const access =
        command && command->accesses ? command->accesses->pdata[0] : NULL;
    return access && access->in_place && access->memory->root == root;
}

static bool judge(void *owner, const struct touch *touch)
{
    struct memory *const root = owner;
    const uintptr_t base = root->host.address;
    if (touch->access == HOST_FREE) {
        report_freed_in_use(root, site_here(""), accesses_any(root));
        return false;
    }
    if (is_in_place(touch->by, root))
        return true;
    uintptr_t start = MAX(touch->bytes.start, base);
    const uintptr_t end = MIN(region_end(&touch->bytes), base + root->size);
    if (!maps_judge(root, touch, &start, end))
        return false;
    if (start >= end)
        return true;
    const struct region unmapped = region_run(start - base, end - start);
    if (root->type)
        return judge_unmapped(root, touch, &unmapped);
    report_unmapped(root, touch, NULL, NULL, true);
    return false;
}

static void report_overlap(const struct memory *root, const struct memory *other,
                           const struct command *command)
{
    if (!report_is_new("host-ptr-overlap", root->object.created))
        return;
    json_t *const finding =
        news_finding("host-ptr-overlap", "%s is made over host memory that %s already uses",
                     object_name(&root->object), object_name(&other->object));
    report_mark(finding, root->object.created, "created here");
    report_mark(finding, other->object.created, "the other was created here");
    report_mark(finding, command->site, "this command runs while both exist");
    news_note(finding, "make one buffer, and sub-buffers of it");
    news_send(finding);
}

static void raise_guard(struct memory *root)
{
    root->host.guard = (struct guard){.judge = judge, .owner = root, .hears_reads = true};
    guard_raise(&root->host.guard, root->host.address, root->host.address + root->size);
}

// Making the new object before releasing the old is harmless, so only a command is a fault.
static void check_rival(struct memory *root, const struct command *command)
{
    struct memory *const rival = root->host.rival;
    if (!rival)
        return;
    if (!object_is_alive(&rival->object)) {
        g_clear_pointer(&root->host.rival, object_unpin);
        raise_guard(root);
    } else if (root->host.is_newer) {
        report_overlap(root, rival, command);
    } else {
        report_overlap(rival, root, command);
    }
}

// SVM may be reached through the maps of the block or of an object over it, so neither is guarded.
static void wrap_block(struct memory *root, struct memory *block)
{
    root->host.block = object_pin(block);
    block->host.wrappers = g_slist_prepend(block->host.wrappers, root);
    block->used = true;
    guard_lower(&block->host.guard);
}

static void unwrap_block(struct memory *root)
{
    struct memory *const block = g_steal_pointer(&root->host.block);
    block->host.wrappers = g_slist_remove(block->host.wrappers, root);
    if (!block->host.wrappers && object_is_alive(&block->object) && memory_is_coarse_svm(block))
        raise_guard(block);
    object_unpin(block);
}

void backing_begin(struct memory *root, const void *address)
{
    struct backing *const host = &root->host;
    const struct region bytes = region_run(host->address = (uintptr_t)address, root->size);
    struct memory *const block = root->type ? memory_at(address) : NULL;
    if (block) {
        wrap_block(root, block);
        return;
    }
    struct found found;
    guards_find(&bytes, &found);
    for (size_t i = 0; i < found.count; i++) {
        const struct guard *const guard = found.owners[i];
        struct memory *const other = guard->judge == judge ? guard->owner : NULL;
        if (!other || !root->type)
            continue;
        const bool is_shared = object_is_alive(&other->object);
        // Either guard would object to maps of the other object.
        backing_end(other);
        if (is_shared) {
            host->rival = object_pin(other);
            host->is_newer = true;
            other->host.rival = object_pin(root);
            other->host.is_newer = false;
            return;
        }
    }
    raise_guard(root);
    if (root->type && found.count == 0)
        host->digest = region_digest(&bytes);
}

void backing_end(struct memory *root)
{
    guard_lower(&root->host.guard);
    g_clear_pointer(&root->host.rival, object_unpin);
    root->host.digest = 0;
    if (root->host.block)
        unwrap_block(root);
}

const struct command *backing_user(const struct memory *root)
{
    const struct command *user = accesses_any(root);
    for (const GSList *link = root->host.wrappers; link && !user; link = link->next)
        user = accesses_any(link->data);
    return user;
}

void backing_check_alive(const struct access *access)
{
    const struct memory *const root = access->memory->root;
    if (root->type && root->host.guard.range.owner && sanitizer_forbids(root->host.address) &&
        !fault_has_struck())
        report_freed_in_use(root, NULL, access->command);
}

void backing_compare(struct memory *root, const struct command *command)
{
    const struct region bytes = region_run(root->host.address, root->size);
    const uint64_t digest = root->host.digest;
    root->host.digest = 0;
    if (digest && command->class == COMMAND_KERNEL && digest != region_digest(&bytes))
        report_unmapped(root, NULL, NULL, command->site, true);
}

void backing_check_use(const struct access *access)
{
    struct memory *const root = access->memory->root;
    struct backing *const host = &root->host;
    const struct command *const command = access->command;
    const struct region *const bytes = &access->bytes;
    check_rival(root, command);
    host->fetched |= command->class == COMMAND_MAP || command->class == COMMAND_READ;
    if (access->in_place) {
        spans_remove(&host->dirty, bytes);
        spans_remove(&host->stale, bytes);
        return;
    }
    if (command->class == COMMAND_MAP && command->mapping->flags == CL_MAP_WRITE_INVALIDATE_REGION)
        spans_remove(&host->dirty, bytes);
    const struct site *const dirtied = access->reads ? spans_find(&host->dirty, bytes) : NULL;
    if (dirtied)
        report_unmapped(root, NULL, dirtied, command->site, true);
    if (access->writes && command->class != COMMAND_MAP && command->class != COMMAND_UNMAP) {
        spans_remove(&host->dirty, bytes);
        spans_add(&host->stale, bytes, command->site);
        host->surely_stale |= !access->guessed;
        host->staled = command->site;
        host->fetched = false;
    }
}

void backing_report_unfetched(struct object *memory)
{
    const struct backing *const host = &((struct memory *)memory)->host;
    if (!host->cached || !host->surely_stale || host->fetched ||
        !report_is_new("host-ptr-unmapped, perhaps", memory->created))
        return;
    json_t *const finding =
        news_finding("host-ptr-unmapped", "%s is written by the device, and not mapped afterwards",
                     object_name(memory));
    news_severity(finding, "cause");
    report_mark(finding, host->staled, "written here");
    report_mark(finding, memory->created, "created with CL_MEM_USE_HOST_PTR here");
    news_note(finding, "only a map brings the results to the host memory; clFinish does not");
    news_send(finding);
}
