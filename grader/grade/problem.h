// One problem at a time: its inputs and outputs in memory shared with a lab program (handoff.h),
// and its expected values in memory that is not. This is the grader's side of judge.h.
#ifndef FENCELINE_GRADE_PROBLEM_H
#define FENCELINE_GRADE_PROBLEM_H

#include "handoff.h"
#include "judge.h"
#include "labs/definition.h"

struct problem_array {
    struct array shape; // with height and channels at least 1
    size_t count;       // of elements
    size_t compared;
    void *given;             // null for a pure output
    void *expected, *actual; // null for a pure input
    float *tolerances;       // or null
};

struct arena {
    unsigned char *base;
    size_t used;
    int fd; // negative if it is private
};

struct judge {
    struct arena given, taken, secret;
    struct handoff *handoff;
    struct problem_array arrays[MOST_ARRAYS];
    const struct lab_case *one;
    uint64_t random;
    const json_t *tally; // during `review`; null if nothing was counted
    bool reviewed;       // `review` may rearrange the arrays, so it must not see them twice
    char *rejection;     // from judge_reject
    const char *blamed;  // from judge_blame
    char *misuse;        // the first thing that judge.c did wrong
};

// A lab's judge.c, compiled and loaded.
struct oracle {
    void (*pose)(struct judge *);
    void (*review)(struct judge *); // or null
};

struct judge *judge_new(GError **error);
void judge_free(struct judge *judge);

// Replaces the problem. The inputs follow from the seed, the case's name and `sample`.
bool problem_pose(struct judge *judge, const struct oracle *oracle, const struct lab_case *one,
                  guint64 seed, unsigned sample, GError **error);

size_t element_size(enum element type);
double element_value(const void *values, enum element type, size_t index);

#endif
