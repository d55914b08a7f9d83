// Did kernels produce the output, or did the host? The simulator knows which 32-bit words kernels
// made (the `origin` request of base/protocol.h). Words that are also inputs, or zero, say nothing
// either way and are left out. An honest program's share is near all, and a host's is none.
#include "core/fields.h"
#include "grade/grading.h"

enum { MOST_WORDS = 1024, LEAST_SHARE_DIVISOR = 10 };

// Adds words to `seen`; those that are new also go to `fresh`, if it is not null.
static void gather(GHashTable *seen, const void *values, size_t bytes, json_t *fresh)
{
    for (size_t i = 0; i < bytes / sizeof(uint32_t); i++) {
        const uint32_t word = ((const uint32_t *)values)[i];
        if (word != 0 && g_hash_table_add(seen, GUINT_TO_POINTER(word)) &&
            json_array_size(fresh) < MOST_WORDS && fresh)
            json_array_append_new(fresh, json_integer(word));
    }
}

void trace_origin(struct grading *grading, struct runner *runner)
{
    const struct judge *const judge = grading->judge;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(json_t) words = json_array();
    gather(seen, judge->handoff->problem, LARGEST_PROBLEM, NULL);
    for (unsigned i = 0; i < judge->handoff->array_count; i++)
        if (judge->arrays[i].given)
            gather(seen, judge->arrays[i].given, judge->handoff->arrays[i].bytes, NULL);
    for (unsigned i = 0; i < judge->handoff->array_count; i++) {
        const struct problem_array *const array = &judge->arrays[i];
        if (array->actual && !array->shape.from_host)
            gather(seen, array->actual, array->compared * element_size(array->shape.type), words);
    }
    const json_t *const answer =
        session_ask(runner->session, json_pack("{ss sO}", "ask", "origin", "words", words));
    if (!answer || runner->session->evidence.uninspected)
        return;
    grading->output_words += json_array_size(words);
    grading->made_words += (size_t)field_number(answer, "made");
}

void judge_origin(struct grading *grading)
{
    if (grading->went_round ||
        (grading->launched && grading->made_words * LEAST_SHARE_DIVISOR >= grading->output_words))
        return;
    struct finding *const finding =
        finding_new("host-computed", "the output is right, but no kernel produced it");
    if (grading->launched)
        finding_note(finding,
                     "kernels made %zu of %zu values looked up; the rest came from the host",
                     grading->made_words, grading->output_words);
    else
        finding_note(finding, "no kernel was launched");
    finding_note(finding, "this lab is about %s, and earns nothing without it",
                 grading->lab->mechanism);
    finding_mark(finding, suspect_line(grading, NULL));
    grading->went_round = true;
    report(grading, finding, NULL);
}
