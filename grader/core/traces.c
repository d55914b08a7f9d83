// Keeps and chooses traces; see traces.h.
#include "core/traces.h"

#include "core/fields.h"

enum { MOST_TRACES = 400 };

double trace_waste(const json_t *access)
{
    return field_number(access, "cost") - field_number(access, "least");
}

// Of two accesses that waste the same, the one with more lanes at work tells more.
static double interest(const json_t *trace)
{
    const json_t *const offsets = json_object_get(trace, "offsets");
    double active = 0;
    for (size_t lane = 0; lane < json_array_size(offsets); lane++)
        active += json_number_value(json_array_get(offsets, lane)) >= 0;
    return trace_waste(trace) + active / (active + 1) +
           (double)json_array_size(json_object_get(trace, "commands"));
}

static bool same_subject(const json_t *a, const json_t *b)
{
    static const char *const keys[] = {"kind", "kernel", "name",  "op",
                                       "file", "line",   "index", "items"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        const json_t *const first = json_object_get(a, keys[i]);
        const json_t *const second = json_object_get(b, keys[i]);
        if (first != second && !json_equal(first, second))
            return false;
    }
    return true;
}

void traces_keep(json_t *traces, json_t *trace)
{
    size_t place = 0;
    while (place < json_array_size(traces) && !same_subject(json_array_get(traces, place), trace))
        place++;
    const json_t *const kept = json_array_get(traces, place);
    if (kept && interest(trace) > interest(kept))
        json_array_set(traces, place, trace);
    else if (!kept && place < MOST_TRACES)
        json_array_append(traces, trace);
    json_decref(trace);
}

static bool matches(const json_t *trace, const struct trace_choice *choice)
{
    const char *const wanted[][2] = {{"kind", choice->kind}, {"kernel", choice->kernel},
                                     {"name", choice->name}, {"op", choice->op},
                                     {"file", choice->file}, {"space", choice->space}};
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++)
        if (wanted[i][1] && !field_is(trace, wanted[i][0], wanted[i][1]))
            return false;
    return choice->line == 0 || field_number(trace, "line") == choice->line;
}

const json_t *traces_choose(const json_t *traces, const struct trace_choice *choice)
{
    const json_t *best = NULL;
    size_t i;
    const json_t *trace;
    json_array_foreach (traces, i, trace)
        if (matches(trace, choice) && (!best || interest(trace) > interest(best)))
            best = trace;
    return best;
}

const char *trace_verb(const json_t *access)
{
    return field_is(access, "op", "load")    ? "reads"
           : field_is(access, "op", "store") ? "writes"
                                             : "updates";
}
