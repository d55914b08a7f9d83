// The table of guarded host memory; see guards.h.
#include "strict/guards.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdatomic.h>

#include "strict/commands.h"

static struct ranges guards;
static struct hooks *hooks;

static bool host_touches(uintptr_t start, size_t size, enum host_access access)
{
    LOCKED;
    return guards_allow(&(struct touch){region_run(start, size), access, NULL});
}

// A child has its own copy of the guarded memory, which no command uses.
static void leave_child_alone(void)
{
    if (hooks && guards.root)
        hooks->touch = NULL;
}

bool guards_connect(void)
{
    hooks = dlsym(RTLD_DEFAULT, HOOKS_SYMBOL);
    if (hooks)
        hooks->touch = host_touches;
    pthread_atfork(NULL, NULL, leave_child_alone);
    return hooks;
}

bool guards_see_host(void)
{
    return hooks;
}

static void tell_hooks(const struct range *range, enum host_access access, int change)
{
    const size_t slots =
        hooks && change ? hook_slot_count(range->start, range->end - range->start) : 0;
    for (size_t i = 0; i < slots; i++) {
        // Only the holder of the lock writes, so this needs no atomic addition.
        _Atomic uint32_t *const watchers = &hooks->watchers[access][hook_slot(range->start, i)];
        atomic_store_explicit(watchers, *watchers + change, memory_order_relaxed);
    }
}

void guard_raise(struct guard *guard, uintptr_t start, uintptr_t end)
{
    if (start >= end)
        return;
    ranges_add(&guards, &guard->range, start, end, guard);
    const bool reads = guard->hears_reads;
    guard->hears_reads = guard->hears_writes = false;
    guard_hear(guard, reads, true);
}

void guard_hear(struct guard *guard, bool reads, bool writes)
{
    if (!guard->range.owner)
        return;
    tell_hooks(&guard->range, HOST_READ, reads - guard->hears_reads);
    tell_hooks(&guard->range, HOST_WRITE, writes - guard->hears_writes);
    guard->hears_reads = reads;
    guard->hears_writes = writes;
}

void guard_lower(struct guard *guard)
{
    guard_hear(guard, false, false);
    ranges_remove(&guards, &guard->range);
}

void guards_find(const struct region *region, struct found *found)
{
    ranges_find(&guards, region->start, region_end(region), found);
}

bool guards_allow(const struct touch *touch)
{
    struct found found;
    guards_find(&touch->bytes, &found);
    for (size_t i = 0; i < found.count; i++) {
        const struct guard *const guard = found.owners[i];
        if (!guard->judge(guard->owner, touch))
            return false;
    }
    return true;
}

const char *touch_verb(const struct touch *touch)
{
    static const char *const verbs[] = {
        [HOST_READ] = "read", [HOST_WRITE] = "written", [HOST_FREE] = "freed"};
    return verbs[touch->access];
}

void touch_mark(json_t *finding, const struct touch *touch)
{
    const struct site *const site = touch->by ? touch->by->site : site_here("");
    news_mark(finding, news_host_mark(&site->stack, "%s %s", touch_verb(touch),
                                      touch->by ? "by this command" : "here"));
}

void report_too_early(const char *code, const char *what, const struct command *command,
                      const struct touch *touch)
{
    code = command->polled ? "poll-not-sync" : code;
    if (!report_is_new(code, command->site))
        return;
    json_t *const finding =
        news_finding(code, "%s is %s %s", what, touch_verb(touch),
                     command->polled ? "after polling, with no wait"
                     : touch->by     ? "by a command that may run too soon"
                                     : "before the host has waited for the command");
    touch_mark(finding, touch);
    report_mark(finding, command->site, "enqueued here, without blocking");
    report_mark(finding, command->polled, "this query saw CL_COMPLETE, but does not synchronise");
    news_note(finding, touch->by ? "put the earlier command's event in the later one's wait list"
                                 : "first call clWaitForEvents on its event, or clFinish");
    news_send(finding);
}
