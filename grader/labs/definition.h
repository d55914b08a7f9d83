// A lab's definition, from its lab.ini. book/manual/writing-labs.md describes the file.
#ifndef FENCELINE_DEFINITION_H
#define FENCELINE_DEFINITION_H

#include "core/counters.h"
#include "core/ini.h"
#include "core/result.h"
#include "labs/formula.h"

enum { LAB_FORMAT = 1 };

struct lab_case {
    char *name;
    char *part;         // "" in a lab of one part
    char *fault;        // a failure to stage (watch.h), or null
    char *shown;        // "n=251, steps=3"
    json_t *parameters; // {name: number}
    bool awkward;
    bool large; // too large to inspect
    bool example;
};

// A [require] or a [budget] section.
struct rule {
    const char *name;
    bool required;       // the lab's mechanism: nothing is earned without it
    const char *formula; // a comparison, or null if `spoil` is set
    const char *spoil;   // see the `begin` request of base/protocol.h
    const char *why, *read;
    GPtrArray *cases;           // of struct lab_case: where it applies
    char *counter;              // the first in the formula: the line that spent it is named
    char *narrowed_by;          // B, if that counter is written A_in_kernels_with_B; or null
    enum counter_source source; // what the formula needs
};

enum device_kind { KIND_CPU, KIND_GPU, KIND_COUNT };

// What the baseline does for a case, as formulas; null is 0.
enum baseline_work { WORK_COPY_BYTES, WORK_LAUNCHES, WORK_FLOPS, WORK_BUS_BYTES, WORK_COUNT };

struct time_plan {
    struct lab_case *cases[KIND_COUNT]; // null in a lab that is not timed
    double limits[KIND_COUNT];
    const char *work[WORK_COUNT];
    const char *why, *read;
};

// The constant strings point into `ini`.
struct definition {
    struct ini *ini;
    char *folder;
    char *name; // "06-map-unmap"
    unsigned number;
    const char *title, *unit, *length, *needs;
    const char *mechanism; // in words: "a map"
    const char *read;      // the section of the chapter that sets the task
    char **files;          // the learner's
    bool own_context, may_be_uninspected, needs_images, needs_svm;
    double seconds;      // the deadline of each call of the learner's code
    double memory_mib;   // of the program
    double device_bytes; // a cap on the device's memory, or 0
    double stated_weights[ASPECT_COUNT];
    unsigned weights[ASPECT_COUNT]; // those, with what the lab does not measure moved to its output
    GPtrArray *cases;               // of struct lab_case, smallest first
    GPtrArray *rules;               // of struct rule
    struct time_plan time;
};

// A mistake in the definition is an error of status "incomplete": it is not the learner's.
struct definition *definition_load(const char *folder, GError **error);
void definition_free(struct definition *lab);
typedef struct definition Definition;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Definition, definition_free)

// Applies a [lab] section of a course file, which may be null: other weights and limits.
bool definition_adjust(struct definition *lab, const struct ini *ini,
                       const struct ini_section *section, GError **error);

// A setting that is a formula of numbers. Leaves `number` alone if `entry` is null.
bool ini_number(const struct ini *ini, const struct ini_entry *entry, double *number,
                const char *fix, GError **error);

// By name; for null, the example, or else the first regular case.
const struct lab_case *definition_case(const struct definition *lab, const char *name,
                                       GError **error);

// A checked formula's value on a case, and a checked rule's outcome there, given its counters.
double case_value(const struct lab_case *one, const char *formula);
struct comparison rule_compare(const struct rule *rule, const struct lab_case *one,
                               const json_t *tally);

bool rule_applies(const struct rule *rule, const struct lab_case *one);

#endif
