// A class being graded. `fenceline class` takes these steps, each in the file of its name:
//
//     download    who handed in what, from a folder or a platform's download
//     roster      who should have; and, at the end, the gradebook
//     intake      each student's files for each lab
//     batch       the grades, each in a confined process of its own, stored as they come
//     marks       points from scores, lateness and the teacher's overrides
//     reports     feedback pages and the class page
//
// Only a summary of each result is held in memory, so that a large class needs no more than a small.
#ifndef FENCELINE_CLASS_H
#define FENCELINE_CLASS_H

#include "course/course.h"
#include "course/upload.h"

enum platform { PLATFORM_NONE, PLATFORM_CANVAS, PLATFORM_MOODLE };

// One student's work on one lab.
struct piece {
    const struct definition *lab;
    enum choice choice;
    char *folder;     // holds NN-name/ with the files chosen
    char *key;        // names the stored result: a hash of all that it depends on
    gint64 committed; // when a clone's files for the lab last changed, or 0
    bool graded;
    unsigned score;
    char *first_code; // of the first error, or null
};

struct student {
    char *id; // the platform's number, or else the name of the upload
    char *name;
    char *label;          // the name, with the id if another student has that name too
    char *clone;          // the folder that was handed in, if it is a git repository
    GPtrArray *parts;     // of struct upload_part; empty if nothing was handed in
    gint64 submitted;     // as the roster has it, or 0
    bool flagged_late;    // by the platform, which does not say how late
    const GPtrArray *row; // of the roster, or null
    GPtrArray *pieces;    // of struct piece, one for each of the course's labs
    GPtrArray *sections;  // of struct ini_section: those of the course file that name the student
    GPtrArray *remarks;   // for the teacher
};

struct roster {
    GPtrArray *rows; // of GPtrArray of text; the header is the first
    int grade_column;
};

struct class
{
    struct course *course;
    guint64 seed;
    const char *device; // or null
    const char *out;    // the folder for results and reports
    char *scratch;
    enum platform platform;
    struct roster roster; // `rows` is null without one
    GPtrArray *students;
    GPtrArray *remarks; // about no student in particular
};

// class.c

// Takes `course`.
struct class *class_new(struct course *course, const char *device, const char *out, GError **error);
void class_free(struct class *class);
typedef struct class Class;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Class, class_free)

// The student with this id, who is added if there is none.
struct student *class_student(struct class *class, const char *id, const char *name);
void class_label_students(struct class *class);
void student_remark(struct student *student, const char *format, ...) G_GNUC_PRINTF(2, 3);
const struct piece *student_piece(const struct student *student, const struct definition *lab);

// A name for the student's folder and page, for g_free: safe, and no other student's.
char *student_slug(const struct student *student);

// download.c, roster.c, gradebook.c and intake.c

bool download_read(struct class *class, const char *path, GError **error);
bool roster_read(struct class *class, const char *path, const char *grade_column, GError **error);
bool gradebook_write(const struct class *class, GError **error);
void intake(struct class *class);

// When a clone's files with these paths were last committed; failing that, when anything was; or 0.
gint64 download_commit_time(const char *clone, const GPtrArray *paths);

// The student's id in the roster, which need not be the name of the upload.
const char *roster_id(const struct class *class, const struct student *student);

// The column of a Canvas export that is for this assignment, or -1.
int roster_assignment_column(const struct roster *roster, const struct assignment *assignment);

// The index of the roster's column with one of these headers, a list that ends with null; or -1.
int roster_column(const struct roster *roster, const char *const *headers);
const char *roster_cell(const GPtrArray *row, int column);

// batch.c

struct batch_options {
    unsigned jobs;
    unsigned shard, shards; // only every `shards`-th grade is made, from the `shard`-th
    bool quiet;
};

// Keeps a file or a folder from every submission.
void batch_hide(const char *path);

// Makes the grades that are not stored yet, and then fills in each piece from its result.
bool batch_grade(struct class *class, const struct batch_options *options, GError **error);

// A piece's result, even an incomplete one; null if there is none.
struct result *batch_result(const struct class *class, const struct piece *piece);

// The same for a student's eyes: without the seed.
struct result *batch_feedback(const struct class *class, const struct piece *piece);

// marks.c

struct marks {
    double points; // NaN for a blank
    unsigned days_late;
    double penalty; // a fraction
    bool overridden;
};

// Gives each [student] section to the one whom it names. False if one names several.
bool marks_assign_sections(struct class *class, GError **error);

struct marks student_marks(const struct class *class, const struct student *student,
                           const struct assignment *assignment);

// Remarks on lateness, and on scores in the course file that are above the points.
void marks_review(struct class *class);

// similarity.c and reports.c

struct likeness {
    const char *lab;
    const char *first, *second; // names
    unsigned percent;
};

// Of struct likeness, the most alike first. If the tool cannot be run, the class gets a remark.
GArray *similarity_find(struct class *class);

bool reports_write(struct class *class, GError **error);

#endif
