// Keeps the rings of a launch, and checks what concerns a pipe as a whole; see pipes.h.
#include "engine/pipe_state.h"
#include "engine/report.h"
#include "engine/unset.h"
#include "engine/waiting.h"

void pipes_open(struct run *run)
{
    const struct code *const code = run->code;
    bool any = false, reads = false;
    for (const struct op *op = code->ops; op < code->ops + code->op_count; op++) {
        any |= op_is_pipe(op);
        reads |= op_is_pipe(op) && code->words[op->in[PIPE_END]] == FENCELINE_READ_END;
    }
    if (!any)
        return;
    struct pipes *const pipes = run->pipes = g_new0(struct pipes, 1);
    pipes->reads = reads;
    pipes->rings = g_new0(struct ring, run->object_count);
    pipes->turns = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    pipes->last_tried = g_new0(const struct op *, run->full_size);
    pipes->ring_count = run->object_count;
    reservations_open(pipes);
}

void pipes_free(struct pipes *pipes)
{
    for (size_t i = 0; i < pipes->ring_count; i++)
        g_clear_pointer(&pipes->rings[i].batches, g_array_unref);
    g_array_unref(pipes->reservations);
    g_hash_table_unref(pipes->active);
    g_hash_table_unref(pipes->turns);
    json_decref(pipes->ignored);
    g_free(pipes->last_tried);
    g_free(pipes->rings);
    g_free(pipes);
}

struct phrase name_caller(const struct pipe_call *call)
{
    return (call->by_group ? name_group : name_item)(call->run, call->item->number);
}

// The program under test can write what it likes into a header, so nothing in one is taken on trust.
static bool read_header(const struct object *object, struct fenceline_ring *header)
{
    if (object->space != SPACE_GLOBAL || !object->memory ||
        (object->memory->flags & CL_MEM_READ_ONLY) || object->size < FENCELINE_RING_HEADER_BYTES)
        return false;
    memcpy(header, object->bytes, sizeof *header);
    header->unwritten_program[sizeof header->unwritten_program - 1] = '\0';
    const uint64_t slots = (uint64_t)header->slot_mask + 1;
    const uint32_t held = header->write_end.next_position - header->read_end.next_position;
    return header->packet_bytes > 0 && held <= header->max_packets &&
           header->max_packets <= slots && slots <= INT32_MAX &&
           slots * header->packet_bytes <= object->size - FENCELINE_RING_HEADER_BYTES;
}

static void raise_total(struct run *run, enum counter counter, uint64_t amount)
{
    run->totals[counter] = MAX(run->totals[counter], amount);
}

static struct ring *find_ring(struct run *run, uint64_t address)
{
    const size_t number = address >> OBJECT_SHIFT;
    struct ring *const ring = &run->pipes->rings[number < run->object_count ? number : 0];
    if (ring->object)
        return ring;
    if (ring == run->pipes->rings || !read_header(&run->objects[number], &ring->header)) {
        run_refuse(run, g_strdup("a pipe function is given something that is not a pipe"));
        return NULL;
    }
    ring->object = &run->objects[number];
    ring->object->is_pipe = true;
    ring->object->element = 0; // a slot's number means nothing to the program
    ring->batches = g_array_new(false, false, sizeof(struct batch));
    raise_total(run, COUNT_pipe_capacity, ring->header.max_packets);
    raise_total(run, COUNT_pipe_capacity_bytes,
                (uint64_t)ring->header.max_packets * ring->header.packet_bytes);
    return ring;
}

static void check_end(const struct pipe_call *call, uint32_t end)
{
    struct run *const run = call->run;
    struct ring *const ring = call->ring;
    if (!ring->first_use) {
        ring->first_use = call->op;
        ring->end = end;
    }
    if (ring->end == end || !report_wanted(run))
        return;
    REPORT(run, "pipe-both-ends", "kernel %s reads and writes the same pipe", run->kernel->name);
    MARK(run, call->reading ? call->op : ring->first_use, "it is read here");
    MARK(run, call->reading ? ring->first_use : call->op, "it is written here");
    if (ring->object->other_name)
        news_note(run->finding, "in this launch, %s and %s are the same pipe", ring->object->name,
                  ring->object->other_name);
}

// The host's one mistake shows at both ends, and is told once.
static void check_size(const struct pipe_call *call, uint32_t type_bytes)
{
    struct run *const run = call->run;
    struct fenceline_ring *const header = &call->ring->header;
    if (type_bytes == header->packet_bytes || header->size_blamed || !report_wanted(run))
        return;
    header->size_blamed = true;
    REPORT(run, "pipe-packet-size", "%s was created for packets of %u bytes, but its type takes %u",
           call->ring->object->name, header->packet_bytes, type_bytes);
    MARK(run, call->op, "%s uses it here", name_caller(call).text);
    if (header->max_packets == type_bytes)
        news_note(run->finding, "clCreatePipe takes the packet size first, and then the count");
}

static void count_claim(const struct pipe_call *call)
{
    static const enum counter by_kind[][2] = {{COUNT_pipe_plain_written, COUNT_pipe_plain_read},
                                              {COUNT_pipe_item_written, COUNT_pipe_item_read},
                                              {COUNT_pipe_group_written, COUNT_pipe_group_read}};
    struct run *const run = call->run;
    const bool reserves = call->op->number == PIPE_RESERVE;
    run_count(run, call->op, call->reading ? COUNT_pipe_packets_read : COUNT_pipe_packets_written,
              call->number);
    run_count(run, call->op, by_kind[reserves + call->by_group][call->reading], call->number);
    run_count(run, call->op,
              call->by_group ? COUNT_pipe_group_reservations : COUNT_pipe_item_reservations,
              reserves);
    raise_total(run, call->reading ? COUNT_pipe_reading_groups : COUNT_pipe_writing_groups,
                call->ring->groups);
}

static uint32_t packets_held(const struct ring *ring)
{
    return ring->header.write_end.next_position - ring->header.read_end.next_position;
}

bool ring_claim(const struct pipe_call *call, uint32_t *position)
{
    struct run *const run = call->run;
    struct ring *const ring = call->ring;
    const uint32_t type_bytes = operand(call->item, call->op, PIPE_TYPE_BYTES);
    check_size(call, type_bytes);
    const uint32_t available =
        call->reading ? packets_held(ring) : ring->header.max_packets - packets_held(ring);
    if (call->number == 0 || call->number > available || type_bytes > ring->header.packet_bytes) {
        run->pipes->last_tried[call->item->index] = call->op;
        run_count(run, call->op, call->reading ? COUNT_pipe_failed_reads : COUNT_pipe_failed_writes,
                  call->number > 0);
        return false;
    }
    struct fenceline_ring_end *const end =
        call->reading ? &ring->header.read_end : &ring->header.write_end;
    *position = end->next_position;
    end->admitted_to = end->next_position += call->number;
    if (ring->last_group != run->first_item) {
        ring->last_group = run->first_item;
        ring->groups++;
        ring->rank = 0;
    }
    const struct batch batch = {*position, call->number, ring->rank++};
    if (!call->reading)
        g_array_append_val(ring->batches, batch);
    ring->wrong_size |= type_bytes != ring->header.packet_bytes;
    count_claim(call);
    return true;
}

// Ignoring a failure is legal, so this counts only if the program then goes wrong.
static void note_ignored_failure(const struct pipe_call *call)
{
    struct run *const run = call->run;
    if (call->op->used || run->pipes->ignored || call->ring->header.size_blamed ||
        !report_wanted(run))
        return;
    json_t *const finding = news_finding(
        "pipe-failure-ignored", "%s fails because %s is %s, and the kernel ignores its result",
        call->reading ? "read_pipe" : "write_pipe", call->ring->object->name,
        call->reading ? "empty" : "full");
    news_mark(finding, news_kernel_mark(run->program, line_of(run, call->op), "%s %s here",
                                        name_caller(call).text,
                                        call->reading ? "gets no packet" : "loses its packet"));
    if (!call->reading)
        news_note(finding, "the pipe was created for %u packets", call->ring->header.max_packets);
    run->pipes->ignored = finding;
    run->pipes->ignored_read = call->reading;
}

static uint64_t carry_out(const struct pipe_call *call)
{
    uint32_t position;
    switch ((enum pipe_function)call->op->number) {
    case PIPE_RESERVE:
        return reservation_make(call);
    case PIPE_COMMIT:
        reservation_commit(call);
        return 0;
    case PIPE_SLOT_AT:
        return reservation_slot(call);
    case PIPE_NEXT_SLOT:
        return ring_claim(call, &position) ? position & call->ring->header.slot_mask : NO_SLOT;
    case PIPE_STATUS:
        if (call->number != NO_SLOT)
            return 0;
        note_ignored_failure(call);
        return (uint32_t)-1;
    case PIPE_CAPACITY:
        return call->ring->header.max_packets;
    default:
        call->run->pipes->last_tried[call->item->index] = call->op;
        return packets_held(call->ring);
    }
}

static uint64_t make_call(struct run *run, const struct item *item, const struct op *op)
{
    const uint32_t end = operand(item, op, PIPE_END);
    const struct pipe_call call = {run,
                                   item,
                                   op,
                                   find_ring(run, operand(item, op, PIPE_RING)),
                                   op->code == OP_GROUP_PIPE,
                                   end == FENCELINE_READ_END,
                                   operand(item, op, PIPE_ID),
                                   operand(item, op, PIPE_NUMBER)};
    if (!call.ring)
        return NO_SLOT;
    if (end != 0)
        check_end(&call, end);
    return carry_out(&call);
}

static void give(struct item *item, const struct op *op, uint64_t result)
{
    if (!op->result)
        return;
    item->words[op->result] = result;
    item->taints[op->result] = 0;
    if (op->steers)
        waiting_steer(item, op);
}

bool pipe_step(struct run *run, struct item *item, const struct op *op)
{
    for (size_t i = 0; i < op->in_count; i++)
        unset_use(run, item, op, item->taints[op->in[i]], "gives it to a pipe function");
    give(item, op, make_call(run, item, op));
    // Others get in after a turn at the pipe, and after a look at its count, which must go stale.
    const bool yields =
        !run->waves && (op->number == PIPE_NEXT_SLOT || op->number == PIPE_RESERVE ||
                        op->number == PIPE_PACKET_COUNT);
    run->pipes->resume |= yields;
    return yields;
}

void pipe_meeting(struct run *run, const struct op *op)
{
    const uint64_t result = make_call(run, run->items, op);
    for (size_t i = 0; i < run->item_count; i++)
        give(&run->items[i], op, result);
}

bool pipes_resume(struct run *run)
{
    if (!run->pipes || !run->pipes->resume)
        return false;
    run->pipes->resume = false;
    return !run->stopped;
}

bool pipes_report_wait(struct run *run, const struct item *item, uint32_t loop)
{
    const struct op *const op = run->pipes ? run->pipes->last_tried[item->index] : NULL;
    if (!op || !op->steers || !loop_holds(run->code, loop, op->loop))
        return false;
    const struct ring *const ring = find_ring(run, operand(item, op, PIPE_RING));
    if (!ring)
        return false;
    REPORT(run, "pipe-wait", "a loop waits for another kernel to use the other end of %s",
           ring->object->name);
    MARK(run, op, "%s tries here again and again", name_item(run, item->number).text);
    news_note(run->finding,
              "the pipe holds %u of %u packets, and nothing promises that another "
              "kernel runs before this one ends",
              packets_held(ring), ring->header.max_packets);
    return true;
}

// An ignored failure that left a variable without a value has already done harm.
static void settle_ignored_failure(struct run *run)
{
    json_t *const ignored = g_steal_pointer(&run->pipes->ignored);
    const char *const code = json_string_value(json_object_get(run->finding, "code"));
    if (code && g_str_has_prefix(code, "uninitialised-") && run->pipes->ignored_read) {
        news_note(ignored, "%s", json_string_value(json_object_get(run->finding, "message")));
        json_array_extend(json_object_get(ignored, "marks"),
                          json_object_get(run->finding, "marks"));
        report_hold(run, ignored);
    } else {
        news_severity(ignored, "cause");
        news_send(ignored);
    }
}

void pipes_finish(struct run *run)
{
    if (!run->pipes || run->purpose != RUN_CHECK)
        return;
    if (!run->stopped)
        reservations_check_committed(run);
    if (run->pipes->ignored)
        settle_ignored_failure(run);
    const char *const severity = json_string_value(json_object_get(run->finding, "severity"));
    bool follows_error = false;
    for (struct ring *ring = run->pipes->rings; ring < run->pipes->rings + run->object_count;
         ring++) {
        if (!ring->object)
            continue;
        if (!run->finding && !ring->wrong_size)
            ring_interleave(ring);
        follows_error |= ring->header.spoilt;
        ring->header.spoilt |= g_strcmp0(severity, "error") == 0;
        memcpy(ring->object->bytes, &ring->header, sizeof ring->header);
    }
    // What goes wrong with a faulty launch's packets is its consequence. A header is no proof of one.
    if (follows_error && news_error_count() > 0)
        g_clear_pointer(&run->finding, json_decref);
}
