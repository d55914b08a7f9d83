// A student's points for an assignment: the labs' scores by their shares, less the penalty for
// lateness; or the teacher's own figure. A lab that could not be graded leaves a blank.
#include <math.h>
#include <string.h>

#include "core/list.h"
#include "core/text.h"
#include "course/class.h"

enum { DAY = 24 * 60 * 60 };

// An id written exactly is that student's alone, whatever others are called.
static GPtrArray *students_called(const struct class *class, const char *name)
{
    GPtrArray *const found = g_ptr_array_new();
    EACH (struct student, student, class->students) {
        const char *const id = roster_id(class, student);
        if (strcmp(id, name) == 0) {
            g_ptr_array_set_size(found, 0);
            g_ptr_array_add(found, student);
            break;
        }
        if (text_same_name(name, id) || text_same_name(name, student->id) ||
            text_same_name(name, student->name))
            g_ptr_array_add(found, student);
    }
    return found;
}

bool marks_assign_sections(struct class *class, GError **error)
{
    EACH (struct ini_section, section, class->course->ini->sections) {
        const char *const name = course_student_name(section);
        if (!name)
            continue;
        g_autoptr(GPtrArray) found = students_called(class, name);
        if (found->len > 1)
            return ini_mistake(class->course->ini, section->line, error, "name the student by id",
                               "[%s] could be %s or %s", section->name,
                               roster_id(class, found->pdata[0]),
                               roster_id(class, found->pdata[1]));
        if (found->len == 1)
            g_ptr_array_add(((struct student *)found->pdata[0])->sections, section);
        else
            g_ptr_array_add(class->remarks,
                            g_strdup_printf("[%s] of the course file names nobody in this class",
                                            section->name));
    }
    return true;
}

// 0 if it is not known. A clone's work on later assignments does not make this one late.
static gint64 time_submitted(const struct student *student, const struct assignment *assignment,
                             const struct allowance *allowance)
{
    if (allowance->submitted || student->submitted)
        return allowance->submitted ? allowance->submitted : student->submitted;
    gint64 last = 0;
    EACH (const struct definition, lab, assignment->labs)
        last = MAX(last, student_piece(student, lab)->committed);
    return last;
}

static unsigned days_late(const struct student *student, const struct assignment *assignment,
                          const struct allowance *allowance)
{
    const gint64 due = allowance->due ? allowance->due : assignment->due;
    const gint64 submitted = time_submitted(student, assignment, allowance);
    if (!submitted) // a flag says only that the first day had begun, and knows of no extension
        return student->flagged_late && !allowance->due;
    return due && submitted > due ? (unsigned)((submitted - due + DAY - 1) / DAY) : 0;
}

struct marks student_marks(const struct class *class, const struct student *student,
                           const struct assignment *assignment)
{
    const struct allowance allowance =
        course_allowance(class->course, student->sections, assignment);
    if (!isnan(allowance.score))
        return (struct marks){.points = allowance.score, .overridden = true};
    struct marks marks = {.days_late = days_late(student, assignment, &allowance)};
    marks.penalty = fmin(marks.days_late * assignment->late_per_day / 100, 1);
    for (guint i = 0; i < assignment->labs->len; i++) {
        const struct piece *const piece = student_piece(student, assignment->labs->pdata[i]);
        marks.points +=
            piece->graded ? g_array_index(assignment->shares, double, i) * piece->score / FULL_SCORE
                          : NAN;
    }
    marks.points = round(marks.points * assignment->points * (1 - marks.penalty) * 100) / 100;
    return marks;
}

static bool is_timed(const struct class *class, const struct student *student,
                     const struct assignment *assignment)
{
    const struct allowance allowance =
        course_allowance(class->course, student->sections, assignment);
    return time_submitted(student, assignment, &allowance) != 0;
}

// `needs_time` says that lateness counts, and that the submissions say when they were made.
static void review_student(const struct class *class, struct student *student,
                           const struct assignment *assignment, bool needs_time)
{
    const struct marks marks = student_marks(class, student, assignment);
    const bool timed = is_timed(class, student, assignment);
    if (marks.overridden && marks.points > assignment->points)
        student_remark(
            student,
            "%s: the course file's score of %g is more than the %g points that it is worth",
            assignment->name, marks.points, assignment->points);
    else if (marks.penalty > 0)
        student_remark(student, "%s: %g%% off, for %u day%s late%s", assignment->name,
                       100 * marks.penalty, marks.days_late, marks.days_late == 1 ? "" : "s",
                       timed ? "" : " (at least: the download does not say how late)");
    else if (needs_time && !timed && !marks.overridden && marks.points > 0)
        student_remark(student, "%s: nothing says when it was handed in, so it counts as on time",
                       assignment->name);
}

void marks_review(struct class *class)
{
    bool any_time = false;
    EACH (const struct student, student, class->students)
        any_time |= student->submitted || student->clone;
    EACH (const struct assignment, assignment, class->course->assignments) {
        const bool time_counts =
            class->platform != PLATFORM_CANVAS && assignment->due && assignment->late_per_day > 0;
        if (time_counts && !any_time)
            g_ptr_array_add(
                class->remarks,
                g_strdup_printf(
                    "%s: the submissions do not say when they were made, so only the "
                    "times in the course file count; a roster can give them, in a column Submitted",
                    assignment->name));
        EACH (struct student, student, class->students)
            review_student(class, student, assignment, time_counts && any_time);
    }
}
