// Reads a roster with libcsv, and joins its rows to the submissions. It is a Canvas gradebook
// export, a Moodle grading worksheet, or any table with an ID column.
#include <csv.h>
#include <string.h>

#include "core/files.h"
#include "core/list.h"
#include "core/text.h"
#include "course/class.h"

#define SAVE_FIX "save it as \"CSV UTF-8\", with commas"

static const char *const id_headers[] = {"ID",    "Identifier", "SIS Login ID", "SIS User ID",
                                         "Login", "Username",   "Email",        NULL};
static const char *const name_headers[] = {"Student", "Full name", "Name", NULL};

// A spreadsheet may write the id 11 as 11.0.
static void on_cell(void *text, size_t length, void *context)
{
    const GPtrArray *const rows = context;
    char *const cell = g_strndup(text ? text : "", length);
    const size_t digits = strspn(cell, G_CSET_DIGITS);
    if (digits > 0 && strcmp(cell + digits, ".0") == 0)
        cell[digits] = '\0';
    g_ptr_array_add(rows->pdata[rows->len - 1], cell);
}

// A row with nothing in it is used again.
static void on_row_end(int terminator, void *context)
{
    (void)terminator;
    GPtrArray *const rows = context;
    GPtrArray *const row = rows->pdata[rows->len - 1];
    EACH (const char, cell, row)
        if (*cell) {
            g_ptr_array_add(rows, LIST(g_free));
            return;
        }
    g_ptr_array_set_size(row, 0);
}

static GPtrArray *parse(const char *text, const char *path, GError **error)
{
    g_autoptr(GPtrArray) rows = LIST(g_ptr_array_unref);
    g_ptr_array_add(rows, LIST(g_free));
    struct csv_parser parser;
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser,
                  (unsigned char)(text[strcspn(text, ",;\t")] ? text[strcspn(text, ",;\t")] : ','));
    const size_t parsed = csv_parse(&parser, text, strlen(text), on_cell, on_row_end, rows);
    const bool whole = parsed == strlen(text) && csv_fini(&parser, on_cell, on_row_end, rows) == 0;
    csv_free(&parser);
    g_ptr_array_remove_index(rows, rows->len - 1);
    if (whole)
        return g_steal_pointer(&rows);
    refuse(error, SAVE_FIX, "%s:%u: a quotation mark is out of place", path,
           text_line_number(text, text + parsed));
    return NULL;
}

const char *roster_cell(const GPtrArray *row, int column)
{
    return row && column >= 0 && (guint)column < row->len ? row->pdata[column] : "";
}

int roster_column(const struct roster *roster, const char *const *headers)
{
    const GPtrArray *const header =
        roster->rows && roster->rows->len ? roster->rows->pdata[0] : NULL;
    for (; header && *headers; headers++)
        for (guint i = 0; i < header->len; i++)
            if (text_same_name(header->pdata[i], *headers))
                return (int)i;
    return -1;
}

// Moodle's first column is "Participant 12", in the teacher's language.
static const char *row_id(const struct class *class, const GPtrArray *row)
{
    if (class->platform != PLATFORM_MOODLE)
        return roster_cell(row, roster_column(&class->roster, id_headers));
    const char *const cell = roster_cell(row, 0);
    return cell + strcspn(cell, G_CSET_DIGITS);
}

const char *roster_id(const struct class *class, const struct student *student)
{
    return student->row ? row_id(class, student->row) : student->id;
}

// Canvas puts its own number after the name: "Week 3 (5551)".
int roster_assignment_column(const struct roster *roster, const struct assignment *assignment)
{
    const GPtrArray *const header = roster->rows ? roster->rows->pdata[0] : NULL;
    for (guint i = 0; header && i < header->len; i++) {
        g_auto(GStrv) parts = g_regex_split_simple(" \\(\\d+\\)$", header->pdata[i], 0, 0);
        if (g_strv_length(parts) == 2 && text_same_name(parts[0], assignment->name))
            return (int)i;
    }
    return -1;
}

// A folder may be called by any of a student's ids, or by their name; a clone ends with "-LOGIN".
static bool row_names(const struct class *class, const GPtrArray *row,
                      const struct student *student, bool loosely)
{
    if (class->platform != PLATFORM_NONE || !loosely)
        return text_same_name(row_id(class, row), student->id);
    for (const char *const *header = id_headers; *header; header++) {
        const char *const id =
            roster_cell(row, roster_column(&class->roster, (const char *[]){*header, NULL}));
        g_autofree char *ending = g_strconcat("-", id, NULL);
        if (*id && (text_same_name(id, student->id) || g_str_has_suffix(student->id, ending)))
            return true;
    }
    return text_same_name(roster_cell(row, roster_column(&class->roster, name_headers)),
                          student->id);
}

static bool is_taken(const struct class *class, const GPtrArray *row)
{
    EACH (const struct student, student, class->students)
        if (student->row == row)
            return true;
    return false;
}

// Only a row that is the one to fit is joined.
static void join(const struct class *class, struct student *student, bool loosely)
{
    const GPtrArray *found = NULL;
    for (guint i = 1; i < class->roster.rows->len; i++) {
        const GPtrArray *const row = class->roster.rows->pdata[i];
        if (!*row_id(class, row) || !row_names(class, row, student, loosely))
            continue;
        if (found || is_taken(class, row))
            return;
        found = row;
    }
    student->row = found;
}

// False if no submission fits any row.
static bool join_all(struct class *class)
{
    for (int loosely = false; loosely <= true; loosely++)
        EACH (struct student, student, class->students)
            if (!student->row)
                join(class, student, loosely);
    bool any = false;
    EACH (struct student, student, class->students)
        if (student->row)
            any = true;
        else
            student_remark(
                student,
                "fits no one row of the roster, so the platform will not know whose mark this is");
    for (guint i = 1; i < class->roster.rows->len; i++) {
        const GPtrArray *const row = class->roster.rows->pdata[i];
        if (*row_id(class, row) && !is_taken(class, row))
            class_student(class, row_id(class, row), row_id(class, row))->row = row;
    }
    return any;
}

static bool read_row(const struct class *class, struct student *student, const char *path,
                     GError **error)
{
    const int names =
        class->platform == PLATFORM_MOODLE ? 1 : roster_column(&class->roster, name_headers);
    const char *const name = roster_cell(student->row, names);
    const char *const time = roster_cell(
        student->row, roster_column(&class->roster, (const char *[]){"Submitted", NULL}));
    if (*name) {
        g_free(student->name);
        student->name = g_strdelimit(text_printable(name), "\n\t", ' ');
    }
    if (*time && class->course->assignments->len > 1)
        return refuse(
            error, "say which, with --assignment NAME",
            "%s: the times under Submitted are for one assignment, and the course has several",
            path);
    return !*time || course_time(time, &student->submitted) ||
           refuse(error, "write it as 2027-01-11 17:00 +01:00",
                  "%s: '%s', under Submitted for %s, is not a time", path, time, student->name);
}

// Rows above the header, such as a title, are dropped.
static bool find_header(struct class *class, const char *path, const char *grade_column,
                        GError **error)
{
    struct roster *const roster = &class->roster;
    const bool moodle = class->platform == PLATFORM_MOODLE;
    const char *const *const headers =
        moodle ? (const char *[]){grade_column ? grade_column : "Grade", NULL} : id_headers;
    while (roster->rows->len > 0 && roster_column(roster, headers) < 0)
        g_ptr_array_remove_index(roster->rows, 0);
    roster->grade_column = moodle ? roster_column(roster, headers) : -1;
    if (roster->rows->len > 0)
        return true;
    return moodle
               ? refuse(error,
                        "name the column for the grade, in Moodle's language, with --grade-column",
                        "%s has no column '%s'", path, headers[0])
               : refuse(error, "call the column of students' ids ID, and " SAVE_FIX,
                        "%s has no column 'ID'", path);
}

// What the platform says an assignment is worth, or 0. Moodle has it in the column after the grade,
// and Canvas in a row of its own.
static double platform_points(const struct class *class, const struct assignment *assignment)
{
    const struct roster *const roster = &class->roster;
    const bool moodle = class->platform == PLATFORM_MOODLE;
    const int column =
        moodle ? roster->grade_column + 1 : roster_assignment_column(roster, assignment);
    for (guint i = 1; i < roster->rows->len; i++) {
        const GPtrArray *const row = roster->rows->pdata[i];
        if (!moodle && !strstr(roster_cell(row, 0), "Points Possible"))
            continue;
        g_autofree char *cell = g_strdelimit(g_strdup(roster_cell(row, column)), ",", '.');
        char *end;
        const double points = g_ascii_strtod(cell, &end);
        return *end ? 0 : points;
    }
    return 0;
}

static bool check_points(const struct class *class, const char *path, GError **error)
{
    EACH (const struct assignment, assignment, class->course->assignments) {
        const double points = platform_points(class, assignment);
        if (points > 0 && points != assignment->points)
            return refuse(error,
                          "set `points` in the course file, or the maximum on the platform, so "
                          "that they agree",
                          "%s is out of %g in %s, and out of %g in the course file",
                          assignment->name, points, path, assignment->points);
    }
    return true;
}

bool roster_read(struct class *class, const char *path, const char *grade_column, GError **error)
{
    g_autofree char *text = file_read_text(path, error);
    if (!text)
        return false;
    const char *bad;
    if (!g_utf8_validate(text, -1, &bad))
        return refuse(error, SAVE_FIX, "%s:%u: the text is not UTF-8", path,
                      text_line_number(text, bad));
    if (!(class->roster.rows = parse(text, path, error)) ||
        !find_header(class, path, grade_column, error) || !check_points(class, path, error))
        return false;
    if (!join_all(class))
        return refuse(error, "check that both are of the same class, and from the same platform",
                      "no row of %s fits any submission", path);
    EACH (struct student, student, class->students)
        if (!read_row(class, student, path, error))
            return false;
    return true;
}
