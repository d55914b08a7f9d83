// Follows each reservation from its grant to its commit, and reports every undefined use of one.
#include "engine/order.h"
#include "engine/pipe_state.h"
#include "engine/report.h"
#include "poison.h"

// An id is this tag, whether a group reserved, the launch, and in its low half the reservation's
// number, which is 0 if the call failed.
enum { TAG_SHIFT = 49, GROUP_SHIFT = 48, LAUNCH_SHIFT = 32, ID_TAG = 0x7a6b };

struct reservation {
    const struct ring *ring;
    const struct op *made, *committed;
    uint32_t holder; // an item's number; for a group, the number after those of its items
    uint32_t position, count;
    bool reading;
    bool *written;          // by index, until the commit
    struct access users[2]; // the latest two items to move a packet
};

static void clear_reservation(void *element)
{
    g_free(((struct reservation *)element)->written);
}

void reservations_open(struct pipes *pipes)
{
    static uint16_t launches;
    pipes->launch = ++launches;
    pipes->active = g_hash_table_new(NULL, NULL);
    pipes->reservations = g_array_new(false, false, sizeof(struct reservation));
    g_array_set_clear_func(pipes->reservations, clear_reservation);
}

static struct reservation *numbered(const struct pipes *pipes, size_t number)
{
    return &g_array_index(pipes->reservations, struct reservation, number - 1);
}

static void *active_key(const struct run *run, const struct ring *ring, uint32_t holder)
{
    return GSIZE_TO_POINTER((size_t)holder * MOST_OBJECTS + (ring - run->pipes->rings));
}

static struct phrase name_holder(const struct run *run, uint32_t holder)
{
    return (run_is_copier(run, holder) ? name_group : name_item)(run, holder);
}

static void mark_grant(struct run *run, const struct reservation *reservation)
{
    MARK(run, reservation->made, "%s reserves %u packet%s of %s here",
         name_holder(run, reservation->holder).text, reservation->count,
         reservation->count == 1 ? "" : "s", reservation->ring->object->name);
}

static const char *verb(const struct pipe_call *call)
{
    return call->op->number == PIPE_COMMIT ? "commits" : call->reading ? "reads" : "writes";
}

static uint32_t group_holder(const struct run *run)
{
    return run->first_item + run->full_size;
}

static void check_holder(const struct pipe_call *call, uint32_t holder)
{
    struct run *const run = call->run;
    const size_t earlier = GPOINTER_TO_SIZE(
        g_hash_table_lookup(run->pipes->active, active_key(run, call->ring, holder)));
    if (!earlier || !report_wanted(run))
        return;
    const bool same_kind = call->by_group == (holder == group_holder(run));
    REPORT(run, "pipe-too-many-reservations",
           "%s reserves on %s before %s has committed its last reservation there",
           name_caller(call).text, call->ring->object->name,
           same_kind ? "it" : name_holder(run, holder).text);
    MARK(run, call->op, "it reserves %shere", same_kind ? "again " : "");
    mark_grant(run, numbered(run->pipes, earlier));
    news_note(run->finding, "a device need allow only one active reservation on each pipe");
    if (!same_kind)
        news_note(run->finding, "a work-group's reservation counts as one for each of its items");
}

static void check_active(const struct pipe_call *call)
{
    const struct run *const run = call->run;
    check_holder(call, group_holder(run));
    if (!call->by_group)
        check_holder(call, call->item->number);
    for (size_t i = 0; call->by_group && i < run->item_count; i++)
        check_holder(call, run->items[i].number);
}

uint64_t reservation_make(const struct pipe_call *call)
{
    struct run *const run = call->run;
    struct pipes *const pipes = run->pipes;
    const uint64_t failed = (uint64_t)ID_TAG << TAG_SHIFT |
                            (uint64_t)call->by_group << GROUP_SHIFT |
                            (uint64_t)pipes->launch << LAUNCH_SHIFT;
    struct reservation reservation = {
        call->ring, call->op, .holder = call->by_group ? group_holder(run) : call->item->number,
        .count = call->number, .reading = call->reading};
    check_active(call);
    if (!ring_claim(call, &reservation.position))
        return failed;
    reservation.written = call->reading ? NULL : g_new0(bool, call->number);
    g_array_append_val(pipes->reservations, reservation);
    g_hash_table_insert(pipes->active, active_key(run, call->ring, reservation.holder),
                        GSIZE_TO_POINTER(pipes->reservations->len));
    return failed | pipes->reservations->len;
}

bool pipes_excuse_race(const struct place *place, const void *value)
{
    uint64_t id;
    if (place->size != sizeof id || place->object->space != SPACE_LOCAL)
        return false;
    memcpy(&id, value ? value : place->bytes, sizeof id);
    return id >> GROUP_SHIFT == (ID_TAG << 1 | 1);
}

static void report_invalid(const struct pipe_call *call)
{
    struct run *const run = call->run;
    const struct op *const tried = run->pipes->last_tried[call->by_group ? 0 : call->item->index];
    REPORT(run, "pipe-invalid-reservation", "%s is used with a reservation that is not valid",
           call->ring->object->name);
    MARK(run, call->op, "%s %s here", name_caller(call).text, verb(call));
    if (call->id >> TAG_SHIFT != ID_TAG)
        news_note(run->finding, "no reservation returned this id");
    else if (tried && tried->number == PIPE_RESERVE)
        MARK(run, tried, "the reservation failed here");
    news_note(run->finding, "test the id with is_valid_reserve_id first");
}

// `reservation` is null if it was made in another launch.
static void report_foreign(const struct pipe_call *call, const struct reservation *reservation)
{
    struct run *const run = call->run;
    REPORT(run, "pipe-foreign-reservation", "%s is used with a reservation from another %s",
           call->ring->object->name, reservation ? "pipe" : "launch");
    MARK(run, call->op, "%s %s here", name_caller(call).text, verb(call));
    if (reservation)
        mark_grant(run, reservation);
}

static void report_late_use(struct run *run, const struct reservation *reservation,
                            const struct op *use, const char *user, const char *what)
{
    REPORT(run, "pipe-use-after-commit", "a reservation on %s is %s",
           reservation->ring->object->name,
           use->number == PIPE_COMMIT ? "committed twice" : "used after its commit");
    MARK(run, use, "%s %s here", user, what);
    MARK(run, reservation->committed, "it is committed here");
}

// The active reservation that the call's id names. Null, after a finding, if there is none.
static struct reservation *find_reservation(const struct pipe_call *call)
{
    struct run *const run = call->run;
    const uint32_t number = call->id;
    const bool granted = call->id >> TAG_SHIFT == ID_TAG && number != 0;
    const bool ours = granted && (uint16_t)(call->id >> LAUNCH_SHIFT) == run->pipes->launch &&
                      number <= run->pipes->reservations->len;
    struct reservation *const reservation = ours ? numbered(run->pipes, number) : NULL;
    const bool here =
        ours && reservation->ring == call->ring && reservation->reading == call->reading;
    if (here && !reservation->committed)
        return reservation;
    if (!report_wanted(run))
        return NULL;
    if (!granted)
        report_invalid(call);
    else if (!here)
        report_foreign(call, reservation);
    else
        report_late_use(run, reservation, call->op, name_caller(call).text, verb(call));
    return NULL;
}

static void report_index(const struct pipe_call *call, const struct reservation *reservation)
{
    struct run *const run = call->run;
    REPORT(run, "pipe-index", "index %d is outside a reservation of %u packet%s", (int)call->number,
           reservation->count, reservation->count == 1 ? "" : "s");
    MARK(run, call->op, "%s %s here", name_caller(call).text, verb(call));
    mark_grant(run, reservation);
    news_note(run->finding, "the index counts from the start of the reservation, not of the pipe");
}

uint32_t reservation_slot(const struct pipe_call *call)
{
    struct run *const run = call->run;
    struct reservation *const reservation = find_reservation(call);
    if (!reservation)
        return NO_SLOT;
    if (call->number >= reservation->count) {
        if (report_wanted(run))
            report_index(call, reservation);
        return NO_SLOT;
    }
    if (reservation->written)
        reservation->written[call->number] = true;
    if (reservation->users[0].item != call->item->number)
        reservation->users[1] = reservation->users[0];
    reservation->users[0] =
        (struct access){call->item->number, run->now, call->op - run->code->ops};
    return (reservation->position + call->number) & call->ring->header.slot_mask;
}

// One item's commit must come after the others' packets by more than the luck of scheduling.
static void check_users(const struct pipe_call *call, const struct reservation *reservation)
{
    struct run *const run = call->run;
    for (size_t i = 0; i < G_N_ELEMENTS(reservation->users) && report_wanted(run); i++) {
        const struct access *const use = &reservation->users[i];
        if (!use->item || order_before(run, call->item, FENCE_GLOBAL, use) ||
            order_before(run, call->item, FENCE_LOCAL, use))
            continue;
        report_late_use(run, reservation, &run->code->ops[use->op], name_item(run, use->item).text,
                        call->reading ? "may still be reading" : "may still be writing");
        news_note(run->finding, "no barrier keeps %s from committing first",
                  name_caller(call).text);
    }
}

// A gap does no harm until its contents are used, which poison shows. Poison is made of whole
// words, so a gap between narrower packets is reported at once.
static void leave_gap(const struct pipe_call *call, const struct reservation *reservation,
                      uint32_t index)
{
    struct run *const run = call->run;
    struct fenceline_ring *const header = &call->ring->header;
    run_count(run, call->op, COUNT_pipe_unwritten, 1);
    if (header->packet_bytes % sizeof(uint32_t) == 0) {
        poison_fill(ring_slot(call->ring, reservation->position + index), header->packet_bytes);
        header->unwritten_line = line_of(run, reservation->made);
        g_strlcpy(header->unwritten_program, run->program, sizeof header->unwritten_program);
        return;
    }
    REPORT(run, "pipe-packet-unwritten", "packet %u of a reservation is committed but not written",
           index);
    mark_grant(run, reservation);
    MARK(run, call->op, "it is committed here");
}

bool pipes_report_unwritten(struct run *run, const struct object *object, const struct op *read,
                            uint32_t item)
{
    if (!object->is_pipe)
        return false;
    const struct fenceline_ring *const header = &run->pipes->rings[object - run->objects].header;
    if (!header->unwritten_line || !g_str_is_ascii(header->unwritten_program))
        return false;
    REPORT(run, "pipe-packet-unwritten", "a packet from %s was reserved but never written",
           object->name);
    news_mark(run->finding, news_kernel_mark(header->unwritten_program, header->unwritten_line,
                                             "more packets are reserved here than are written"));
    MARK(run, read, "%s reads one of them here", name_item(run, item).text);
    return true;
}

void reservation_commit(const struct pipe_call *call)
{
    struct run *const run = call->run;
    struct reservation *const reservation = find_reservation(call);
    if (!reservation)
        return;
    reservation->committed = call->op;
    g_hash_table_remove(run->pipes->active, active_key(run, call->ring, reservation->holder));
    if (!call->by_group)
        check_users(call, reservation);
    for (uint32_t i = 0; reservation->written && i < reservation->count && report_wanted(run); i++)
        if (!reservation->written[i])
            leave_gap(call, reservation, i);
    g_clear_pointer(&reservation->written, g_free);
}

void reservations_check_committed(struct run *run)
{
    for (size_t number = 1; number <= run->pipes->reservations->len; number++) {
        const struct reservation *const reservation = numbered(run->pipes, number);
        if (reservation->committed || !report_wanted(run))
            continue;
        REPORT(run, "pipe-missing-commit", "kernel %s ends without committing a reservation",
               run->kernel->name);
        mark_grant(run, reservation);
        news_note(run->finding, "pass its id to %scommit_%s_pipe",
                  run_is_copier(run, reservation->holder) ? "work_group_" : "",
                  reservation->reading ? "read" : "write");
    }
}
