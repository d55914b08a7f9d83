// Checks a lab itself: that it is whole, that its skeleton fails, that its solution and variants
// pass, and that each of its mistakes gives the finding that it should. It never reads the
// learner's own files.
#ifndef FENCELINE_AUDIT_H
#define FENCELINE_AUDIT_H

#include "labs/definition.h"

struct audit_options {
    const char *device; // or null
    const char *only;   // the one trial to make, or null for all
    guint64 seed;       // of the first repeat
    unsigned repeats;
    bool timed;   // hold times against their limits
    bool verbose; // print each trial's report
};

// Prints what is wrong, and adds to counts[true] and counts[false] the trials that went as they
// should and those that did not.
void audit_lab(const struct definition *lab, const struct audit_options *options,
               unsigned counts[2]);

// The value of a line "Name: value" in a patch's text, for g_free; or null.
char *patch_field(const char *text, const char *name);

// Applies the patch at that path to the files in `folder`.
bool patch_apply(const char *patch, const char *folder, GError **error);

#endif
