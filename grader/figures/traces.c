// Chooses among traces; see figures.h.
#include "core/fields.h"
#include "figures/figures.h"

bool trace_matches(const json_t *trace, const struct trace_choice *choice)
{
    const char *const wanted[][2] = {{"kind", choice->kind},
                                     {"kernel", choice->kernel},
                                     {"name", choice->name},
                                     {"op", choice->op}};
    for (size_t i = 0; i < G_N_ELEMENTS(wanted); i++)
        if (wanted[i][1] && !field_is(trace, wanted[i][0], wanted[i][1]))
            return false;
    return choice->line == 0 || field_number(trace, "line") == choice->line;
}

static double interest(const json_t *trace)
{
    if (field_is(trace, "kind", "access"))
        return field_number(trace, "cost") / MAX(field_number(trace, "least"), 1);
    return (double)json_array_size(json_object_get(trace, "commands"));
}

const json_t *trace_choose(const json_t *traces, const struct trace_choice *choice)
{
    const json_t *best = NULL;
    size_t i;
    const json_t *trace;
    json_array_foreach (traces, i, trace)
        if (trace_matches(trace, choice) && (!best || interest(trace) > interest(best)))
            best = trace;
    return best;
}

struct canvas *draw_trace(const json_t *trace)
{
    return field_is(trace, "kind", "access")     ? draw_access(trace)
           : field_is(trace, "kind", "race")     ? draw_race(trace)
           : field_is(trace, "kind", "timeline") ? draw_timeline(trace)
                                                 : NULL;
}

const char *trace_verb(const json_t *access)
{
    return field_is(access, "op", "load")    ? "reads"
           : field_is(access, "op", "store") ? "writes"
                                             : "updates";
}
