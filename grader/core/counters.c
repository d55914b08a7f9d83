// The table of counters, and tallies of them; see counters.h.
#include "core/counters.h"

#include <string.h>

#include "core/fields.h"

const struct counter counter_table[] = {
#define COUNTER(name, source, combined, meaning)                                                   \
    {#name, COUNTED_##source, COMBINED_##combined, meaning},
#include "engine/counters.def"
#include "pipes/counters.def"
#include "strict/counters.def"
    {0},
};

const struct counter *counter_find(const char *name)
{
    static const struct counter app = {APP_COUNTER_PREFIX, COUNTED_HOST, COMBINED_SUM,
                                       "what the lab's app.c saw"};
    for (const struct counter *counter = counter_table; counter->name; counter++)
        if (strcmp(counter->name, name) == 0)
            return counter;
    return g_str_has_prefix(name, APP_COUNTER_PREFIX) ? &app : NULL;
}

static double combine(const struct counter *counter, const json_t *so_far, double amount)
{
    const double known = json_number_value(so_far);
    if (counter->combined == COMBINED_MIN)
        return so_far ? MIN(known, amount) : amount;
    return counter->combined == COMBINED_MAX ? MAX(known, amount) : known + amount;
}

// The item of `array` that agrees with `fresh` in the two keys; `fresh` is appended if none does.
static json_t *find_or_add(json_t *array, json_t *fresh, const char *key, const char *other_key)
{
    size_t i;
    json_t *item;
    json_array_foreach (array, i, item)
        if (json_equal(json_object_get(item, key), json_object_get(fresh, key)) &&
            json_equal(json_object_get(item, other_key), json_object_get(fresh, other_key))) {
            json_decref(fresh);
            return item;
        }
    json_array_append_new(array, fresh);
    return fresh;
}

void tally_add(json_t *tally, const char *kernel, const struct mark *place,
               const struct counter *counter, const char *name, double amount)
{
    json_t *entry = find_or_add(
        tally, json_pack("{so s{} s[]}", "kernel", json_text(kernel), "counters", "lines"),
        "kernel", "kernel");
    if (place)
        entry = find_or_add(json_object_get(entry, "lines"),
                            json_pack("{so si so s{}}", "file", json_text(place->file), "line",
                                      (int)place->line, "text", json_text(place->text), "counters"),
                            "line", "file");
    json_t *const counters = json_object_get(entry, "counters");
    json_object_set_new(counters, name,
                        json_amount(combine(counter, json_object_get(counters, name), amount)));
}

double tally_total(const json_t *tally, const char *name)
{
    g_autoptr(json_t) total = NULL;
    size_t i;
    const json_t *entry;
    json_array_foreach (tally, i, entry) {
        const json_t *const amount = json_object_get(json_object_get(entry, "counters"), name);
        if (!amount)
            continue;
        const double combined = combine(counter_find(name), total, json_number_value(amount));
        json_decref(total);
        total = json_real(combined);
    }
    return json_number_value(total);
}

struct mark *tally_spender(const json_t *tally, const char *name, const char *label)
{
    return tally_spender_with(tally, name, "", label);
}

struct mark *tally_spender_with(const json_t *tally, const char *name, const char *words,
                                const char *label)
{
    const json_t *most = NULL;
    double amount = 0;
    for (size_t i = 0; i < json_array_size(tally); i++) {
        size_t j;
        const json_t *line;
        json_array_foreach (json_object_get(json_array_get(tally, i), "lines"), j, line) {
            const double spent = field_number(json_object_get(line, "counters"), name);
            if (spent > amount && strstr(field_text(line, "text"), words)) {
                amount = spent;
                most = line;
            }
        }
    }
    return most ? mark_new(field_text(most, "file"), (unsigned)field_number(most, "line"),
                           json_string_value(json_object_get(most, "text")), label)
                : NULL;
}

const char *tally_kernel_at(const json_t *tally, const struct mark *place)
{
    size_t i, j;
    const json_t *entry, *line;
    json_array_foreach (tally, i, entry)
        json_array_foreach (json_object_get(entry, "lines"), j, line)
            if (field_is(line, "file", place->file) && field_number(line, "line") == place->line)
                return json_string_value(json_object_get(entry, "kernel"));
    return NULL;
}
