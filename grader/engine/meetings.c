// Barriers, asynchronous copies and waits for them: the operations that every item of a group must
// reach, on the same turn of each loop and with the same arguments.
#include "engine/memory.h"
#include "engine/pipes.h"
#include "engine/races.h"
#include "engine/report.h"
#include "engine/unset.h"
#include "engine/waves.h"

enum { COPY_TO, COPY_FROM, COPY_COUNT, COPY_STRIDE, COPY_EVENT, COPY_OPERANDS };
enum { MOST_COPIES = 4096 };

// A copy is carried out when the group waits for it, and checked as if it had run at any time since
// it was started.
struct copy {
    const struct op *op;
    uint64_t operands[COPY_OPERANDS];
    uint32_t fenced[FENCES];
};

static const char *noun(const struct op *op)
{
    if (op->code == OP_GROUP_PIPE)
        return "work-group pipe call";
    if (op->code == OP_COLLECTIVE)
        return "work-group function";
    return op->code == OP_BARRIER ? "barrier" : op->code == OP_WAIT ? "wait" : "group copy";
}

static uint64_t event_at(struct run *run, struct item *item, const struct op *op, size_t index)
{
    uint64_t event = 0;
    struct place place;
    if (memory_find(run, item, op, 0, index * sizeof event, sizeof event, 1, USE_READ, &place))
        memcpy(&event, place.bytes, sizeof event);
    return event;
}

// A collective function's first operand is each item's own, and may even be unset.
static size_t first_shared(const struct op *op)
{
    return op->code == OP_COLLECTIVE;
}

static bool same_arguments(struct run *run, struct item *a, struct item *b)
{
    const struct op *const op = a->at;
    for (size_t i = first_shared(op); i < op->in_count; i++)
        if (operand(a, op, i) != operand(b, op, i) && !(op->code == OP_WAIT && i == 0))
            return false;
    for (size_t i = 0; op->code == OP_WAIT && i < MIN(operand(a, op, 1), MOST_COPIES); i++)
        if (event_at(run, a, op, i) != event_at(run, b, op, i))
            return false;
    return true;
}

static bool same_turn(const struct item *a, const struct item *b)
{
    return a->laps[a->at->loop].path == b->laps[a->at->loop].path;
}

static void mark_turns(struct run *run, const struct item *a, const struct item *b)
{
    uint32_t loop = a->at->loop;
    for (uint32_t outer = loop; outer; outer = run->code->loop_parents[outer])
        if (a->laps[outer].turn != b->laps[outer].turn)
            loop = outer;
    MARK(run, a->at, "%s is here on turn %u of the loop, and %s on turn %u",
         name_item(run, a->number).text, a->laps[loop].turn + 1, name_item(run, b->number).text,
         b->laps[loop].turn + 1);
}

static void report_split(struct run *run, const char *code, const struct item *a,
                         const struct item *b)
{
    const bool swap = line_of(run, b->at) < line_of(run, a->at);
    REPORT(run, code, "the work-items of %s wait at different places",
           name_group(run, a->number).text);
    MARK(run, swap ? b->at : a->at, "%s waits here", name_item(run, (swap ? b : a)->number).text);
    MARK(run, swap ? a->at : b->at, "%s waits here", name_item(run, (swap ? a : b)->number).text);
    news_note(run->finding,
              a->at->site == b->at->site
                  ? "they came by different calls, and each call is a %s of its own"
                  : "all must reach the same %s: one in each arm of an if makes two",
              noun(a->at));
}

static const char *divergence_code(const struct item *a, const struct item *b)
{
    if (a->at->code == OP_GROUP_PIPE)
        return a->at == b->at && same_turn(a, b) ? "pipe-group-arguments" : "pipe-divergent-call";
    return a->at->code == OP_BARRIER || a->at->code == OP_COLLECTIVE ? "divergent-barrier"
                                                                     : "divergent-copy";
}

// `a` is at a meeting, and `b` is not with it.
static void report_divergence(struct run *run, const struct item *a, const struct item *b)
{
    const char *const code = divergence_code(a, b);
    const struct phrase group = name_group(run, a->number);
    if (!b->at) {
        size_t present = 0;
        for (size_t i = 0; i < run->item_count; i++)
            present += run->items[i].at == a->at;
        REPORT(run, code, "only %zu of the %zu work-items of %s reach this %s", present,
               run->item_count, group.text, noun(a->at));
        MARK(run, a->at, "%s waits here", name_item(run, a->number).text);
        news_note(run->finding, "%s has already left the kernel", name_item(run, b->number).text);
    } else if (a->at != b->at) {
        report_split(run, code, a, b);
    } else if (!same_turn(a, b)) {
        REPORT(run, code, "the work-items of %s reach this %s on different turns of a loop",
               group.text, noun(a->at));
        mark_turns(run, a, b);
    } else {
        REPORT(run, code, "the work-items of %s give this %s different arguments", group.text,
               noun(a->at));
        MARK(run, a->at, "%s and %s disagree here", name_item(run, a->number).text,
             name_item(run, b->number).text);
    }
}

// Events are numbered by the group's meetings, so every one that was ever given out is known.
static void start_copy(struct run *run, const struct op *op)
{
    struct copy copy = {.op = op};
    for (size_t i = 0; i < COPY_OPERANDS; i++)
        copy.operands[i] = operand(run->items, op, i);
    if (!copy.operands[COPY_EVENT])
        copy.operands[COPY_EVENT] = run->meetings;
    memcpy(copy.fenced, run->fenced, sizeof copy.fenced);
    if (!run->copies)
        run->copies = g_array_new(false, false, sizeof copy);
    g_array_append_val(run->copies, copy);
    if (run->copies->len > MOST_COPIES)
        run_refuse(run, g_strdup("it has too many asynchronous copies under way"));
    for (size_t i = 0; i < run->item_count; i++)
        run->items[i].words[op->result] = copy.operands[COPY_EVENT];
}

// The elements are dealt out to the lanes of a wave in turn.
static void copy_elements(struct run *run, struct item *copier, const struct copy *copy)
{
    const struct op *const op = copy->op;
    const size_t size = op->number, width = run->settings->wave;
    struct place to, from;
    if (!copy->operands[COPY_COUNT] ||
        !memory_find(run, copier, op, COPY_TO, 0, size, 1, USE_WRITE, &to))
        return;
    const bool gathers = to.object->space == SPACE_LOCAL;
    for (uint64_t i = 0; i < copy->operands[COPY_COUNT]; i++) {
        const uint64_t packed = i * size, strided = packed * copy->operands[COPY_STRIDE];
        if (!memory_find(run, copier, op, COPY_FROM, gathers ? strided : packed, size, 1, USE_READ,
                         &from) ||
            !memory_find(run, copier, op, COPY_TO, gathers ? packed : strided, size, 1, USE_WRITE,
                         &to))
            break;
        copier->index = i % width;
        races_access(run, copier, op, &from, ACCESS_READ);
        races_write(run, copier, op, &to, NULL);
        memory_count(run, copier, op, &from, false, i / width);
        memory_count(run, copier, op, &to, true, i / width);
        memory_copy(run, copier, op, &to, &from);
    }
    if (run->waves)
        waves_flush(run);
}

// The copier borrows the first item's slots, and the barriers as they stood when the copy started.
static void finish_copy(struct run *run, const struct copy *copy)
{
    struct item copier = run->items[0];
    const struct op *const op = copy->op;
    const uint64_t to = operand(&copier, op, COPY_TO), from = operand(&copier, op, COPY_FROM);
    uint32_t fenced[FENCES];
    copier.number = run->first_item + run->full_size;
    copier.words[op->in[COPY_TO]] = copy->operands[COPY_TO];
    copier.words[op->in[COPY_FROM]] = copy->operands[COPY_FROM];
    memcpy(fenced, run->fenced, sizeof fenced);
    memcpy(run->fenced, copy->fenced, sizeof fenced);
    run->now++;
    copy_elements(run, &copier, copy);
    memcpy(run->fenced, fenced, sizeof fenced);
    copier.words[op->in[COPY_TO]] = to;
    copier.words[op->in[COPY_FROM]] = from;
}

static void wait_for_copies(struct run *run, const struct op *op)
{
    for (size_t e = 0; e < MIN(operand(run->items, op, 1), MOST_COPIES); e++) {
        const uint64_t event = event_at(run, run->items, op, e);
        if ((!run->copies || event == 0 || event >= run->meetings) && report_wanted(run)) {
            REPORT(run, "copy-not-awaited", "wait_group_events is given an event of no copy");
            MARK(run, op, "%s waits here", name_group(run, run->first_item).text);
        }
        for (size_t i = 0; run->copies && i < run->copies->len;) {
            const struct copy *const copy = &g_array_index(run->copies, struct copy, i);
            if (copy->operands[COPY_EVENT] == event) {
                finish_copy(run, copy);
                g_array_remove_index(run->copies, i);
            } else {
                i++;
            }
        }
    }
}

static void end_group(struct run *run)
{
    if (!run->copies || run->copies->len == 0)
        return;
    if (report_wanted(run) || run->unset_object) {
        REPORT(run, "copy-not-awaited", "the kernel ends without waiting for an asynchronous copy");
        MARK(run, g_array_index(run->copies, struct copy, 0).op, "%s starts it here",
             name_group(run, run->first_item).text);
        news_note(run->finding, "pass the event that it returns to wait_group_events");
    }
    for (size_t i = 0; i < run->copies->len; i++)
        finish_copy(run, &g_array_index(run->copies, struct copy, i));
    g_array_set_size(run->copies, 0);
}

static void pass_barrier(struct run *run, const struct op *op)
{
    const bool global = operand(run->items, op, 0) >> FENCE_GLOBAL & 1;
    run->barriers++;
    run->global_barriers += global;
    run_count(run, op, COUNT_barriers, 1);
    run_count(run, op, COUNT_global_barriers, global);
    if (run->checking)
        order_barrier(run, op);
}

bool meeting_hold(struct run *run)
{
    struct item *const end = run->items + run->item_count, *first = run->items;
    while (first + 1 < end && !first->at)
        first++;
    const struct op *const op = first->at;
    if (!op) {
        end_group(run);
        run->yields = false;
        return false;
    }
    for (struct item *item = run->items; item < end; item++) {
        for (size_t i = item->at ? first_shared(item->at) : 0; item->at && i < item->at->in_count;
             i++)
            unset_use(run, item, item->at, item->taints[item->at->in[i]], "passes it on");
        if (item->at == op && (run->purpose != RUN_CHECK ||
                               (same_turn(first, item) && same_arguments(run, first, item))))
            continue;
        if (report_wanted(run) || run->yields)
            report_divergence(run, first, item);
        run->stopped = true;
        return false;
    }
    run->meetings++;
    run->yields = false;
    if (op->code == OP_BARRIER)
        pass_barrier(run, op);
    else if (op->code == OP_GROUP_PIPE)
        pipe_meeting(run, op);
    else if (op->code == OP_COLLECTIVE)
        collective_meeting(run, op);
    else if (op->code == OP_ASYNC_COPY)
        start_copy(run, op);
    else
        wait_for_copies(run, op);
    for (struct item *item = run->items; item < end; item++)
        item->at++;
    return true;
}
