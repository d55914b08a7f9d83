// A running lab program, driven by the orders of handoff.h.
#ifndef FENCELINE_RUNNER_H
#define FENCELINE_RUNNER_H

#include "grade/problem.h"
#include "run/session.h"

struct runner {
    struct session *session;
    struct limits limits;       // of each order
    int orders;                 // the socket, or -1 before the start
    struct reply reply;         // the last
    double seconds;             // from the last order to its reply, by our clock
    double loading, collecting; // the seconds of the last problem's other two orders
    unsigned accounts;          // how often the strict layer sent its counters for that problem
    bool weigh_delay;           // set by the caller, to have `delay` measured
    double delay; // the most of the last run's seconds that other programs can have taken
    bool alive;
};

enum step {
    STEP_DONE,
    STEP_REFUSED, // the code returned an error: see runner_blame
    STEP_DIED,    // the evidence says why
};

// Takes `session`, which has not been started.
struct runner *runner_new(struct session *session, struct limits limits);
void runner_free(struct runner *runner);
typedef struct runner Runner;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Runner, runner_free)

// Starts the program in `folder`, and orders it to open the device and set up, without waiting.
bool runner_start(struct runner *runner, const char *const *argv, const char *folder,
                  const struct judge *judge, const struct device *device, GError **error);

// Waits for both. False, with an error, if the device or the checks are not there.
bool runner_await_setup(struct runner *runner, enum step *step, GError **error);

enum step runner_order(struct runner *runner, enum order order);

// Loads, runs and collects the judge's present problem. `seconds` is then the time of the run.
enum step runner_solve(struct runner *runner);

// After STEP_REFUSED: leaves a finding in the evidence for the call that failed.
void runner_blame(struct runner *runner);

#endif
