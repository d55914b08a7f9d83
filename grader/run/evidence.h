// What the layers, the probe and the simulator have said about a run, with stacks and program
// lines turned into the user's lines. News from inside the program is not trusted to be well formed.
#ifndef FENCELINE_EVIDENCE_H
#define FENCELINE_EVIDENCE_H

#include "core/result.h"
#include "run/sources.h"

struct evidence {
    struct sources *sources;
    struct result *result;    // gets notices, traces and trouble as they come
    GPtrArray *findings;      // of struct finding
    GPtrArray *causes;        // likewise: failed calls, which count if the program then goes wrong
    GPtrArray *built;         // the sources of the programs that were built
    json_t *tally;            // see counters.h
    struct mark *whereabouts; // the host's line when it was asked, or null
    char *uninspected;        // why a launch escaped the kernel checks, or null
    struct finding *overrun;  // a hang, should the last launch that was too long to inspect be one
    int overruns;             // how many such launches the driver has yet to finish
    bool strict, simulate, simulator; // which have said hello
    bool sanitized;                   // the strict layer sees the host's loads and stores
    bool fatal;                       // a finding explains why the program ended
    unsigned answers, sightings;      // how many have come from the simulator, and from the probe
    unsigned accounts;                // how often the strict layer has sent its counters
    json_t *answer;                   // the simulator's last
};

void evidence_init(struct evidence *evidence, struct sources *sources, struct result *result);
void evidence_clear(struct evidence *evidence);

// Forgets the findings, causes and counters, before a new case.
void evidence_reset(struct evidence *evidence);

void evidence_take(struct evidence *evidence, const json_t *news, bool from_simulator);

bool evidence_has_error(const struct evidence *evidence);

// Whether a failed call was a query, which is often only a program finding out what there is.
bool finding_is_probing(const struct finding *cause);

// The program has gone wrong: the failed call most likely to be the reason becomes a finding.
// False if there was none.
bool evidence_blame_call(struct evidence *evidence);

#endif
