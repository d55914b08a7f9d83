// A course file: assignments, changes to labs, and what is special about particular students.
// book/manual/teaching.md describes it. Constant strings point into `ini`.
#ifndef FENCELINE_COURSE_H
#define FENCELINE_COURSE_H

#include "labs/definition.h"

#define COURSE_FILE "course.ini" // in a hand-out: the part of the file that students may see

enum { COURSE_FORMAT = 1 };

struct assignment {
    const char *name;
    GPtrArray *labs; // of struct definition, the course's own
    GArray *shares;  // of double, one for each lab; they add up to 1
    double points;
    gint64 due;          // in seconds since 1970; 0 for none
    double late_per_day; // per cent of the marks, for each day begun
};

// A [student] section's settings for one assignment. Times are 0, and the score NaN, where unset.
struct allowance {
    gint64 due, submitted;
    double score;
};

struct course {
    struct ini *ini;
    char *path;
    const char *title;
    const char *secret;     // or null
    GPtrArray *labs;        // of struct definition, each once, with the course's changes
    GPtrArray *assignments; // of struct assignment
};

struct course *course_read(const char *path, GError **error);
void course_free(struct course *course);
typedef struct course Course;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Course, course_free)

// Keeps only the assignment of that name, and its labs. A null `name` keeps all.
bool course_narrow(struct course *course, const char *name, GError **error);

// The seed of all grades: a hash of the secret, which the file must have.
bool course_seed(const struct course *course, guint64 *seed, GError **error);

// The section that changes a lab's weights and limits, or null.
const struct ini_section *course_lab_section(const struct ini *ini, const char *folder);

// Whom a [student] section is about; null for any other section.
const char *course_student_name(const struct ini_section *section);

// `sections` are one student's, of struct ini_section. Where they disagree, the last holds.
struct allowance course_allowance(const struct course *course, const GPtrArray *sections,
                                  const struct assignment *assignment);

// The file again, for g_free: without the students, and without the secret unless `with_secret`.
// If `labs` is not null, the assignments end with the last that has one of them.
char *course_text(const struct course *course, const GPtrArray *labs, bool with_secret);

// Reads "2027-01-11 17:00 +01:00". With no zone it is local time, and with no time the day's end.
bool course_time(const char *text, gint64 *time);

#endif
