// What `class` leaves in its folder, besides results/ and the gradebook:
//
//     index.html            the class page: remarks, the spread, the commonest findings, look-alikes
//     feedback/ID.html      for the student; it does not show the seed
//     students/ID/          for an appeal: the files that were graded, and each lab's whole result
#include <math.h>
#include <stdio.h>

#include "core/fields.h"
#include "core/files.h"
#include "core/list.h"
#include "course/class.h"
#include "course/handout.h"
#include "render/html.h"

enum { BANDS = 11, COMMONEST = 12 };

static void add_points(GString *page, double points)
{
    if (isnan(points))
        markup(page, "<td>not marked</td>");
    else
        markup(page, "<td>%g</td>", points);
}

static void add_remarks(GString *page, const char *who, const GPtrArray *remarks)
{
    EACH (const char, remark, remarks)
        markup(page, "<li><b>%s</b> %s</li>\n", who, remark);
}

static bool write_page(const struct class *class, const char *name, GString *page, GError **error)
{
    g_autofree char *path = g_build_filename(class->out, name, NULL);
    html_close(page);
    return file_write(path, page->str, error);
}

static bool write_feedback(const struct class *class, const struct student *student,
                           const char *slug, GError **error)
{
    g_autoptr(GString) page = g_string_new("");
    html_open(page, student->name);
    markup(page, "<h1>%s</h1>\n<p>%s</p>\n", student->name, class->course->title);
    markup(page, "<table><tr><th>Assignment</th><th>Points</th><th>Out of</th><th></th></tr>\n");
    EACH (const struct assignment, assignment, class->course->assignments) {
        const struct marks marks = student_marks(class, student, assignment);
        markup(page, "<tr><td>%s</td>", assignment->name);
        add_points(page, marks.points);
        markup(page, "<td>%g</td><td>%s</td></tr>\n", assignment->points,
               marks.overridden ? "set by the teacher" : "");
    }
    markup(page, "</table>\n<ul>\n");
    add_remarks(page, "", student->remarks);
    markup(page, "</ul>\n");
    EACH (const struct piece, piece, student->pieces) {
        g_autoptr(Result) result = batch_feedback(class, piece);
        if (result)
            html_result(page, result, piece->lab->name);
    }
    g_autofree char *name = g_strdup_printf("feedback/%s.html", slug);
    return write_page(class, name, page, error);
}

// An earlier run's record must not pass for this one's.
static void remove_record(const struct definition *lab, const char *copy, const char *record)
{
    for (char **file = lab->files; *file; file++) {
        g_autofree char *path = g_build_filename(copy, *file, NULL);
        remove(path);
    }
    remove(copy);
    remove(record);
}

static bool write_record(const struct class *class, const struct student *student, const char *slug,
                         GError **error)
{
    EACH (const struct piece, piece, student->pieces) {
        g_autoptr(Result) result = batch_result(class, piece);
        g_autofree char *work = g_build_filename(piece->folder, piece->lab->name, NULL);
        g_autofree char *copy =
            g_build_filename(class->out, "students", slug, piece->lab->name, NULL);
        g_autofree char *record = g_strconcat(copy, ".json", NULL);
        if (!result)
            remove_record(piece->lab, copy, record);
        else if (!tree_copy(work, copy, NULL, error) || !result_store(result, record, error))
            return false;
    }
    return true;
}

static void add_bar(GString *page, const char *label, unsigned count, unsigned total,
                    enum status colour)
{
    markup(page, "<tr><td>%s</td><td>%u</td><td>", label, count);
    html_meter(page, colour, (double)count / total, 0);
    markup(page, "</td></tr>\n");
}

static void add_spread(GString *page, const struct class *class,
                       const struct assignment *assignment)
{
    unsigned bands[BANDS] = {0};
    unsigned marked = 0;
    double total = 0;
    EACH (const struct student, student, class->students) {
        const double points = student_marks(class, student, assignment).points;
        if (isnan(points))
            continue;
        bands[(int)fmin(points / assignment->points * (BANDS - 1), BANDS - 1)]++;
        marked++;
        total += points;
    }
    markup(page, "<h2>%s</h2>\n<p>%u marked, with a mean of %.1f out of %g.</p>\n<table>\n",
           assignment->name, marked, marked ? total / marked : 0, assignment->points);
    for (int band = BANDS - 1; band >= 0 && marked > 0; band--) {
        g_autofree char *label = band == BANDS - 1
                                     ? g_strdup("full marks")
                                     : g_strdup_printf("%d%% to %d%%", band * 10, band * 10 + 9);
        add_bar(page, label, bands[band], marked,
                band == BANDS - 1 ? STATUS_PASS : STATUS_INCOMPLETE);
    }
    markup(page, "</table>\n");
}

static void add_commonest(GString *page, const struct class *class)
{
    g_autoptr(json_t) counts = json_object();
    EACH (const struct student, student, class->students)
        EACH (const struct piece, piece, student->pieces) {
            g_autofree char *label =
                piece->first_code ? g_strdup_printf("%s in %s", piece->first_code, piece->lab->name)
                                  : NULL;
            if (label)
                json_object_set_new(counts, label, json_amount(field_number(counts, label) + 1));
        }
    markup(page, "<h2>The commonest first findings</h2>\n<table>\n");
    for (int shown = 0; shown < COMMONEST && json_object_size(counts) > 0; shown++) {
        const char *most = NULL;
        const char *label;
        const json_t *count;
        json_object_foreach (counts, label, count)
            if (!most || json_number_value(count) > field_number(counts, most))
                most = label;
        add_bar(page, most, (unsigned)field_number(counts, most), class->students->len,
                STATUS_FAIL);
        json_object_del(counts, most);
    }
    markup(page, "</table>\n");
}

static void add_likenesses(GString *page, const GArray *pairs)
{
    markup(page,
           "<h2>Look-alike work</h2>\n<p>How much of the first one's own code is also in the "
           "second's. Short "
           "answers are alike by nature: this is a list to read, not a verdict.</p>\n<table>\n");
    for (guint i = 0; i < pairs->len; i++) {
        const struct likeness *const pair = &g_array_index(pairs, struct likeness, i);
        markup(page, "<tr><td>%s</td><td>%s</td><td>%s</td><td>%u%%</td></tr>\n", pair->lab,
               pair->first, pair->second, pair->percent);
    }
    markup(page, "</table>\n%s", pairs->len ? "" : "None was found.");
}

static void add_students(GString *page, const struct class *class)
{
    markup(page, "<h2>Students</h2>\n<table>\n<tr><th>Name</th><th>ID</th>");
    EACH (const struct assignment, assignment, class->course->assignments)
        markup(page, "<th>%s</th>", assignment->name);
    markup(page, "</tr>\n");
    EACH (const struct student, student, class->students) {
        g_autofree char *slug = student_slug(student);
        markup(page, "<tr><td><a href=\"feedback/%s.html\">%s</a></td><td>%s</td>", slug,
               *student->name ? student->name : student->id, roster_id(class, student));
        EACH (const struct assignment, assignment, class->course->assignments)
            add_points(page, student_marks(class, student, assignment).points);
        markup(page, "</tr>\n");
    }
    markup(page, "</table>\n");
}

static bool write_class_page(struct class *class, GError **error)
{
    g_autoptr(GArray) pairs = similarity_find(class);
    g_autoptr(GString) page = g_string_new("");
    html_open(page, class->course->title);
    markup(page, "<h1>%s</h1>\n<h2>Remarks</h2>\n<ul>\n", class->course->title);
    add_remarks(page, "", class->remarks);
    EACH (const struct student, student, class->students)
        add_remarks(page, student->label, student->remarks);
    markup(page, "</ul>\n");
    EACH (const struct assignment, assignment, class->course->assignments)
        add_spread(page, class, assignment);
    add_commonest(page, class);
    add_likenesses(page, pairs);
    add_students(page, class);
    return write_page(class, "index.html", page, error);
}

bool reports_write(struct class *class, GError **error)
{
    EACH (const struct student, student, class->students) {
        g_autofree char *slug = student_slug(student);
        if (!write_feedback(class, student, slug, error) ||
            !write_record(class, student, slug, error))
            return false;
    }
    return write_class_page(class, error);
}
