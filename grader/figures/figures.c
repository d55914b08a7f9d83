// Gives each kind of trace to its picture; see figures.h.
#include "figures/figures.h"

#include "core/fields.h"

struct canvas *draw_trace(const json_t *trace)
{
    return field_is(trace, "kind", "access")     ? draw_access(trace)
           : field_is(trace, "kind", "race")     ? draw_race(trace)
           : field_is(trace, "kind", "timeline") ? draw_timeline(trace)
                                                 : NULL;
}
