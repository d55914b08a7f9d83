// The benchmarks of the grader. They work on copies of the solutions, with a cache of their own, and
// print tables. Whatever goes wrong ends the program, since a figure of a failed run means nothing.
#ifndef FENCELINE_BENCH_H
#define FENCELINE_BENCH_H

#include "labs/definition.h"
#include "run/process.h"

struct bench {
    GPtrArray *labs;    // of struct definition
    const char *device; // or null
    unsigned count;     // of rounds, students or grades
    int repeats;        // of the work of a slow version; 0 to find the number by trial
};

// loop.c, class.c, fairness.c and limits.c

void bench_loop(const struct bench *bench);
void bench_class(const struct bench *bench);
void bench_fairness(const struct bench *bench);
void bench_limits(const struct bench *bench);

// main.c

// Ends the program if `error` is set.
void insist(const GError *error);

// draft.c

// A learner's files, in `from`/NN-name/.
struct draft {
    const struct definition *lab;
    char *from, *folder;
};

// The lab's answer. If `mistaken` names one of its files, it has the first of the lab's mistakes
// that changes that file, or failing that the first of all.
struct draft *draft_new(const struct definition *lab, const char *mistaken);
void draft_free(struct draft *draft);
typedef struct draft Draft;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Draft, draft_free)

// For g_free.
char *draft_text(const struct draft *draft, const char *file);
void draft_write(const struct draft *draft, const char *file, const char *text);

// Changes a file so that no cache has seen it. A comment would not do: PoCL looks past those.
void draft_edit(const struct draft *draft, const char *file);

// watch.c

struct cost {
    double seconds, processor_seconds; // the second is of all its processes
    double first_finding;              // the seconds until an error was printed, or 0
};

// Runs a command, which must end with `status`.
struct cost cost_of(const struct command *command, enum status status);

// The same, giving the highest sum of its processes' proportional set sizes, in bytes. Looking slows
// the command down.
double peak_memory_of(const struct command *command, enum status status);

// plain.c

// What a learner does without a grader: compiles the host with gcc -O2, and runs it once on the
// lab's example. No layer is loaded, but for the pipes of a lab that needs them.
struct cost plain_loop(const struct draft *draft, const char *device);

#endif
