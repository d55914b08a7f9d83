// Judges the host's use of USE_HOST_PTR memory and SVM; see backing.h.
#include "strict/backing.h"

#include "strict/maps.h"

#define IMPLIED "the specification implies this rule: the device may keep its own copy"

static bool spans_meet(struct span one, struct span other)
{
    return MAX(one.start, other.start) < MIN(one.end, other.end);
}

static void span_include(struct span *span, struct span more)
{
    *span = span->start == span->end
                ? more
                : (struct span){MIN(span->start, more.start), MAX(span->end, more.end)};
}

// A span cannot hold a hole, so of what lies on both sides of `gone` only the end stays.
static void span_exclude(struct span *span, struct span gone)
{
    if (!spans_meet(*span, gone))
        return;
    if (gone.end < span->end)
        span->start = gone.end;
    else
        span->end = MAX(span->start, gone.start);
}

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

static const struct access *pending_access(const struct ranges *set, struct span bytes)
{
    struct found found;
    ranges_find(set, bytes.start, bytes.end, &found);
    for (size_t i = 0; i < found.count; i++) {
        const struct access *const access = found.owners[i];
        if (!access->in_place)
            return access;
    }
    return NULL;
}

static bool judge_unmapped(struct memory *root, const struct touch *touch, struct span bytes)
{
    struct backing *const host = &root->host;
    if (touch->access == HOST_READ) {
        // Without hooks, the host may have replaced the stale bytes unseen.
        if (!guards_see_host() || !spans_meet(host->stale, bytes))
            return true;
        report_unmapped(root, touch, NULL, host->staled, host->surely_stale);
        return false;
    }
    const struct access *pending = pending_access(&root->writers, bytes);
    pending = pending ? pending : pending_access(&root->readers, bytes);
    if (pending) {
        report_unmapped(root, touch, NULL, pending->command->site, true);
        return false;
    }
    if (host->dirty.start == host->dirty.end)
        host->dirtied = touch->by ? touch->by->site : site_here("");
    host->digest = 0; // this store is accounted for
    span_include(&host->dirty, bytes);
    span_exclude(&host->stale, bytes);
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
    if (root->type)
        return judge_unmapped(root, touch, (struct span){start - base, end - base});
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

void backing_begin(struct memory *root, const void *address)
{
    struct backing *const host = &root->host;
    const struct region bytes = region_run(host->address = (uintptr_t)address, root->size);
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
        if (is_shared && other->type) {
            host->rival = object_pin(other);
            host->is_newer = true;
            other->host.rival = object_pin(root);
            other->host.is_newer = false;
        }
        other->used = true;
        if (is_shared)
            return;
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
    const struct span bytes = {access->bytes.start, region_end(&access->bytes)};
    check_rival(root, command);
    host->fetched |= command->class == COMMAND_MAP || command->class == COMMAND_READ;
    if (access->in_place) {
        span_exclude(&host->dirty, bytes);
        span_exclude(&host->stale, bytes);
        return;
    }
    if (access->reads && spans_meet(host->dirty, bytes))
        report_unmapped(root, NULL, host->dirtied, command->site, true);
    if (access->writes && command->class != COMMAND_MAP && command->class != COMMAND_UNMAP) {
        span_exclude(&host->dirty, bytes);
        span_include(&host->stale, bytes);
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
