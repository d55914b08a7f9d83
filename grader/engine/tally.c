// Sends a launch's counters; see tally.h.
#include "engine/tally.h"

enum { LINES_NAMED = 3 };
enum source { KERNEL, COST };

static const struct {
    const char *name;
    enum source source;
    const char *meaning;
} counters[] = {
#define COUNTER(name, source, combined, meaning) {#name, source, meaning},
#include "engine/counters.def"
#include "pipes/counters.def"
#undef COUNTER
};

static void count_shape(struct run *run)
{
    const size_t *const global = run->launch->global;
    run->totals[COUNT_work_items] = global[0] * global[1] * global[2];
    run->totals[COUNT_work_groups] = run->totals[COUNT_most_groups] = run->group_count;
    run->totals[COUNT_largest_group] = run->full_size;
    run->totals[COUNT_required_size_launches] = run->kernel->required_size[0] != 0;
    // Local memory is held by the kernel as a whole, whose first line is site 0.
    run->by_site[0][COUNT_local_bytes] = run->local_bytes;
    run->by_site[0][COUNT_local_bytes_per_item] =
        (run->local_bytes + run->full_size - 1) / run->full_size;
}

// A greatest amount has no lines of its own, so it borrows those of its sum.
static enum counter counter_with_lines(enum counter counter)
{
    return counter == COUNT_barriers_per_group          ? COUNT_barriers
           : counter == COUNT_global_barriers_per_group ? COUNT_global_barriers
           : counter == COUNT_item_instructions         ? COUNT_instructions
                                                        : counter;
}

static void add_spent(const struct run *run, enum counter counter, json_t *spent)
{
    const enum counter source = counter_with_lines(counter);
    g_autofree bool *named = g_new0(bool, run->code->site_count);
    for (size_t rank = 0; rank < LINES_NAMED; rank++) {
        uint64_t most = 0;
        size_t where = 0;
        for (size_t site = 0; site < run->code->site_count; site++) {
            if (!named[site] && run->by_site[site][source] > most) {
                most = run->by_site[site][source];
                where = site;
            }
        }
        if (most == 0)
            return;
        named[where] = true;
        json_t *const mark = news_kernel_mark(run->program, run->code->lines[where], "%llu %s",
                                              (unsigned long long)most, counters[source].meaning);
        json_array_append_new(spent, json_pack("{ss sI so}", "counter", counters[counter].name,
                                               "amount", (json_int_t)most, "mark", mark));
    }
}

void tally_send(struct run *check, const struct run *count)
{
    json_t *const values = json_object(), *const spent = json_array();
    count_shape(check);
    for (enum counter counter = 0; counter < COUNTERS; counter++) {
        const struct run *const run = counters[counter].source == KERNEL ? check : count;
        if (!run)
            continue;
        uint64_t total = run->totals[counter];
        for (size_t site = 0; site < run->code->site_count; site++)
            total += run->by_site[site][counter];
        json_object_set_new(values, counters[counter].name, json_integer(total));
        add_spent(run, counter, spent);
    }
    news_send(json_pack("{ss so so so}", "type", "counters", "kernel",
                        wire_text(check->kernel->name), "values", values, "spent", spent));
}
