// Reports races between commands, at once or when their bytes are known; see suspects.h.
#include "strict/suspects.h"

enum { MOST_SUSPECTS = 4096 };

// Copies, whose commands and memories are pinned.
struct pair {
    struct access earlier, later;
};

static GQueue suspects;

static void mark_access(json_t *finding, const struct access *access)
{
    const struct command *const command = access->command;
    news_mark(finding, news_host_mark(&command->site->stack, "%s %s it",
                                      command->kernel ? command->kernel : "this command",
                                      access->writes ? "writes" : "reads"));
}

void report_race(const struct access *earlier, const struct access *later, enum certainty certainty)
{
    // A missing edge shows again in all that follows either end. A doubt must not hide a certainty.
    const char *const key = certainty == RACE_CERTAIN ? "command-race" : "command-race, perhaps";
    if (!report_is_new(key, earlier->command->site) ||
        (later->command->site != earlier->command->site &&
         !report_is_new(key, later->command->site)))
        return;
    json_t *const finding =
        news_finding("command-race", "two commands use %s, and nothing orders them",
                     object_name(&later->memory->object));
    mark_access(finding, later);
    mark_access(finding, earlier);
    report_mark(finding, earlier->command->polled, "this query does not synchronise");
    news_note(finding, "they are on %s: put the first one's event in the second one's wait list",
              earlier->command->queue == later->command->queue ? "an out-of-order queue"
                                                               : "different queues");
    json_object_set_new(finding, "before_kernels", json_true());
    if (certainty == RACE_GUESSED) {
        report_guess(finding);
        return;
    }
    if (certainty == RACE_POSSIBLE) {
        news_severity(finding, "warning");
        news_note(finding, "if they keep to different bytes, sub-buffers would say so");
    }
    news_send(finding);
}

static struct access pinned(const struct access *access)
{
    command_pin(access->command);
    object_pin(access->memory);
    return *access;
}

static void unpin(const struct access *access)
{
    command_unpin(access->command);
    object_unpin(access->memory);
}

void suspects_add(const struct access *earlier, const struct access *later)
{
    if (suspects.length >= MOST_SUSPECTS)
        return;
    struct pair *const pair = g_new(struct pair, 1);
    *pair = (struct pair){pinned(earlier), pinned(later)};
    g_queue_push_tail(&suspects, pair);
}

static bool has_run(const struct access *access)
{
    return !access->command->footprint || access->command->footprint->known;
}

// A launch's touches of one argument, or the one region of any other command.
struct touches {
    const struct access *access;
    const struct stretch *next, *end;
    bool complete;
};

static struct touches touches_of(const struct access *access)
{
    const struct footprint *const footprint = access->command->footprint;
    struct touches touches = {access, .complete = access->command->class != COMMAND_KERNEL};
    if (!footprint || !footprint->known)
        return touches;
    const struct stretch *const last = footprint->touches + footprint->count;
    for (touches.next = footprint->touches;
         touches.next < last && touches.next->argument != access->argument;)
        touches.next++;
    for (touches.end = touches.next;
         touches.end < last && touches.end->argument == access->argument;)
        touches.end++;
    touches.complete = footprint->complete;
    return touches;
}

static bool launch_meets_region(struct touches launch, const struct access *other)
{
    const uintptr_t base = launch.access->bytes.start;
    for (; launch.next < launch.end; launch.next++)
        if ((other->writes || (launch.next->use & FOOTPRINT_WRITES)) &&
            region_touches(&other->bytes, base + launch.next->start, base + launch.next->end))
            return true;
    return false;
}

// Both lists rise, so they are walked together.
static bool launches_meet(struct touches one, struct touches other)
{
    const uintptr_t one_base = one.access->bytes.start, other_base = other.access->bytes.start;
    while (one.next < one.end && other.next < other.end) {
        const uintptr_t one_end = one_base + one.next->end,
                        other_end = other_base + other.next->end;
        if (MAX(one_base + one.next->start, other_base + other.next->start) <
                MIN(one_end, other_end) &&
            ((one.next->use | other.next->use) & FOOTPRINT_WRITES))
            return true;
        (one_end < other_end ? &one : &other)->next++;
    }
    return false;
}

static void judge(const struct pair *pair)
{
    const struct touches earlier = touches_of(&pair->earlier), later = touches_of(&pair->later);
    const bool meet =
        pair->earlier.command->class != COMMAND_KERNEL ? launch_meets_region(later, &pair->earlier)
        : pair->later.command->class != COMMAND_KERNEL ? launch_meets_region(earlier, &pair->later)
                                                       : launches_meet(earlier, later);
    if (meet || !earlier.complete || !later.complete)
        report_race(&pair->earlier, &pair->later, meet ? RACE_CERTAIN : RACE_POSSIBLE);
}

void suspects_judge(bool at_the_end)
{
    for (GList *link = suspects.head, *next; link; link = next) {
        struct pair *const pair = link->data;
        next = link->next;
        if (!at_the_end && !(has_run(&pair->earlier) && has_run(&pair->later)))
            continue;
        g_queue_delete_link(&suspects, link);
        judge(pair);
        unpin(&pair->earlier);
        unpin(&pair->later);
        g_free(pair);
    }
}
