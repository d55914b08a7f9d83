// Follows values that nobody has written; see unset.h.
#include "engine/unset.h"

#include "engine/pipes.h"
#include "engine/races.h"
#include "engine/report.h"
#include "poison.h"

enum { WORD = sizeof(uint32_t), LARGEST_VALUE = MOST_LANES * sizeof(uint64_t) };

struct origin {
    const struct op *op;
    const struct object *object; // null for a variable kept in a slot
    size_t offset;
    uint32_t item;
};

struct origins {
    GArray *list;
    uint16_t *last_of_op;
};

// Once the list is full, an operation's last origin stands for its later ones.
static uint16_t add_origin(struct run *run, struct origin origin)
{
    if (!run->origins) {
        run->origins = g_new(struct origins, 1);
        run->origins->list = g_array_new(false, true, sizeof origin);
        run->origins->last_of_op = g_new0(uint16_t, run->code->op_count);
        g_array_set_size(run->origins->list, 1);
    }
    GArray *const list = run->origins->list;
    uint16_t *const last = &run->origins->last_of_op[origin.op - run->code->ops];
    if (*last && (!origin.object || list->len > NEVER_WRITTEN / 2))
        return *last;
    if (list->len < NEVER_WRITTEN)
        g_array_append_val(list, origin);
    return *last = list->len - 1;
}

void unset_free(struct origins *origins)
{
    g_array_unref(origins->list);
    g_free(origins->last_of_op);
    g_free(origins);
}

uint32_t unset_variable(struct run *run, const struct op *op)
{
    return taint_everywhere(add_origin(run, (struct origin){.op = op}) << ORIGIN_SHIFT, op->shape);
}

static bool holds_poison(const struct object *object, size_t word)
{
    const uint32_t poison = POISON_WORD;
    return (word + 1) * WORD <= object->size &&
           memcmp(object->bytes + word * WORD, &poison, WORD) == 0;
}

// A byte can be written with the value that it had, so a narrow access wants more evidence.
static bool is_poison(struct run *run, const struct place *place, size_t offset)
{
    struct object *const object = place->object;
    const size_t word = offset / WORD;
    if (!holds_poison(object, word))
        return false;
    if (place->size < WORD &&
        ((word > 0 && !holds_poison(object, word - 1)) ||
         ((word + 2) * WORD <= object->size && !holds_poison(object, word + 1))))
        return false;
    return !races_written(run, object, offset);
}

static bool all_written(const struct place *place)
{
    if (place->unset) {
        uint16_t any = 0;
        for (size_t i = 0; i < place->size; i++)
            any |= place->unset[i];
        return !any;
    }
    for (size_t word = place->offset / WORD; word * WORD < place->offset + place->size; word++)
        if (holds_poison(place->object, word))
            return false;
    return true;
}

bool unset_read(struct run *run, const struct item *item, const struct op *op,
                const struct place *place, uint16_t *origins)
{
    if (!run->checking || all_written(place))
        return false;
    uint16_t fresh = 0, any = 0;
    for (size_t i = 0; i < place->size; i++) {
        const size_t offset = place->offset + i;
        origins[i] = place->unset ? place->unset[i] : is_poison(run, place, offset) * NEVER_WRITTEN;
        if (origins[i] == NEVER_WRITTEN) {
            if (!fresh)
                fresh = add_origin(run, (struct origin){op, place->object, offset, item->number});
            origins[i] = fresh;
        }
        any |= origins[i];
    }
    return any;
}

uint32_t unset_load(struct run *run, const struct item *item, const struct op *op,
                    const struct place *place, size_t grain)
{
    uint16_t origins[LARGEST_VALUE];
    uint32_t taint = 0;
    if (unset_read(run, item, op, place, origins))
        for (size_t i = 0; i < place->size; i++)
            taint = taint_join(taint,
                               taint_in((uint32_t)origins[i] << ORIGIN_SHIFT, 1U << (i / grain)));
    return taint;
}

void unset_store(struct run *run, const struct item *item, const struct op *op,
                 const struct place *place, size_t grain, uint32_t taint)
{
    if (!place->unset)
        unset_use(run, item, op, taint, "stores it in global memory");
    else if (!taint)
        memset(place->unset, 0, place->size * sizeof *place->unset);
    else
        for (size_t i = 0; i < place->size; i++)
            place->unset[i] = (taint >> (i / grain) & 1) ? taint >> ORIGIN_SHIFT : 0;
}

static void report_memory(struct run *run, const struct origin *origin)
{
    const struct object *const object = origin->object;
    if (pipes_report_unwritten(run, object, origin->op, origin->item))
        return;
    const bool local = object->space == SPACE_LOCAL, private = object->space == SPACE_PRIVATE;
    json_t *const finding =
        REPORT(run,
               local     ? "uninitialised-local"
               : private ? "uninitialised-private"
                         : "uninitialised-global",
               "%s is used, but nothing has written it", name_place(object, origin->offset).text);
    MARK(run, origin->op, "%s reads it here", name_item(run, origin->item).text);
    news_fact(finding, "name", wire_text(object->name));
    if (local)
        news_note(finding, "local memory does not start as zeros: on a GPU it holds whatever the "
                           "last work-group left");
    else if (!private)
        news_note(finding,
                  "a new buffer or image holds garbage until the host or a kernel fills it");
    run->unset_object = object;
    run->yields = !origin->op->decides;
}

void unset_use(struct run *run, const struct item *item, const struct op *op, uint32_t taint,
               const char *use)
{
    if (!taint || !report_wanted(run))
        return;
    const struct origin *const origin =
        &g_array_index(run->origins->list, struct origin, taint >> ORIGIN_SHIFT);
    if (origin->object)
        report_memory(run, origin);
    else
        REPORT(run, "uninitialised-private", "%s is used before it is given a value",
               origin->op->name);
    if (!origin->object || origin->op->site != op->site)
        MARK(run, op, "%s %s here", name_item(run, item->number).text, use);
}

void unset_branch(struct run *run, struct item *item, const struct op *op, uint32_t block)
{
    const uint32_t taint = item->taints[op->in[0]];
    if (!item->doubt && op->number == 0) {
        unset_use(run, item, op, taint, "decides by it");
    } else if (!item->doubt) {
        item->doubt = taint;
        item->doubt_block = op->number;
    }
    if (!item->doubt || block != item->doubt_block)
        return;
    const struct op *const phis = &run->code->ops[run->code->blocks[block].first];
    for (size_t i = 0; i < run->code->blocks[block].phis; i++)
        item->taints[phis[i].in[0]] = taint_everywhere(item->doubt, phis[i].shape);
    item->doubt = 0;
}
