// Plays the grader and the harness of a lab inside a test, which runs from the top folder. The test
// has no hooks, like a program in the verify stage.
#ifndef FENCELINE_TESTING_LAB_H
#define FENCELINE_TESTING_LAB_H

#include "base/wire.h"
#include "strict/tests/scene.h"
#include "watch.h"

enum { LAB_MEMORY_CAP = 1 << 20 };

// Starts a run; the first loads the layer and opens the queues of scene.h.
#define BEGIN(fault) (cl.context ? (void)0 : (lab_load(), open_scene()), lab_begin(fault))
void lab_load(void);
void lab_begin(const char *fault);

// The news of this run so far: its findings' codes in order, with spaces between; the first note of
// the last finding; a counter; the timeline's commands.
const char *lab_codes(void);
const char *lab_note(void);
json_int_t lab_counter(const char *name);
const json_t *lab_timeline(void);

#endif
