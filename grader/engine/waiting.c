// Finds endless loops and waits; see waiting.h.
#include "engine/waiting.h"

#include "engine/order.h"
#include "engine/pipes.h"
#include "engine/report.h"

enum { STUCK_TURNS = 32, MOST_SUSPECTS = 8 };

// The last atomic or volatile write that changed a location.
struct change {
    struct access access;
    uint64_t before;
};

// A poll that saw a change which nothing had ordered before it.
struct suspect {
    const struct op *op;
    uint64_t poll; // how many came before it in the launch
    struct change change;
};

struct waiting {
    GHashTable *changes; // by the location's bytes
    uint64_t polls;
    struct suspect suspects[MOST_SUSPECTS];
    size_t suspect_count;
    // A replay has one suspect.
    bool put_back;
    uint64_t address;
};

static struct waiting *waiting_of(struct run *run)
{
    if (!run->waiting) {
        run->waiting = g_new0(struct waiting, 1);
        run->waiting->changes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    }
    return run->waiting;
}

void waiting_free(struct waiting *waiting)
{
    g_hash_table_unref(waiting->changes);
    g_free(waiting);
}

static bool is_shared(const struct place *place)
{
    return place->object->space != SPACE_PRIVATE && place->size <= sizeof(uint64_t);
}

void waiting_write(struct run *run, const struct item *item, const struct op *op,
                   const struct place *place, uint64_t value)
{
    if (!run->checking || !is_shared(place))
        return;
    GHashTable *const changes = waiting_of(run)->changes;
    if (op->code != OP_ATOMIC && !op->is_volatile) {
        g_hash_table_remove(changes, place->bytes);
    } else if (memcmp(place->bytes, &value, place->size) != 0) {
        struct change change = {{item->number, run->now, op - run->code->ops}, 0};
        memcpy(&change.before, place->bytes, place->size);
        g_hash_table_insert(changes, place->bytes, g_memdup2(&change, sizeof change));
    }
}

static void suspect(struct run *run, const struct item *item, const struct op *op,
                    const struct place *place)
{
    struct waiting *const waiting = run->waiting;
    for (size_t i = 0; i < waiting->suspect_count; i++)
        if (waiting->suspects[i].op == op)
            return;
    const struct change *const change = g_hash_table_lookup(waiting->changes, place->bytes);
    if (!change || waiting->suspect_count == MOST_SUSPECTS ||
        (place->object->space == SPACE_LOCAL && change->access.item < run->first_item) ||
        order_before(run, item, fence_of(place->object), &change->access))
        return;
    waiting->suspects[waiting->suspect_count++] = (struct suspect){op, waiting->polls, *change};
}

void waiting_poll(struct run *run, struct item *item, const struct op *op,
                  const struct place *place)
{
    if (!is_shared(place))
        return;
    struct waiting *const waiting = waiting_of(run);
    item->poll = op;
    item->poll_address = operand(item, op, 0);
    if (run->checking)
        suspect(run, item, op, place);
    if (run->purpose == RUN_REPLAY && waiting->polls == waiting->suspects[0].poll) {
        memcpy(place->bytes, &waiting->suspects[0].change.before, place->size);
        waiting->put_back = true;
        waiting->address = item->poll_address;
    }
    waiting->polls++;
}

bool waiting_replayed(const struct run *run)
{
    return run->waiting && run->waiting->put_back;
}

// `awaited` is the write that would end the wait, if it is known.
static void report_wait(struct run *run, const struct item *item, const struct access *awaited)
{
    const size_t number = item->poll_address >> OBJECT_SHIFT;
    const struct object *const object = &run->objects[number];
    const struct phrase place = name_place(object, item->poll_address - object_address(number));
    const bool for_group = awaited ? awaited->item < run->first_item
                                   : object->space != SPACE_LOCAL && run->group_count > 1;
    REPORT(run, for_group ? "group-wait" : "item-wait", "a loop waits for another %s to change %s",
           for_group ? "work-group" : "work-item", place.text);
    MARK(run, item->poll, "%s, of %s, reads it here again and again",
         name_item(run, item->number).text, name_group(run, item->number).text);
    if (awaited)
        MARK(run, &run->code->ops[awaited->op], "%s changes it here",
             name_item(run, awaited->item).text);
    news_note(run->finding,
              for_group ? "nothing promises that another work-group runs while this one waits: end "
                          "the kernel, or let the last group to arrive do the rest"
                        : "work-items of a group may run one at a time, or in lock-step, so the "
                          "other may never get its turn: use a barrier or a single atomic");
}

// The item whose poll keeps this loop going, or null.
static const struct item *find_poller(const struct run *run, const struct item *stuck,
                                      uint32_t loop, bool whole_group)
{
    const struct item *const end = whole_group ? run->items + run->item_count : stuck + 1;
    for (const struct item *item = stuck; item < end; item++)
        if (item->poll && loop_holds(run->code, loop, item->poll->loop))
            return item;
    return NULL;
}

static void report_stuck(struct run *run, const struct item *item, const struct op *from,
                         uint32_t loop, bool whole_group)
{
    const struct item *const poller = find_poller(run, item, loop, whole_group);
    run->stopped = true;
    if (run->purpose == RUN_REPLAY) {
        if (poller && run->waiting->put_back && poller->poll_address == run->waiting->address)
            report_wait(run, poller, &run->waiting->suspects[0].change.access);
    } else if (poller && report_wanted(run)) {
        report_wait(run, poller, NULL);
    } else if (report_wanted(run) && !pipes_report_wait(run, item, loop)) {
        REPORT(run, "hang", "a loop in kernel %s never ends", run->kernel->name);
        MARK(run, from, "%s goes round here", name_item(run, item->number).text);
        news_note(run->finding, "nothing that the loop tests changes from one turn to the next");
    }
}

void waiting_overdue(struct run *run, const struct item *item, const struct op *at)
{
    run->stopped = true;
    run->gave_up =
        run->step_limit && run->step_limit == run->launch->most_steps && !engine_stopping();
    if (run->gave_up && run->purpose == RUN_CHECK)
        news_send(json_pack(
            "{ss so so}", "type", "overrun", "kernel", wire_text(run->kernel->name), "mark",
            news_kernel_mark(run->program, line_of(run, at), "%s was here when inspection ended",
                             item ? name_item(run, item->number).text : "it")));
    if (run->gave_up || !report_wanted(run))
        return;
    REPORT(run, "hang", "kernel %s was still running when its time ran out", run->kernel->name);
    MARK(run, at, "%s was here", item ? name_item(run, item->number).text : "the launch");
}

static bool group_is_stuck(const struct run *run, uint32_t loop)
{
    for (size_t i = 0; i < run->item_count; i++)
        if (run->items[i].laps[loop].repeats < STUCK_TURNS / 2)
            return false;
    return true;
}

// If the group meets within the loop, one item can change what another tests.
void waiting_turn(struct run *run, struct item *item, const struct op *from, uint32_t loop)
{
    struct lap *const lap = &item->laps[loop];
    const uint64_t signature = item->steering - lap->steering;
    lap->steering = item->steering;
    if (signature != lap->signature || lap->turn == 1) {
        lap->signature = signature;
        lap->repeats = 0;
        lap->meetings = run->meetings;
    } else if (++lap->repeats % STUCK_TURNS == 0) {
        const bool met = lap->meetings != run->meetings;
        lap->meetings = run->meetings;
        if (!met || (item->index == 0 && group_is_stuck(run, loop)))
            report_stuck(run, item, from, loop, met);
    }
    if (engine_stopping() || (run->step_limit && run->steps > run->step_limit))
        waiting_overdue(run, item, from);
}

// A wait is the cause of any race on its flag, so it takes the place of what the check found.
void waiting_replay(struct run *check, const GPtrArray *start)
{
    for (size_t i = 0; check->waiting && i < check->waiting->suspect_count; i++) {
        struct run replay = run_like(check, RUN_REPLAY);
        run_open(&replay, start);
        waiting_of(&replay)->suspects[0] = check->waiting->suspects[i];
        run_groups(&replay);
        const bool waits = replay.finding != NULL;
        if (waits)
            report_hold(check, g_steal_pointer(&replay.finding));
        run_close(&replay);
        if (waits)
            return;
    }
}
