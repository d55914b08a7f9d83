// The layer's lock, the places in the program that findings name, and the rule that one cause
// gives one finding.
//
// One lock guards all of the layer's records. It is never held across a call of the driver or of
// the program, either of which may block or call back. Functions need it held unless they say not.
#ifndef FENCELINE_REPORT_H
#define FENCELINE_REPORT_H

#include <stdint.h>

#include "base/news.h"

// Holds the lock until the end of the block.
extern GMutex strict_lock;
#define LOCKED g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&strict_lock)

// A call stack of the program's. Sites last for ever, and equal ones are the same pointer.
struct site {
    const char *call; // "clEnqueueMapBuffer", or "" for a load or store
    struct stack stack;
};

// Where the program is now. Needs no lock.
const struct site *site_here(const char *call);

// Whether a lab is being graded. Needs no lock.
bool in_lab(void);

// True the first time that `code` is put down to `cause`, up to a limit for each code.
bool report_is_new(const char *code, const struct site *cause);

// Lets each cause be reported again, for the next case of a lab.
void report_forget(void);

// Adds a mark, unless `site` is null.
void report_mark(json_t *finding, const struct site *site, const char *label);

// For faults of hygiene: an error in a lab, and a warning elsewhere.
void report_as_hygiene(json_t *finding);

#endif
