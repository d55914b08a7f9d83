// A student's points for an assignment: the labs' scores by their shares, less the penalty for
// lateness; or the teacher's own figure. A lab that could not be graded leaves a blank.
#include <math.h>

#include "core/list.h"
#include "course/class.h"

enum { DAY = 24 * 60 * 60 };

static const struct ini_section *section_of(const struct class *class,
                                            const struct student *student)
{
    return course_student(class->course, (const char *[]){student->id, student->name, NULL});
}

static unsigned days_late(const struct student *student, const struct assignment *assignment,
                          const struct allowance *allowance)
{
    const gint64 due = allowance->due ? allowance->due : assignment->due;
    const gint64 submitted = allowance->submitted ? allowance->submitted : student->submitted;
    if (!submitted) // a flag says only that the first day had begun, and knows of no extension
        return student->flagged_late && !allowance->due;
    return due && submitted > due ? (unsigned)((submitted - due + DAY - 1) / DAY) : 0;
}

struct marks student_marks(const struct class *class, const struct student *student,
                           const struct assignment *assignment)
{
    const struct allowance allowance =
        course_allowance(class->course, section_of(class, student), assignment);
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

static void review_student(const struct class *class, struct student *student)
{
    EACH (const struct assignment, assignment, class->course->assignments) {
        const struct marks marks = student_marks(class, student, assignment);
        const bool timed =
            student->submitted ||
            course_allowance(class->course, section_of(class, student), assignment).submitted;
        if (marks.penalty > 0)
            student_remark(student, "%s: %g%% off, for %u day%s late%s", assignment->name,
                           100 * marks.penalty, marks.days_late, marks.days_late == 1 ? "" : "s",
                           timed ? "" : " (at least: the download does not say how late)");
    }
}

static bool names_somebody(const struct class *class, const struct ini_section *section)
{
    EACH (const struct student, student, class->students)
        if (section_of(class, student) == section)
            return true;
    return false;
}

void marks_review(struct class *class)
{
    bool any_time = class->platform == PLATFORM_CANVAS;
    EACH (struct student, student, class->students) {
        review_student(class, student);
        any_time |= student->submitted != 0;
    }
    EACH (const struct assignment, assignment, class->course->assignments)
        if (!any_time && assignment->due && assignment->late_per_day > 0)
            g_ptr_array_add(
                class->remarks,
                g_strdup_printf("%s: the submissions do not say when they were made, so only the "
                                "times in the course "
                                "file count; a roster can give them, in a column Submitted",
                                assignment->name));
    EACH (const struct ini_section, section, class->course->ini->sections)
        if (g_str_has_prefix(section->name, "student ") && !names_somebody(class, section))
            g_ptr_array_add(class->remarks,
                            g_strdup_printf("[%s] of the course file names nobody in this class",
                                            section->name));
}
