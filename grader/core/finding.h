// The one record that every check produces. A finding is complete in itself: its marks carry the
// text of their lines, so that a renderer needs no files.
#ifndef FENCELINE_FINDING_H
#define FENCELINE_FINDING_H

#include "base/wire.h"

// A line of the learner's, and what happens there.
struct mark {
    char *file;
    unsigned line; // 0 if only the file is known
    char *text;    // of the line, or null
    char *label;
};

struct finding {
    char *code; // the name of a folder in book/findings/
    bool warning;
    char *message;
    GPtrArray *marks; // of struct mark; the first is the line at fault; may be empty
    GPtrArray *notes; // of text
    json_t *facts;    // an object: which work-items, which buffer, which case
    unsigned chapter; // what to read, if `section` is set
    char *section;
    char *rerun; // the command that reproduces it, or null
};

struct mark *mark_new(const char *file, unsigned line, const char *text, const char *label);
void mark_free(struct mark *mark);

// An error, with the section that its code's page names.
struct finding *finding_new(const char *code, const char *format, ...) G_GNUC_PRINTF(2, 3);
void finding_free(struct finding *finding);

// Takes `mark`, which may be null: a line is given only where it is known.
void finding_mark(struct finding *finding, struct mark *mark);
void finding_note(struct finding *finding, const char *format, ...) G_GNUC_PRINTF(2, 3);
void finding_read(struct finding *finding, unsigned chapter, const char *section);

// The line at fault, or null.
const struct mark *finding_place(const struct finding *finding);

// Whether `mark` is the first of the finding's marks in its file.
bool finding_file_starts_at(const struct finding *finding, const struct mark *mark);

// Whether two findings have one cause: the same code on the same line.
bool finding_same_cause(const struct finding *a, const struct finding *b);

json_t *finding_to_json(const struct finding *finding);
struct finding *finding_from_json(const json_t *object);

#endif
