// Writes gradebook.csv in the form that the class's platform imports. A blank is no mark, not a 0.
#include <csv.h>
#include <math.h>
#include <string.h>

#include "core/files.h"
#include "core/list.h"
#include "course/class.h"

// A spreadsheet would run a cell that starts like a formula. A lone "-" is Moodle's "nothing".
static void add_cell(GString *csv, const char *text)
{
    const bool formula = *text && text[1] && strchr("=+-@\t\r", *text);
    g_autofree char *cell = g_strconcat(formula ? "'" : "", text, NULL);
    const size_t length = csv_write(NULL, 0, cell, strlen(cell));
    g_autofree char *quoted = g_malloc0(length + 1);
    csv_write(quoted, length, cell, strlen(cell));
    g_string_append_printf(csv, "%s,", strpbrk(cell, ",;\"\n") ? quoted : cell);
}

static void add_points(GString *csv, double points)
{
    if (!isnan(points))
        g_string_append_printf(csv, "%.10g", points);
    g_string_append_c(csv, ',');
}

static void end_row(GString *csv)
{
    csv->str[csv->len - 1] = '\n';
}

static void add_assignments(GString *csv, const struct class *class, const struct student *student)
{
    EACH (const struct assignment, assignment, class->course->assignments) {
        const int column = student ? -1 : roster_assignment_column(&class->roster, assignment);
        if (student)
            add_points(csv, student_marks(class, student, assignment).points);
        else
            add_cell(csv, column < 0 ? assignment->name
                                     : roster_cell(class->roster.rows->pdata[0], column));
    }
    end_row(csv);
}

static void write_plain(GString *csv, const struct class *class)
{
    g_string_append(csv, "ID,Name,");
    add_assignments(csv, class, NULL);
    EACH (const struct student, student, class->students) {
        add_cell(csv, roster_id(class, student));
        add_cell(csv, student->name);
        add_assignments(csv, class, student);
    }
}

static void write_canvas(GString *csv, const struct class *class)
{
    static const char *const headers[] = {"Student", "ID", "SIS User ID", "SIS Login ID",
                                          "Section"};
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++)
        add_cell(csv, headers[i]);
    add_assignments(csv, class, NULL);
    g_string_append(csv, "Points Possible,,,,,");
    EACH (const struct assignment, assignment, class->course->assignments)
        add_points(csv, assignment->points);
    end_row(csv);
    EACH (const struct student, student, class->students) {
        const char *const own[G_N_ELEMENTS(headers)] = {student->name, student->id, "", "", ""};
        for (size_t i = 0; i < G_N_ELEMENTS(headers); i++)
            add_cell(csv, student->row
                              ? roster_cell(student->row,
                                            roster_column(&class->roster,
                                                          (const char *[]){headers[i], NULL}))
                              : own[i]);
        add_assignments(csv, class, student);
    }
}

// Moodle takes back its own worksheet, with the grades filled in.
static void write_worksheet(GString *csv, const struct class *class, const struct roster *roster)
{
    const GPtrArray *const header = roster->rows->pdata[0];
    EACH (const char, cell, header)
        add_cell(csv, cell);
    end_row(csv);
    EACH (const struct student, student, class->students) {
        g_autofree char *identifier = g_strdup_printf("Participant %s", student->id);
        for (int column = 0; column < (int)header->len; column++) {
            const char *const own = column == 0 ? identifier : column == 1 ? student->name : "";
            if (column == roster->grade_column)
                add_points(
                    csv,
                    student_marks(class, student, class->course->assignments->pdata[0]).points);
            else
                add_cell(csv, student->row ? roster_cell(student->row, column) : own);
        }
        end_row(csv);
    }
}

// Without the worksheet, the least that an English Moodle accepts.
static void write_moodle(GString *csv, const struct class *class)
{
    const char *cells[] = {"Identifier", "Full name", "Grade", "Last modified (grade)"};
    GPtrArray *header = &(GPtrArray){(void **)cells, G_N_ELEMENTS(cells)};
    const struct roster least = {&(GPtrArray){(void **)&header, 1}, 2};
    write_worksheet(csv, class, class->roster.rows ? &class->roster : &least);
}

bool gradebook_write(const struct class *class, GError **error)
{
    g_autoptr(GString) csv = g_string_new("");
    const bool canvas = class->platform == PLATFORM_CANVAS ||
                        roster_column(&class->roster, (const char *[]){"SIS Login ID", NULL}) >= 0;
    (class->platform == PLATFORM_MOODLE ? write_moodle
     : canvas                           ? write_canvas
                                        : write_plain)(csv, class);
    g_autofree char *path = g_build_filename(class->out, "gradebook.csv", NULL);
    return file_write(path, csv->str, error);
}
