// The state of one grade, shared by its stages. A stage returns false, with an error, when the
// machine or the lab's definition stops it; the learner's faults are findings in the result.
#ifndef FENCELINE_GRADING_H
#define FENCELINE_GRADING_H

#include "grade/grade.h"
#include "grade/runner.h"
#include "run/compile.h"

enum stage { STAGE_INSPECT, STAGE_VERIFY, STAGE_TIME };

enum case_state { CASE_UNRUN, CASE_RIGHT, CASE_WRONG };

// What inspection saw the program do.
struct conduct {
    GHashTable *lines; // of the programs that it built; or null
    bool rested;       // it solved a case with no launch
    bool fetched;      // it read or mapped device memory
};

// One flavour of the learner's program.
struct build {
    struct process *compiler; // or null
    char *key;                // under which it may be shelved (shelf.h), or null
    bool shelved;             // it came from the shelf, or has been put there
};

struct grading {
    const struct grade_options *options;
    struct definition *lab;
    struct result *result;
    struct sources *sources; // host.c is the first
    char *folder;            // scratch: copies of the files, and the programs built from them
    struct confinement *confinement; // or null
    const struct device *device;
    struct oracle oracle;
    struct judge *judge;
    struct build builds[FLAVOUR_JUDGE];
    struct runner *verifier; // started early, so that the driver compiles during inspection

    enum case_state *states;  // one for each of the lab's cases
    struct finding *mismatch; // the wrong output that shows its pattern best, until it is reported
    size_t output_words, made_words; // see origin.h
    struct conduct conduct;
    bool has_app;        // the lab has an app.c, which may work before and after `run`
    bool announced;      // on_first_error has been called
    bool careful_driver; // PoCL is kept from optimising: it may have miscompiled a kernel
    bool launched;       // the simulator saw a kernel
    bool broke_rules, went_round, verified, wrong_when_timed, quick_enough;
};

// build.c

// Loads the definition and copies the learner's files. `lab` stays null if it cannot be loaded, and
// a file that cannot be read is a finding.
bool grading_open(struct grading *grading, const char *folder, GError **error);
void grading_close(struct grading *grading);

bool grading_load_judge(struct grading *grading, GError **error);
bool grading_choose_device(struct grading *grading, GError **error);

// Both of those.
bool grading_equip(struct grading *grading, GError **error);

bool build_start(struct grading *grading, enum flavour flavour, GError **error);

// Whether build_finish would return at once.
bool build_has_ended(const struct grading *grading, enum flavour flavour);

// False if the program did not compile, which is then a finding.
bool build_finish(struct grading *grading, enum flavour flavour);

// A runner for a stage. It starts the simulator, if the stage has one, but not yet the program.
struct runner *stage_runner(struct grading *grading, enum stage stage, enum output_use output,
                            GError **error);
struct runner *baseline_runner(struct grading *grading, GError **error);
bool stage_start(struct grading *grading, struct runner *runner, enum flavour flavour,
                 GError **error);

// confining.c

// Sets `confinement` as the level of trust and the machine allow. It follows grading_open.
bool grading_confine(struct grading *grading, bool debugger, GError **error);

// verdicts.c

// Completes `finding` with its case, which may be null, and adds it to the result.
void report(struct grading *grading, struct finding *finding, const struct lab_case *one);

// Reports the runner's findings, and clears its evidence.
void report_evidence(struct grading *grading, struct runner *runner, const struct lab_case *one,
                     bool output_right);

// Judges the outputs that have come back. judge_outputs also keeps a finding if they are wrong,
// which report_mismatch reports once no later case can show the fault better.
bool outputs_are_right(struct grading *grading, const struct runner *runner);
bool judge_outputs(struct grading *grading, struct runner *runner, const struct lab_case *one);
void report_mismatch(struct grading *grading, bool last_chance);

// Where to look when no line is known to be at fault: the kernel's main store, if `tally` is not
// null and knows one, or else the `run` function. Null if neither is found.
struct mark *suspect_line(const struct grading *grading, const json_t *tally);

// Calls on_first_error, if there is one now.
void announce(struct grading *grading);

// budgets.c

// Applies the lab's rules to the counters of a case that was right. `counted` is how much was counted.
void apply_rules(struct grading *grading, const struct lab_case *one, const json_t *tally,
                 enum counter_source counted);

// A finding that the lab's mechanism was not used; `how` says how that is known.
struct finding *mechanism_finding(struct grading *grading, const struct rule *rule,
                                  const char *how);

// conduct.c

// After a case that was right: reports a program that got round the checks.
void judge_conduct(struct grading *grading, enum stage stage, const struct runner *runner,
                   const struct lab_case *one);

// Counts as inspected whatever else the runner's program has built.
void recall_programs(struct grading *grading, const struct runner *runner);

// True, with a finding, if a program has started without layers where ours starts with them.
bool blame_absent_layers(struct grading *grading, enum stage stage, const struct runner *runner);

// origin.c

// Asks the simulator how much of a right output the kernels made; and, at the end, reports if they
// made next to none of it.
void trace_origin(struct grading *grading, struct runner *runner);
void judge_origin(struct grading *grading);

// grade.c, stage_cases.c, stage_time.c and score.c

// Sets `verifier`, unless it is set or the program does not compile.
bool start_verifier(struct grading *grading, GError **error);

// Takes `runner`, which has been started.
bool run_cases(struct grading *grading, enum stage stage, struct runner *runner, GError **error);
bool run_timing(struct grading *grading, GError **error);
bool cases_share_marks(const struct lab_case *a, const struct lab_case *b);
void give_marks(const struct grading *grading);

#endif
