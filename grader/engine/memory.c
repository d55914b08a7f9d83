// Loads, stores and copies, with the checks of bounds, alignment and flags; see memory.h.
#include "engine/memory.h"

#include "engine/races.h"
#include "engine/report.h"
#include "engine/unset.h"
#include "engine/waiting.h"
#include "engine/waves.h"

enum { WIDEST_ACCESS = 16 }; // bytes that a GPU moves for one lane at once

// No index takes a null pointer further than this; the host's own addresses lie beyond it.
static const int64_t NEAR_NULL = INT64_C(1) << 40;

static const char *verb(enum use use)
{
    return use == USE_READ ? "reads" : use == USE_WRITE ? "writes" : "updates";
}

static size_t object_of(uint64_t address)
{
    return (address + (UINT64_C(1) << (OBJECT_SHIFT - 1))) >> OBJECT_SHIFT;
}

static void report_bounds(struct run *run, const struct item *item, const struct op *op,
                          const struct object *object, int64_t offset, size_t size, enum use use)
{
    const size_t element = MAX(object->element, 1), count = object->size / element;
    const int64_t outside = offset < 0 ? offset : MAX(offset, (int64_t)object->size);
    json_t *const finding =
        REPORT(run, "out-of-bounds", "%s is outside %s, which has %zu %s%s",
               object->element ? name_place(object, outside).text : "an access", object->name,
               count, object->element ? "element" : "byte", count == 1 ? "" : "s");
    MARK(run, op, "%s %s here", name_item(run, item->number).text, verb(use));
    news_fact(finding, "name", wire_text(object->name));
    news_fact(finding, "offset", json_integer(offset));
    if (object->size % element)
        news_note(finding, "%s has %zu bytes, and an element takes %zu", object->name, object->size,
                  element);
    if (size > element)
        news_note(finding, "the access is %zu bytes wide, and starts at %s", size,
                  name_place(object, offset).text);
    const size_t number = object - run->objects;
    if (object->space == SPACE_LOCAL && number > run->code->variable_count)
        news_note(finding, "clSetKernelArg gave %s a size of %zu, which is in bytes", object->name,
                  object->size);
    report_alias(run, object);
}

static void report_stray(struct run *run, const struct item *item, const struct op *op,
                         uint64_t address, enum use use)
{
    const bool low = object_of(address) == 0;
    const bool from_host = low && (int64_t)address > NEAR_NULL;
    if (from_host && run->launch->has_svm) {
        run_refuse(run, g_strdup("it follows a pointer that came from the host"));
    } else if (report_wanted(run)) {
        REPORT(run, "out-of-bounds", "an access goes through %s",
               from_host ? "an address of the host's"
               : low     ? "a null pointer"
                         : "a pointer to no object");
        MARK(run, op, "%s %s here", name_item(run, item->number).text, verb(use));
        if (from_host)
            news_note(run->finding,
                      "a host pointer means nothing on a device: store an index, or use SVM");
    }
}

static void report_alignment(struct run *run, const struct item *item, const struct op *op,
                             const struct place *place, size_t alignment, enum use use)
{
    REPORT(run, "misaligned-access",
           "an access that needs an alignment of %zu starts %zu bytes into %s", alignment,
           place->offset, place->object->name);
    MARK(run, op, "%s %s here", name_item(run, item->number).text, verb(use));
    if (place->size > sizeof(uint32_t))
        news_note(run->finding, "vloadn and vstoren need only the alignment of one element");
}

// An image counts as touched all over.
static void record_touch(const struct place *place, enum use use)
{
    const struct object *const object = place->object;
    unsigned char *const touched = object->memory->touched + place->offset;
    const size_t size = object->space != SPACE_IMAGE ? place->size
                        : (*touched & use)           ? 0
                                                     : object->size;
    for (size_t i = 0; i < size; i++)
        touched[i] |= use;
}

static bool in_last_group(const struct run *run)
{
    return run_group_of(run, run->first_item) == run->group_count;
}

static void record_writer(struct run *run, const struct place *place)
{
    if (!run->writers)
        run->writers = g_hash_table_new(NULL, NULL);
    void *const group = GUINT_TO_POINTER(run->first_item);
    for (size_t at = 0; at < place->size; at += sizeof(uint32_t)) {
        void *const word = place->bytes + at, *writer;
        const bool shared =
            g_hash_table_lookup_extended(run->writers, word, NULL, &writer) && writer != group;
        g_hash_table_insert(run->writers, word, shared ? NULL : group);
    }
}

bool memory_allows(struct run *run, const struct item *item, const struct op *op,
                   const struct place *place, enum use use)
{
    const struct object *const object = place->object;
    const cl_mem_flags flags = object->memory ? object->memory->flags : 0;
    const bool bad_write = (use & USE_WRITE) && (flags & CL_MEM_READ_ONLY);
    const bool bad_read = (use & USE_READ) && (flags & CL_MEM_WRITE_ONLY);
    if (object->memory && object->memory->touched && run->purpose == RUN_CHECK)
        record_touch(place, use);
    if (run->settings->spoil == SPOIL_HAND_OFF && (use & USE_WRITE) &&
        object->space == SPACE_GLOBAL && !in_last_group(run))
        record_writer(run, place);
    if (!bad_write && !bad_read)
        return true;
    if (report_wanted(run)) {
        REPORT(run, "access-flags", "the kernel %s %s, which was created %s",
               bad_write ? "writes" : "reads", object->name,
               bad_write ? "CL_MEM_READ_ONLY" : "CL_MEM_WRITE_ONLY");
        MARK(run, op, "%s %s %s here", name_item(run, item->number).text, verb(use),
             name_place(object, place->offset).text);
        news_note(run->finding, "the flags say what kernels do with it, not what the host does");
        report_alias(run, object);
    }
    // The launch itself goes on as a CPU would. Other runs have no copy of a read-only buffer.
    return !bad_write || run->purpose == RUN_CHECK;
}

bool memory_find(struct run *run, const struct item *item, const struct op *op, size_t index,
                 uint64_t extra, size_t size, size_t alignment, enum use use, struct place *place)
{
    const uint64_t address = operand(item, op, index) + extra;
    const size_t number = object_of(address);
    const uint64_t offset = address - object_address(number);
    if (item->taints[op->in[index]])
        unset_use(run, item, op, item->taints[op->in[index]], "makes an address of it");
    if (number >= run->object_count || !run->objects[number].name) {
        if (!item->taints[op->in[index]])
            report_stray(run, item, op, address, use);
        return false;
    }
    struct object *const object = &run->objects[number];
    if (offset > object->size || size > object->size - offset) {
        if (report_wanted(run))
            report_bounds(run, item, op, object, offset, size, use);
        return false;
    }
    if (object->space == SPACE_PRIVATE)
        *place = (struct place){object, offset, size,
                                item->private_bytes + object->private_offset + offset,
                                item->private_unset + object->private_offset + offset};
    else
        *place = (struct place){object, offset, size, object->bytes + offset,
                                object->unset ? object->unset + offset : NULL};
    if ((offset & (alignment - 1)) && report_wanted(run))
        report_alignment(run, item, op, place, alignment, use);
    return memory_allows(run, item, op, place, use) &&
           !((use & USE_WRITE) && object->space == SPACE_CONSTANT);
}

void memory_check_index(struct run *run, const struct item *item, const struct op *op)
{
    const int64_t index = integer_signed(operand(item, op, 0), op->from_bits);
    const size_t number = object_of(operand(item, op, 1));
    if ((uint64_t)index < op->number || item->taints[op->in[0]] || !report_wanted(run))
        return;
    const char *const name = number < run->object_count ? run->objects[number].name : NULL;
    REPORT(run, "out-of-bounds", "index %lld is outside an array of %llu elements within %s",
           (long long)index, (unsigned long long)op->number, name ? name : "an object");
    MARK(run, op, "%s uses it here", name_item(run, item->number).text);
}

void memory_forget(const struct run *run, struct item *item, const struct op *op)
{
    const size_t number = object_of(operand(item, op, 0));
    if (number >= run->object_count || run->objects[number].space != SPACE_PRIVATE)
        return;
    const struct object *const object = &run->objects[number];
    unset_clear(item->private_bytes + object->private_offset,
                item->private_unset + object->private_offset, object->size);
}

void memory_test_space(const struct run *run, struct item *item, const struct op *op)
{
    const uint64_t address = operand(item, op, 0);
    const size_t number = object_of(address);
    const bool inside = number < run->object_count && run->objects[number].space == op->number;
    item->words[op->result] = inside ? address : 0;
    item->taints[op->result] = item->taints[op->in[0]];
}

void memory_count(struct run *run, const struct item *item, const struct op *op,
                  const struct place *place, bool write, size_t piece)
{
    static const enum counter counters[][2][2] = {
        [SPACE_GLOBAL] = {{COUNT_global_loads, COUNT_global_load_bytes},
                          {COUNT_global_stores, COUNT_global_store_bytes}},
        [SPACE_CONSTANT] = {{COUNT_constant_loads, COUNT_constant_load_bytes}},
        [SPACE_LOCAL] = {{COUNT_local_loads, COUNT_local_load_bytes},
                         {COUNT_local_stores, COUNT_local_store_bytes}},
    };
    const enum space space = place->object->space;
    if (space == SPACE_PRIVATE || space == SPACE_IMAGE || place->object->is_pipe)
        return;
    run_count(run, op, counters[space][write][0], 1);
    run_count(run, op, counters[space][write][1], place->size);
    if (run->waves && (space != SPACE_CONSTANT || place->object->memory))
        waves_access(run, item, op, place, write, piece);
}

void memory_spoil(uint64_t *words, struct shape shape, size_t offset)
{
    const size_t bytes = lane_bytes(shape);
    for (size_t lane = 0; lane < shape.lanes && !shape.pointer; lane++) {
        const unsigned error = 1 + integer_mix(offset + lane) % 3;
        union {
            uint64_t bits;
            float single;
            double wide;
        } value = {lane_get(words, bytes, lane) + error};
        if (shape.real && bytes == sizeof(float))
            value.single = value.single * 1.5F + error;
        else if (shape.real)
            value.wide = value.wide * 1.5 + error;
        lane_set(words, bytes, lane, value.bits);
    }
}

void memory_note_total(struct run *run, const struct place *place)
{
    if (run->settings->spoil != SPOIL_TILE)
        return;
    if (!run->tallied)
        run->tallied = g_hash_table_new(NULL, NULL);
    g_hash_table_add(run->tallied, place->bytes);
}

// A zero may be a counter that nobody has had cause to advance.
static bool is_tile(const struct run *run, const struct place *place)
{
    bool any = false;
    for (size_t i = 0; i < place->size; i++)
        any |= place->bytes[i] != 0;
    return any && place->object->space == SPACE_LOCAL &&
           !(run->tallied && g_hash_table_contains(run->tallied, place->bytes));
}

// A hand-off is the last group's read of what just one other wrote: no ticket, and no running total.
static bool is_spoilt(const struct run *run, const struct place *place)
{
    if (run->settings->spoil == SPOIL_HAND_OFF)
        return in_last_group(run) && run->writers &&
               g_hash_table_lookup(run->writers, place->bytes);
    if (run->settings->spoil == SPOIL_TILE)
        return is_tile(run, place);
    if (run->settings->spoil == SPOIL_PIPE)
        return place->object->is_pipe;
    return run->settings->spoil == SPOIL_LOCAL && place->object->space == SPACE_LOCAL;
}

void memory_spoil_read(const struct run *run, uint64_t *words, struct shape shape,
                       const struct place *place)
{
    if (!is_spoilt(run, place))
        return;
    memory_spoil(words, shape, place->offset);
    // A float may be handed off as its bits, and a small error in those would be rounded away.
    if (run->settings->spoil == SPOIL_HAND_OFF && !shape.real && !shape.pointer) {
        const size_t bytes = lane_bytes(shape);
        const uint64_t error = 4 * (integer_mix(place->offset) % (1U << 20));
        lane_set(words, bytes, 0, lane_get(words, bytes, 0) + error);
    }
}

// A copy of a known size is one machine instruction.
static inline void copy_value(void *to, const void *from, size_t size)
{
    if (size == sizeof(uint32_t))
        memcpy(to, from, sizeof(uint32_t));
    else
        memcpy(to, from, size);
}

// Other work-items may write the lanes that the source does not name.
static void check_named_lanes(struct run *run, const struct item *item, const struct op *op,
                              const struct place *whole)
{
    const size_t bytes = lane_bytes(op->shape);
    for (size_t lane = 0; lane < op->shape.lanes; lane++) {
        const struct place part = {whole->object, whole->offset + lane * bytes, bytes,
                                   whole->bytes + lane * bytes, NULL};
        if (!(op->unnamed_lanes >> lane & 1))
            races_access(run, item, op, &part, ACCESS_READ);
    }
}

void memory_load(struct run *run, struct item *item, const struct op *op)
{
    uint64_t *const words = &item->words[op->result];
    const size_t size = shape_bytes(op->shape);
    struct place place;
    item->taints[op->result] = 0;
    if (!memory_find(run, item, op, 0, 0, size, op->number, USE_READ, &place)) {
        memset(words, 0, size);
        return;
    }
    if (op->is_volatile && op->steers)
        waiting_poll(run, item, op, &place);
    if (op->unnamed_lanes)
        check_named_lanes(run, item, op, &place);
    else
        races_access(run, item, op, &place, op->guesses ? ACCESS_ATOMIC_READ : ACCESS_READ);
    memory_count(run, item, op, &place, false, 0);
    if (op->shape.lanes > 1 && place.object->space == SPACE_GLOBAL && !place.object->is_pipe)
        run_count(run, op, COUNT_vector_loads, 1);
    item->taints[op->result] = unset_load(run, item, op, &place, taint_grain(op->shape));
    copy_value(words, place.bytes, size);
    memory_spoil_read(run, words, op->shape, &place);
    if (op->steers)
        waiting_steer(item, op);
}

void memory_store(struct run *run, struct item *item, const struct op *op)
{
    const struct shape shape = operand_shape(run, op, 1);
    const uint64_t *const words = &item->words[op->in[1]];
    struct place place;
    if (!memory_find(run, item, op, 0, 0, shape_bytes(shape), op->number, USE_WRITE, &place))
        return;
    if (shape.pointer && place.object->memory && object_of(*words) != 0)
        run_refuse(run, g_strdup("it leaves a pointer in global memory"));
    races_write(run, item, op, &place, words);
    memory_count(run, item, op, &place, true, 0);
    unset_store(run, item, op, &place, taint_grain(shape), item->taints[op->in[1]]);
    if (run->code->polls)
        waiting_write(run, item, op, &place, *words);
    copy_value(place.bytes, words, place.size);
}

void memory_copy(struct run *run, const struct item *item, const struct op *op,
                 const struct place *to, const struct place *from)
{
    g_autofree uint16_t *origins = g_new(uint16_t, from->size);
    const bool any = unset_read(run, item, op, from, origins);
    if (to->unset && any)
        memcpy(to->unset, origins, to->size * sizeof *origins);
    else if (to->unset)
        memset(to->unset, 0, to->size * sizeof *origins);
    for (size_t i = 0; any && !to->unset && i < to->size; i++)
        if (op->padding && !op->padding->bytes[i % op->padding->size])
            unset_store(run, item, op, to, 1, (uint32_t)origins[i] << ORIGIN_SHIFT);
    memmove(to->bytes, from->bytes, to->size);
    for (size_t i = 0; is_spoilt(run, from) && i < to->size; i++)
        to->bytes[i]++;
}

// A GPU moves a struct in pieces as wide as its alignment allows.
static void count_pieces(struct run *run, const struct item *item, const struct op *op,
                         const struct place *whole, bool write)
{
    const size_t width = MIN(op->number, WIDEST_ACCESS);
    for (size_t at = 0; at < whole->size && whole->object->space != SPACE_PRIVATE; at += width) {
        const struct place piece = {whole->object, whole->offset + at,
                                    .size = MIN(width, whole->size - at)};
        memory_count(run, item, op, &piece, write, at);
    }
}

void memory_move(struct run *run, struct item *item, const struct op *op)
{
    const size_t size = operand(item, op, 2);
    struct place to, from;
    if (!size || !memory_find(run, item, op, 1, 0, size, operand(item, op, 3), USE_READ, &from) ||
        !memory_find(run, item, op, 0, 0, size, op->number, USE_WRITE, &to))
        return;
    races_access(run, item, op, &from, ACCESS_READ);
    races_write(run, item, op, &to, from.bytes);
    count_pieces(run, item, op, &from, false);
    count_pieces(run, item, op, &to, true);
    memory_copy(run, item, op, &to, &from);
}

void memory_fill(struct run *run, struct item *item, const struct op *op)
{
    struct place place;
    if (!memory_find(run, item, op, 0, 0, operand(item, op, 2), op->number, USE_WRITE, &place))
        return;
    races_write(run, item, op, &place, NULL);
    count_pieces(run, item, op, &place, true);
    unset_store(run, item, op, &place, 1, 0);
    memset(place.bytes, (int)operand(item, op, 1), place.size);
}
