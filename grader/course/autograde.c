// Grades one upload for a platform, just as `class` would; see platforms.h. The platform applies its
// own policy on lateness.
#include <math.h>

#include "core/list.h"
#include "core/text.h"
#include "course/platforms.h"
#include "render/text.h"

static void graded_lab_free(struct graded_lab *lab)
{
    g_free(lab->feedback);
    g_free(lab);
}

static struct graded_lab *lab_of(const struct class *class, const struct piece *piece,
                                 double most_points)
{
    struct graded_lab *const lab = g_new(struct graded_lab, 1);
    *lab = (struct graded_lab){.name = piece->lab->name,
                               .title = piece->lab->title,
                               .points = round(most_points * piece->score) / FULL_SCORE,
                               .most_points = most_points};
    g_autoptr(Result) result = batch_feedback(class, piece);
    size_t size;
    FILE *const text = open_memstream(&lab->feedback, &size);
    if (result)
        print_result(text, result, NULL);
    else
        fprintf(text, "%s: not graded; see the remarks.\n", lab->name);
    fclose(text);
    lab->passed = result && result->status == STATUS_PASS;
    if (lab->passed)
        lab->timing = result->timing;
    return lab;
}

// An unclear upload is the student's to mend, and to hand in again: for now it has no points.
static void gather(const struct class *class, struct student *student, struct graded_upload *upload)
{
    const struct assignment *const assignment = class->course->assignments->pdata[0];
    upload->graded = true;
    EACH (const struct piece, piece, student->pieces)
        upload->graded &= piece->graded || piece->choice == CHOICE_UNCLEAR;
    // It is the running total that is rounded, so that the labs add up to the whole.
    double share = 0;
    double cents_before = 0;
    for (guint i = 0; upload->graded && i < assignment->labs->len; i++) {
        share += g_array_index(assignment->shares, double, i);
        const double cents = round(assignment->points * share * 100);
        g_ptr_array_add(upload->labs,
                        lab_of(class, student_piece(student, assignment->labs->pdata[i]),
                               (cents - cents_before) / 100));
        cents_before = cents;
    }
    g_autoptr(GString) remarks = g_string_new("");
    EACH (const char, remark, student->remarks)
        g_string_append_printf(remarks, "%s\n", remark);
    upload->remarks = text_printable(remarks->str);
}

bool platform_autograde(const struct course_platform *platform, struct course *course,
                        const char *folder, const char *device, FILE *out, GError **error)
{
    g_autoptr(Class) class = class_new(course, device, NULL, error);
    if (!class || (course->secret && !course_seed(course, &class->seed, error)))
        return false;
    if (!course->secret)
        class->seed = (guint64)g_random_int() << 31 ^ g_random_int();
    struct student *const student = class_student(class, "student", "student");
    g_autofree char *contents =
        g_build_filename(folder, ".", NULL); // the folder itself may be a link
    g_ptr_array_add(student->parts, upload_part_new(contents, ""));
    batch_hide(course->path);
    batch_hide(folder);
    intake(class);
    if (!batch_grade(class, &(struct batch_options){.jobs = 1, .shards = 1, .quiet = true}, error))
        return false;
    g_autoptr(GPtrArray) labs = LIST(graded_lab_free);
    struct graded_upload upload = {.labs = labs};
    gather(class, student, &upload);
    g_autofree char *remarks = upload.remarks;
    return platform->report(out, &upload) ||
           unable(error, "tell the teacher; this is not a mark", "%s", g_strchomp(remarks));
}
