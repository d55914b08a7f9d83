// All the labs in order, and where the learner stands in each. A syllabus is an array of lessons.
// Everything here prints to standard output.
#ifndef FENCELINE_SYLLABUS_H
#define FENCELINE_SYLLABUS_H

#include "labs/definition.h"

struct lesson {
    struct definition *lab;
    struct result *result; // of the learner's files as they are now, or null
    bool skipped;
};

// Needs no workspace: with none, nothing is passed.
GPtrArray *syllabus_load(GError **error);

// Reads the lessons' progress again. A pass that could not be stored lasts as long as its files.
void syllabus_refresh(const GPtrArray *syllabus);

bool lesson_passed(const struct lesson *lesson);
bool lesson_skip(struct lesson *lesson, bool skipped, GError **error);

// Whether the learner's files are still the skeleton.
bool lesson_untouched(const struct lesson *lesson);

// The lesson to work on: the first after `after` (null: from the start), going round, that is not
// passed. Skipped ones come last. Null if every other one is passed.
struct lesson *syllabus_next(const GPtrArray *syllabus, const struct lesson *after);

// The lesson that the user names; for null, the one to work on.
struct lesson *syllabus_choose(const GPtrArray *syllabus, const char *wanted, GError **error);

// `current`, which may be null, is pointed out.
void print_syllabus(const GPtrArray *syllabus, const struct lesson *current);

// One line, with no newline: a cell for each lab, and the count of those passed.
void print_progress(const GPtrArray *syllabus, const struct lesson *current);

void print_lesson_title(const struct lesson *lesson);

// What to read, and what to edit.
void print_directions(const struct lesson *lesson);

#endif
