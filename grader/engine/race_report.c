// Puts a race into words, with what went wrong where that can be told; see races.h.
#include "engine/hand_off.h"
#include "engine/report.h"

enum { MOST_LOGGED = 1 << 20, TRACE_REACH = 4, MOST_TRACED = 96 };

struct logged {
    const struct object *object;
    size_t index;
    uint32_t item, line, interval;
    enum access_kind kind;
};

static const char *const flag_names[FENCES] = {"CLK_LOCAL_MEM_FENCE", "CLK_GLOBAL_MEM_FENCE",
                                               "CLK_IMAGE_MEM_FENCE"};

static size_t index_of(const struct object *object, size_t offset)
{
    return object->element ? offset / object->element : 0;
}

static void mark_access(struct run *run, const struct race *race, const struct access *access,
                        enum access_kind kind)
{
    static const char *const verbs[] = {"reads", "writes", "reads atomically",
                                        "updates atomically"};
    const struct op *const op = &run->code->ops[access->op];
    const char *const verb = verbs[op->code == OP_LOAD ? ACCESS_READ : kind & ~ACCESS_NARROW];
    if (race->earlier.item >= run->first_item || run_is_copier(run, access->item))
        MARK(run, op, "%s %s here", name_item(run, access->item).text, verb);
    else
        MARK(run, op, "%s, of %s, %s here", name_item(run, access->item).text,
             name_group(run, access->item).text, verb);
}

static void explain_within_group(struct run *run, const struct race *race)
{
    json_t *const finding = run->finding;
    const struct op *const earlier = &run->code->ops[race->earlier.op];
    const struct op *const later = &run->code->ops[race->later.op];
    const char *const flag = flag_names[fence_of(race->object)];
    if (later->code == OP_ASYNC_COPY)
        news_note(finding, "a copy may run at any time from its start until wait_group_events, and "
                           "waits for no work-item: put a barrier before it, and the wait before "
                           "any use");
    else if (race->earlier.time < run->barrier_time)
        news_note(finding, "the barrier on line %u comes between them, but its flags lack %s",
                  line_of(run, run->last_barrier), flag);
    else if (race->earlier.time < run->fence_time || (run->fence_time && earlier != later))
        news_note(finding,
                  "the fence on line %u orders one work-item's own accesses, and makes "
                  "nobody wait: use barrier(%s)",
                  line_of(run, run->last_fence), flag);
    else if (earlier->is_volatile || later->is_volatile)
        news_note(finding, "volatile makes nobody wait: use barrier(%s)", flag);
    else if (earlier->loop && earlier->loop == later->loop && run->barriers &&
             race->earlier_kind != race->later_kind && earlier->site != later->site)
        news_note(finding, "in a loop, one turn's reads also need a barrier before the next turn's "
                           "writes");
}

static void explain(struct run *run, const struct race *race)
{
    const bool one_line =
        run->code->ops[race->earlier.op].site == run->code->ops[race->later.op].site;
    if (race->earlier.item >= run->first_item)
        explain_within_group(run, race);
    else if (run->barriers || run->fence_time || !one_line)
        news_note(run->finding, "a barrier or mem_fence works within one work-group; to order all "
                                "groups, end the kernel and launch another");
    if (race->same_value)
        news_note(run->finding,
                  "both write the same value, which is still a race: let one write it");
    else if ((race->earlier_kind ^ race->later_kind) & ACCESS_ATOMIC_READ)
        news_note(run->finding, "an atomic is safe only against other atomics");
    else if (one_line && race->earlier_kind != race->later_kind && !race->object->other_name)
        news_note(run->finding, "a read and then a write is not one step: use an atomic if many "
                                "work-items update one place, and a barrier between the two if "
                                "they read each other's");
    report_alias(run, race->object);
}

// The later line comes first, whichever access ran first.
static void report_plain(struct run *run, const struct race *race)
{
    const struct phrase place = name_place(race->object, race->offset);
    const char *const code = race->object->space == SPACE_LOCAL ? "local-race" : "global-race";
    if (race->earlier.item < run->first_item)
        REPORT(run, code, "two work-groups touch %s, and nothing orders them", place.text);
    else if (run_is_copier(run, race->later.item))
        REPORT(run, code, "%s is touched while an asynchronous copy may be using it", place.text);
    else
        REPORT(run, code, "two work-items touch %s with no %s between them", place.text,
               race->earlier.time < run->barrier_time ? "barrier for that memory" : "barrier");
    const bool swap = line_of(run, &run->code->ops[race->earlier.op]) >
                      line_of(run, &run->code->ops[race->later.op]);
    mark_access(run, race, swap ? &race->earlier : &race->later,
                swap ? race->earlier_kind : race->later_kind);
    mark_access(run, race, swap ? &race->later : &race->earlier,
                swap ? race->later_kind : race->earlier_kind);
    explain(run, race);
}

static json_int_t linear(const size_t id[3], const size_t extent[3])
{
    return (id[2] * extent[1] + id[1]) * extent[0] + id[0];
}

static json_int_t linear_item(const struct run *run, uint32_t item, json_int_t *group_index)
{
    size_t group[3], global[3];
    run_identify(run, item, group, global);
    for (size_t d = 0; d < 3; d++)
        global[d] -= run->launch->offset[d];
    *group_index = linear(group, run->groups);
    return run_is_copier(run, item) ? -1 : linear(global, run->launch->global);
}

void race_report(struct run *run, const struct race *race)
{
    if (!hand_off_report(run, race))
        report_plain(run, race);
    run->yields =
        !run->code->ops[race->earlier.op].decides && !run->code->ops[race->later.op].decides;
    json_int_t groups[2];
    const json_int_t a = linear_item(run, race->earlier.item, &groups[0]);
    const json_int_t b = linear_item(run, race->later.item, &groups[1]);
    news_fact(run->finding, "name", wire_text(race->object->name));
    news_fact(run->finding, "space", json_string(name_space(race->object)));
    news_fact(run->finding, "index", json_integer(index_of(race->object, race->offset)));
    news_fact(run->finding, "items", json_pack("[II]", a, b));
    news_fact(run->finding, "groups", json_pack("[II]", groups[0], groups[1]));
}

void race_report_own_pixel(struct run *run, const struct object *image, const struct access *write,
                           const struct op *read)
{
    REPORT(run, "image-read-write", "a pixel of %s is written and read back with no fence between",
           image->name);
    MARK(run, read, "%s reads it here", name_item(run, write->item).text);
    MARK(run, &run->code->ops[write->op], "it wrote it here");
    news_note(run->finding, "call atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, "
                            "memory_order_acq_rel, memory_scope_work_item) after the write");
}

void race_log(struct run *run, const struct item *item, const struct op *op,
              const struct place *place, enum access_kind kind)
{
    if (!run->log)
        run->log = g_array_new(false, false, sizeof(struct logged));
    const struct logged entry = {place->object, index_of(place->object, place->offset),
                                 item->number,  line_of(run, op),
                                 run->barriers, kind};
    if (run->log->len < MOST_LOGGED)
        g_array_append_val(run->log, entry);
}

static bool holds_integer(const json_t *pair, json_int_t value)
{
    return json_integer_value(json_array_get(pair, 0)) == value ||
           json_integer_value(json_array_get(pair, 1)) == value;
}

void race_trace(const struct run *run)
{
    const json_t *const facts = json_object_get(run->finding, "facts");
    const json_t *const groups = json_object_get(facts, "groups");
    if (!groups || !run->log)
        return;
    const char *const name = json_string_value(json_object_get(facts, "name"));
    const json_int_t index = json_integer_value(json_object_get(facts, "index"));
    json_t *const accesses = json_array();
    for (size_t i = 0; i < run->log->len && json_array_size(accesses) < 2 * MOST_TRACED; i++) {
        const struct logged *const entry = &g_array_index(run->log, struct logged, i);
        if (strcmp(entry->object->name, name) != 0 ||
            llabs((json_int_t)entry->index - index) > TRACE_REACH)
            continue;
        json_int_t group;
        const json_int_t item = linear_item(run, entry->item, &group);
        const char *const op = entry->kind >= ACCESS_ATOMIC_READ ? "atomic"
                               : entry->kind == ACCESS_WRITE     ? "store"
                                                                 : "load";
        // A crowd at one place must not push out the two that race.
        const bool races = (json_int_t)entry->index == index &&
                           holds_integer(json_object_get(facts, "items"), item);
        if (holds_integer(groups, group) && (races || json_array_size(accesses) < MOST_TRACED))
            json_array_append_new(accesses,
                                  json_pack("{sI sI sI ss si si}", "item", item, "group", group,
                                            "index", (json_int_t)entry->index, "op", op, "line",
                                            entry->line, "interval", entry->interval));
    }
    news_send(json_pack("{ss ss ss sO sI sO so}", "type", "trace", "kind", "race", "name", name,
                        "space", json_object_get(facts, "space"), "index", index, "items",
                        json_object_get(facts, "items"), "accesses", accesses));
}
