// Gathers accesses into waves and prices them; see waves.h.
#include "engine/waves.h"

#include <stdlib.h>

#include "engine/report.h"

enum { SECTOR = 32, BANKS = 32, BANK_BYTES = 4, WIDEST_WAVE = 64 };
enum { FIRST_BUCKETS = 256, MOST_GATHERED = 1 << 22 };

// One operation as a wave goes through it.
struct step {
    uint64_t key;
    const struct op *op;
    const struct object *object; // of the first lane; null for a block
    uint64_t lanes;
    uint32_t size; // bytes for each lane, or the instructions of a block
    uint32_t last_access, next_in_bucket;
    bool write;
};

struct lane_access {
    uint64_t address;
    uint32_t lane, previous;
};

struct costliest {
    struct step step;
    uint64_t cost, least;
    int64_t offsets[WIDEST_WAVE];
};

// Element 0 of each array stands for none.
struct waves {
    struct step *steps;
    struct lane_access *accesses;
    uint32_t *buckets;
    size_t step_count, step_room, access_count, access_room;
    GHashTable *costliest; // by 2 * operation + write
};

struct waves *waves_new(void)
{
    struct waves *const waves = g_new(struct waves, 1);
    *waves = (struct waves){
        g_new(struct step, FIRST_BUCKETS),
        g_new(struct lane_access, FIRST_BUCKETS),
        g_new0(uint32_t, FIRST_BUCKETS),
        1,
        FIRST_BUCKETS,
        1,
        FIRST_BUCKETS,
        g_hash_table_new_full(NULL, NULL, NULL, g_free),
    };
    return waves;
}

void waves_free(struct waves *waves)
{
    g_free(waves->steps);
    g_free(waves->accesses);
    g_free(waves->buckets);
    g_hash_table_unref(waves->costliest);
    g_free(waves);
}

static uint32_t *bucket_of(const struct waves *waves, uint64_t key)
{
    return &waves->buckets[key >> 32 & (waves->step_room - 1)];
}

static void link_step(struct waves *waves, uint32_t index)
{
    uint32_t *const bucket = bucket_of(waves, waves->steps[index].key);
    waves->steps[index].next_in_bucket = *bucket;
    *bucket = index;
}

static void grow_steps(struct waves *waves)
{
    waves->step_room *= 2;
    waves->steps = g_renew(struct step, waves->steps, waves->step_room);
    g_free(waves->buckets);
    waves->buckets = g_new0(uint32_t, waves->step_room);
    for (uint32_t i = 1; i < waves->step_count; i++)
        link_step(waves, i);
}

// Adds the item's lane to the step that `what` tells apart from the others of its operation.
static struct step *join_step(struct run *run, const struct item *item, const struct op *op,
                              uint64_t what)
{
    struct waves *const waves = run->waves;
    if (waves->step_count + waves->access_count > MOST_GATHERED)
        waves_flush(run);
    const uint64_t key = integer_mix(item->laps[op->loop].path + (uintptr_t)op + (what << 44));
    const uint64_t lane = UINT64_C(1) << (item->index & (run->settings->wave - 1));
    uint32_t index = *bucket_of(waves, key);
    while (index && waves->steps[index].key != key)
        index = waves->steps[index].next_in_bucket;
    if (!index || (waves->steps[index].lanes & lane)) {
        if (waves->step_count == waves->step_room)
            grow_steps(waves);
        index = waves->step_count++;
        waves->steps[index] = (struct step){.key = key, .op = op};
        link_step(waves, index);
    }
    waves->steps[index].lanes |= lane;
    return &waves->steps[index];
}

void waves_block(struct run *run, const struct item *item, const struct op *last,
                 uint32_t instructions)
{
    join_step(run, item, last, 0)->size = instructions;
}

void waves_access(struct run *run, const struct item *item, const struct op *op,
                  const struct place *place, bool write, size_t piece)
{
    struct waves *const waves = run->waves;
    const bool local = place->object->space == SPACE_LOCAL;
    struct step *const step = join_step(run, item, op, piece << 2 | local << 1 | write);
    if (!step->object) {
        step->object = place->object;
        step->size = place->size;
        step->write = write;
    }
    if (waves->access_count == waves->access_room) {
        waves->access_room *= 2;
        waves->accesses = g_renew(struct lane_access, waves->accesses, waves->access_room);
    }
    waves->accesses[waves->access_count] =
        (struct lane_access){object_address(place->object - run->objects) + place->offset,
                             item->index & (run->settings->wave - 1), step->last_access};
    step->last_access = waves->access_count++;
}

// The chain runs from the last lane to the first, so as a rule nothing has to move.
static size_t sorted_addresses(const struct waves *waves, const struct step *step, uint64_t *end)
{
    uint64_t *first = end;
    for (uint32_t i = step->last_access; i; i = waves->accesses[i].previous) {
        uint64_t *at = --first;
        for (; at + 1 < end && at[1] < waves->accesses[i].address; at++)
            at[0] = at[1];
        *at = waves->accesses[i].address;
    }
    return end - first;
}

// How many different units of 1 << `shift` bytes the accesses touch, and how many in each bank.
static uint64_t count_units(const uint64_t *addresses, size_t count, size_t size, unsigned shift,
                            uint32_t *by_bank)
{
    uint64_t units = 0, next = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t first = MAX(addresses[i] >> shift, next);
        next = ((addresses[i] + size - 1) >> shift) + 1;
        units += next - first;
        for (uint64_t unit = first; by_bank && unit < next; unit++)
            by_bank[unit % BANKS]++;
    }
    return units;
}

static void keep_costliest(struct run *run, const struct step *step, uint64_t cost, uint64_t least)
{
    struct waves *const waves = run->waves;
    void *const key = GSIZE_TO_POINTER(2 * (step->op - run->code->ops) + step->write);
    struct costliest *kept = g_hash_table_lookup(waves->costliest, key);
    if (kept && kept->cost >= cost)
        return;
    kept = g_new(struct costliest, 1);
    *kept = (struct costliest){*step, cost, least, {0}};
    memset(kept->offsets, -1, sizeof kept->offsets);
    for (uint32_t i = step->last_access; i; i = waves->accesses[i].previous)
        kept->offsets[waves->accesses[i].lane] = waves->accesses[i].address % object_address(1);
    g_hash_table_insert(waves->costliest, key, kept);
}

static void price_access(struct run *run, const struct step *step)
{
    uint64_t room[WIDEST_WAVE], cost = 0, least;
    const size_t count = sorted_addresses(run->waves, step, room + WIDEST_WAVE);
    const uint64_t *const addresses = room + WIDEST_WAVE - count;
    if (step->object->space == SPACE_LOCAL) {
        uint32_t by_bank[BANKS] = {0};
        const uint64_t words =
            count_units(addresses, count, step->size, __builtin_ctz(BANK_BYTES), by_bank);
        least = (words + BANKS - 1) / BANKS;
        for (size_t bank = 0; bank < BANKS; bank++)
            cost = MAX(cost, by_bank[bank]);
        run_count(run, step->op, COUNT_local_passes, cost);
        run_count(run, step->op, COUNT_bank_conflicts, cost - least);
    } else {
        cost = count_units(addresses, count, step->size, __builtin_ctz(SECTOR), NULL);
        least = (count_units(addresses, count, step->size, 0, NULL) + SECTOR - 1) / SECTOR;
        run_count(run, step->op, COUNT_global_sectors, cost);
        run_count(run, step->op, step->write ? COUNT_store_sectors : COUNT_load_sectors, cost);
        run_count(run, step->op, COUNT_least_sectors, least);
        run_count(run, step->op, step->write ? COUNT_least_store_sectors : COUNT_least_load_sectors,
                  least);
    }
    if (run->settings->trace)
        keep_costliest(run, step, cost, least);
}

void waves_flush(struct run *run)
{
    struct waves *const waves = run->waves;
    for (const struct step *step = waves->steps + 1; step < waves->steps + waves->step_count;
         step++) {
        *bucket_of(waves, step->key) = 0;
        if (step->object) {
            price_access(run, step);
            continue;
        }
        const uint64_t idle = run->settings->wave - __builtin_popcountll(step->lanes);
        run->by_site[step->op->site][COUNT_wave_instructions] += step->size;
        run->by_site[step->op->site][COUNT_idle_lanes] += idle * step->size;
    }
    waves->step_count = waves->access_count = 1;
}

void waves_trace(const struct run *run)
{
    for (size_t key = 0; key < 2 * run->code->op_count; key++) {
        const struct costliest *const kept =
            g_hash_table_lookup(run->waves->costliest, GSIZE_TO_POINTER(key));
        if (!kept)
            continue;
        const struct step *const step = &kept->step;
        json_t *const offsets = json_array();
        for (size_t lane = 0; lane < run->settings->wave; lane++)
            json_array_append_new(offsets, json_integer(kept->offsets[lane]));
        news_send(json_pack("{ss ss so ss so ss ss si si so sI sI}", "type", "trace", "kind",
                            "access", "kernel", wire_text(run->kernel->name), "space",
                            name_space(step->object), "name", wire_text(step->object->name), "op",
                            step->write ? "store" : "load", "program", run->program, "line",
                            line_of(run, step->op), "element", step->size, "offsets", offsets,
                            "cost", (json_int_t)kept->cost, "least", (json_int_t)kept->least));
    }
}
