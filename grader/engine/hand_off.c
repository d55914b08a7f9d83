// Explains failed hand-offs; see hand_off.h.
#include "engine/hand_off.h"

#include "engine/report.h"

enum { KEPT = 4 }; // signals of each item and each group, each from a different operation
enum { MOST_ITEMS = 1 << 18 }; // a race among later ones is reported without this explanation

// One end of a hand-off: an atomic write, or an atomic read whose result is used.
struct signal {
    const struct op *op;
    const struct object *object;
    size_t offset;
    uint32_t item, time;
    uint32_t fenced;          // the time of the group's last global barrier
    const struct op *orderer; // the atomic or fence that releases or acquires, or null
    enum reach reach;
    uint32_t order_time;
};

struct history {
    struct signal writes[KEPT], reads[KEPT]; // the latest first
};

struct signals {
    GHashTable *histories; // by item; a group's goes by the number after its items'
};

void hand_off_free(struct signals *signals)
{
    g_hash_table_unref(signals->histories);
    g_free(signals);
}

static uint32_t group_key(const struct run *run, uint32_t item)
{
    return run_group_of(run, item) * (run->full_size + 1) + run->full_size;
}

static struct history *history_of(const struct run *run, uint32_t key)
{
    return run->signals ? g_hash_table_lookup(run->signals->histories, GUINT_TO_POINTER(key))
                        : NULL;
}

static struct history *make_history(struct run *run, uint32_t key)
{
    if (!run->signals) {
        run->signals = g_new(struct signals, 1);
        run->signals->histories = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    }
    if (!history_of(run, key))
        g_hash_table_insert(run->signals->histories, GUINT_TO_POINTER(key),
                            g_new0(struct history, 1));
    return history_of(run, key);
}

static void keep(struct signal *list, struct signal signal)
{
    size_t last = 0;
    while (last < KEPT - 1 && list[last].op != signal.op)
        last++;
    memmove(list + 1, list, last * sizeof *list);
    list[0] = signal;
}

static struct signal ordered(struct signal signal, const struct op *by, enum reach reach,
                             uint32_t time)
{
    if (by && (!signal.orderer || reach > signal.reach)) {
        signal.orderer = by;
        signal.reach = reach;
        signal.order_time = time;
    }
    return signal;
}

void hand_off_atomic(struct run *run, const struct item *item, const struct op *op,
                     const struct place *place, uint64_t order, enum reach reach, bool writes)
{
    if (!run->code->sees_order || item->number > MOST_ITEMS)
        return;
    const struct view *const view = &item->view;
    const struct signal plain = {op,           place->object, place->offset,
                                 item->number, run->now,      .fenced = run->fenced[FENCE_GLOBAL]};
    const struct signal given =
        ordered(ordered(plain, order_releases(order) ? op : NULL, reach, run->now), view->release,
                view->release_reach, view->release_time);
    const uint32_t keys[] = {item->number, group_key(run, item->number)};
    for (size_t k = 0; k < G_N_ELEMENTS(keys); k++) {
        struct history *const history = make_history(run, keys[k]);
        if (writes)
            keep(history->writes, given);
        if (op->used)
            keep(history->reads,
                 ordered(plain, order_acquires(order) ? op : NULL, reach, run->now));
    }
}

void hand_off_acquire_fence(struct run *run, const struct item *item, const struct op *op,
                            enum reach reach)
{
    const uint32_t keys[] = {item->number, group_key(run, item->number)};
    for (size_t k = 0; k < G_N_ELEMENTS(keys); k++) {
        struct history *const history = history_of(run, keys[k]);
        for (size_t i = 0; history && i < KEPT; i++)
            if (history->reads[i].item == item->number)
                history->reads[i] = ordered(history->reads[i], op, reach, run->now);
    }
}

struct verdict {
    const char *code, *fault;
    const struct op *at;
    const char *label, *fix;
};

static struct verdict judge_scope(const struct signal *end, const char *fault)
{
    return (struct verdict){"hand-off-scope", fault, end->orderer,
                            "this orders memory for its own work-group only",
                            end->orderer->code == OP_FENCE
                                ? "mem_fence has work-group scope: use atomic_work_item_fence, or "
                                  "an atomic with an order, with memory_scope_device"
                                : "give both ends memory_scope_device"};
}

static struct verdict judge_writer(const struct access *data, const struct signal *signal)
{
    const bool own = data->item == signal->item;
    if (own ? data->time > signal->time : data->time >= signal->fenced)
        return (struct verdict){
            "hand-off-early", "the signal can come before the data", signal->op,
            "the signal is given here",
            own ? "write the data first: a release covers only what came before it"
                : "another work-item writes the data, so the one that signals must first pass "
                  "barrier(CLK_GLOBAL_MEM_FENCE) with it"};
    if (!signal->orderer)
        return (struct verdict){"hand-off-order", "the signal is no release", signal->op,
                                "this atomic is relaxed: it orders no other access",
                                "signal with memory_order_release or memory_order_acq_rel, and "
                                "memory_scope_device"};
    if (signal->reach != REACH_DEVICE)
        return judge_scope(signal, "the release does not reach other work-groups");
    if (signal->order_time < (own ? data->time : signal->fenced))
        return (struct verdict){"hand-off-early", "the release comes before the data",
                                signal->orderer, "the release is here",
                                "the fence belongs between the data and the signal"};
    return (struct verdict){0};
}

static struct verdict judge_reader(const struct run *run, const struct access *use,
                                   const struct signal *receipt)
{
    if (!receipt->orderer)
        return (struct verdict){"hand-off-order", "the signal is read with no acquire", receipt->op,
                                "this atomic does not acquire",
                                "read the signal with memory_order_acquire or "
                                "memory_order_acq_rel, and memory_scope_device"};
    if (receipt->reach != REACH_DEVICE)
        return judge_scope(receipt, "the acquire does not reach other work-groups");
    if (use->item != receipt->item && run->fenced[FENCE_GLOBAL] <= receipt->order_time)
        return (struct verdict){"hand-off-order", "only another work-item has acquired it",
                                receipt->orderer, "one work-item acquires here",
                                "the rest of its group gain that from a barrier after the acquire, "
                                "with CLK_GLOBAL_MEM_FENCE"};
    return (struct verdict){0};
}

// An item that used no atomic itself relies on those of its group.
static const struct history *history_behind(const struct run *run, uint32_t item)
{
    const struct history *const own = history_of(run, item);
    return own ? own : history_of(run, group_key(run, item));
}

// One line that updates a shared place after an atomic was not meant to be announced by it.
static bool is_update_after(const struct run *run, const struct race *race,
                            const struct signal *signal)
{
    return race->earlier.item == signal->item && race->earlier.time > signal->time &&
           run->code->ops[race->earlier.op].site == run->code->ops[race->later.op].site;
}

static struct verdict judge(const struct run *run, const struct race *race)
{
    const struct history *const writer = history_behind(run, race->earlier.item);
    const struct history *const reader = history_behind(run, race->later.item);
    for (size_t r = 0; writer && reader && r < KEPT; r++) {
        for (size_t w = 0; w < KEPT; w++) {
            const struct signal *const signal = &writer->writes[w], *const receipt =
                                                                        &reader->reads[r];
            if (!signal->op || signal->object != receipt->object ||
                signal->offset != receipt->offset || is_update_after(run, race, signal))
                continue;
            const struct verdict verdict = judge_writer(&race->earlier, signal);
            return verdict.code ? verdict : judge_reader(run, &race->later, receipt);
        }
    }
    return (struct verdict){0};
}

static void report_narrow(struct run *run, const struct race *race)
{
    const bool earlier = race->earlier_kind & ACCESS_NARROW;
    const struct access *const narrow = earlier ? &race->earlier : &race->later;
    const struct access *const other = earlier ? &race->later : &race->earlier;
    REPORT(run, "hand-off-scope",
           "two work-groups share %s, but an atomic on it has a narrower scope",
           name_place(race->object, race->offset).text);
    MARK(run, &run->code->ops[narrow->op], "this is atomic only within %s",
         name_group(run, narrow->item).text);
    MARK(run, &run->code->ops[other->op], "%s uses it here", name_group(run, other->item).text);
    news_note(run->finding, "between work-groups, an atomic needs memory_scope_device");
}

bool hand_off_report(struct run *run, const struct race *race)
{
    if (race->earlier.item >= run->first_item)
        return false;
    if (race->earlier_kind >= ACCESS_ATOMIC_READ && race->later_kind >= ACCESS_ATOMIC_READ) {
        report_narrow(run, race);
        return true;
    }
    const bool passes_data = (race->earlier_kind & ACCESS_WRITE) && race->later_kind == ACCESS_READ;
    const struct verdict verdict = passes_data ? judge(run, race) : (struct verdict){0};
    if (!verdict.code)
        return false;
    REPORT(run, verdict.code, "%s passes between work-groups, but %s",
           name_place(race->object, race->offset).text, verdict.fault);
    MARK(run, verdict.at, "%s", verdict.label);
    MARK(run, &run->code->ops[race->earlier.op], "%s, of %s, writes here",
         name_item(run, race->earlier.item).text, name_group(run, race->earlier.item).text);
    MARK(run, &run->code->ops[race->later.op], "%s, of %s, reads here",
         name_item(run, race->later.item).text, name_group(run, race->later.item).text);
    news_note(run->finding, "%s", verdict.fix);
    return true;
}
