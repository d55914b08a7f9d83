// Reads a course file; see course.h.
#include "course/course.h"

#include <math.h>
#include <string.h>

#include "core/list.h"
#include "core/text.h"
#include "labs/catalog.h"

#define COURSE_FIX "correct it; book/manual/teaching.md describes the course file"
#define MISTAKE(course, line, error, ...)                                                          \
    ini_mistake((course)->ini, line, error, COURSE_FIX, __VA_ARGS__)
#define ASSIGNMENT "assignment "
#define STUDENT "student "
#define LAB "lab "

enum { USUAL_POINTS = 100, SHORTEST_SECRET = 12 };

bool course_time(const char *text, gint64 *time)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("^(\\d{4}-\\d\\d-\\d\\d)(?:[ "
                             "T](\\d\\d:\\d\\d)(:\\d\\d)?(?:\\.\\d+)?)? ?(Z|[+-]\\d\\d:?\\d\\d)?$",
                             text, 0, 0);
    const char *pieces[] = {NULL, "23:59", ":59", ""};
    for (guint i = 1; i < g_strv_length(parts) && i <= G_N_ELEMENTS(pieces); i++)
        if (*parts[i])
            pieces[i - 1] = parts[i];
    if (!pieces[0])
        return false;
    g_autofree char *whole = g_strconcat(pieces[0], "T", pieces[1], pieces[2], pieces[3], NULL);
    g_autoptr(GTimeZone) local = g_time_zone_new_local();
    g_autoptr(GDateTime) moment = g_date_time_new_from_iso8601(whole, local);
    *time = moment ? g_date_time_to_unix(moment) : 0;
    return moment != NULL;
}

// These two leave the value alone if `entry` is null.
static bool read_time(const struct course *course, const struct ini_entry *entry, gint64 *time,
                      GError **error)
{
    return !entry || course_time(entry->value, time) ||
           ini_mistake(course->ini, entry->line, error, "write it as 2027-01-11 17:00 +01:00",
                       "'%s' is not a time", entry->value);
}

static bool read_amount(const struct course *course, const struct ini_entry *entry, double *number,
                        GError **error)
{
    return ini_number(course->ini, entry, number, COURSE_FIX, error);
}

const struct ini_section *course_lab_section(const struct ini *ini, const char *folder)
{
    EACH (const struct ini_section, section, ini->sections) {
        g_autofree char *named = g_str_has_prefix(section->name, LAB)
                                     ? catalog_find(section->name + strlen(LAB), NULL)
                                     : NULL;
        if (g_strcmp0(named, folder) == 0)
            return section;
    }
    return NULL;
}

static struct definition *take_lab(struct course *course, const char *name, unsigned line,
                                   GError **error)
{
    g_autofree char *folder = catalog_find(name, NULL);
    if (!folder) {
        MISTAKE(course, line, error, "there is no lab '%s'", name);
        return NULL;
    }
    EACH (struct definition, lab, course->labs)
        if (strcmp(lab->folder, folder) == 0)
            return lab;
    struct definition *const lab = definition_load(folder, error);
    if (lab)
        g_ptr_array_add(course->labs, lab);
    return lab && definition_adjust(lab, course->ini, course_lab_section(course->ini, folder),
                                    error)
               ? lab
               : NULL;
}

static bool read_labs(struct course *course, const struct ini_section *section,
                      struct assignment *assignment, GError **error)
{
    const struct ini_entry *const labs = ini_entry(section, "labs");
    const struct ini_entry *const weights = ini_entry(section, "weights");
    if (!labs || !*labs->value)
        return MISTAKE(course, section->line, error, "[%s] lacks `labs`", section->name);
    g_auto(GStrv) names = text_words(labs->value);
    g_auto(GStrv) numbers = weights ? text_words(weights->value) : NULL;
    if (weights && g_strv_length(numbers) != g_strv_length(names))
        return MISTAKE(course, weights->line, error, "there must be one weight for each lab");
    double total = 0;
    for (size_t i = 0; names[i]; i++) {
        struct definition *const lab = take_lab(course, names[i], labs->line, error);
        double share = 1;
        if (!lab || (weights &&
                     !read_amount(
                         course, &(struct ini_entry){weights->key, numbers[i], weights->line, true},
                         &share, error)))
            return false;
        g_ptr_array_add(assignment->labs, lab);
        g_array_append_val(assignment->shares, share);
        total += share;
    }
    for (guint i = 0; i < assignment->shares->len; i++)
        g_array_index(assignment->shares, double, i) /= total;
    return total > 0 || MISTAKE(course, section->line, error, "the weights add up to 0");
}

static void assignment_free(struct assignment *assignment)
{
    g_ptr_array_unref(assignment->labs);
    g_array_unref(assignment->shares);
    g_free(assignment);
}

static bool read_assignment(struct course *course, const struct ini_section *section,
                            double late_per_day, GError **error)
{
    struct assignment *const assignment = g_new(struct assignment, 1);
    *assignment = (struct assignment){
        .name = section->name + strlen(ASSIGNMENT),
        .labs = g_ptr_array_new(),
        .shares = g_array_new(FALSE, FALSE, sizeof(double)),
        .points = USUAL_POINTS,
        .late_per_day = late_per_day,
    };
    g_ptr_array_add(course->assignments, assignment);
    return read_labs(course, section, assignment, error) &&
           read_amount(course, ini_entry(section, "points"), &assignment->points, error) &&
           read_amount(course, ini_entry(section, "late_per_day"), &assignment->late_per_day,
                       error) &&
           read_time(course, ini_entry(section, "due"), &assignment->due, error);
}

// A key cannot hold the signs that end one, so those of an assignment's name are left out.
static const struct ini_entry *student_entry(const struct ini_section *student,
                                             const struct assignment *assignment, const char *what)
{
    g_autoptr(GString) key = g_string_new(assignment->name);
    g_string_replace(key, ":", "", 0);
    g_string_replace(key, "=", "", 0);
    g_string_append_printf(key, " %s", what);
    return ini_entry(student, key->str);
}

// Leaves alone what the section does not set.
static bool read_allowance(const struct course *course, const struct ini_section *student,
                           const struct assignment *assignment, struct allowance *allowance,
                           GError **error)
{
    return read_time(course, student_entry(student, assignment, "due"), &allowance->due, error) &&
           read_time(course, student_entry(student, assignment, "submitted"), &allowance->submitted,
                     error) &&
           read_amount(course, student_entry(student, assignment, "score"), &allowance->score,
                       error);
}

struct allowance course_allowance(const struct course *course, const GPtrArray *sections,
                                  const struct assignment *assignment)
{
    struct allowance allowance = {.score = NAN};
    EACH (const struct ini_section, section, sections)
        read_allowance(course, section, assignment, &allowance, NULL);
    return allowance;
}

const char *course_student_name(const struct ini_section *section)
{
    return g_str_has_prefix(section->name, STUDENT) ? section->name + strlen(STUDENT) : NULL;
}

static bool check_students(const struct course *course, GError **error)
{
    struct allowance unused;
    EACH (const struct ini_section, section, course->ini->sections)
        EACH (const struct assignment, assignment, course->assignments)
            if (course_student_name(section) &&
                !read_allowance(course, section, assignment, &unused, error))
                return false;
    return true;
}

// A [lab] section is checked even if no assignment has its lab.
static bool check_lab_section(const struct course *course, const struct ini_section *section,
                              GError **error)
{
    const char *const name = section->name + strlen(LAB);
    g_autofree char *folder = catalog_find(name, NULL);
    if (!folder)
        return MISTAKE(course, section->line, error, "there is no lab '%s'", name);
    const struct ini_section *const first = course_lab_section(course->ini, folder);
    if (first != section)
        return MISTAKE(course, section->line, error, "[%s] and [%s] are about one lab", first->name,
                       section->name);
    g_autoptr(Definition) lab = definition_load(folder, error);
    return lab && definition_adjust(lab, course->ini, section, error);
}

static bool read_sections(struct course *course, GError **error)
{
    const struct ini_section *const header = ini_section(course->ini, "course");
    double format = COURSE_FORMAT;
    double late_per_day = 0;
    if (!read_amount(course, ini_entry(header, "format"), &format, error) ||
        !read_amount(course, ini_entry(header, "late_per_day"), &late_per_day, error))
        return false;
    if (format > COURSE_FORMAT)
        return ini_mistake(course->ini, 0, error, "update Fenceline",
                           "format %g is newer than this grader", format);
    course->title = ini_value(header, "title") ? ini_value(header, "title") : "OpenCL";
    course->secret = ini_value(header, "seed");
    EACH (const struct ini_section, section, course->ini->sections)
        if ((g_str_has_prefix(section->name, ASSIGNMENT) &&
             !read_assignment(course, section, late_per_day, error)) ||
            (g_str_has_prefix(section->name, LAB) && !check_lab_section(course, section, error)))
            return false;
    return (course->assignments->len > 0 ||
            MISTAKE(course, 0, error, "there is no [assignment NAME] section")) &&
           check_students(course, error) && ini_all_used(course->ini, COURSE_FIX, error);
}

struct course *course_read(const char *path, GError **error)
{
    g_autoptr(Course) course = g_new(struct course, 1);
    *course = (struct course){
        .ini = ini_read(path, error),
        .path = g_canonicalize_filename(path, NULL),
        .labs = LIST(definition_free),
        .assignments = LIST(assignment_free),
    };
    return course->ini && read_sections(course, error) ? g_steal_pointer(&course) : NULL;
}

void course_free(struct course *course)
{
    g_ptr_array_unref(course->assignments);
    g_ptr_array_unref(course->labs);
    g_clear_pointer(&course->ini, ini_free);
    g_free(course->path);
    g_free(course);
}

bool course_narrow(struct course *course, const char *name, GError **error)
{
    if (!name)
        return true;
    g_autoptr(GString) fix = g_string_new("choose one of:");
    const struct assignment *kept = NULL;
    EACH (const struct assignment, assignment, course->assignments) {
        g_string_append_printf(fix, " '%s'", assignment->name);
        kept = text_same_name(assignment->name, name) ? assignment : kept;
    }
    if (!kept)
        return refuse(error, fix->str, "the course has no assignment '%s'", name);
    for (guint i = course->assignments->len; i-- > 0;)
        if (course->assignments->pdata[i] != kept)
            g_ptr_array_remove_index(course->assignments, i);
    for (guint i = course->labs->len; i-- > 0;)
        if (!g_ptr_array_find(kept->labs, course->labs->pdata[i], NULL))
            g_ptr_array_remove_index(course->labs, i);
    return true;
}

bool course_seed(const struct course *course, guint64 *seed, GError **error)
{
    if (!course->secret || strlen(course->secret) < SHORTEST_SECRET) {
        g_autofree char *suggestion = g_uuid_string_random();
        g_autofree char *fix =
            g_strdup_printf("put a line such as `seed = %s` under [course]", suggestion);
        return ini_mistake(course->ini, 0, error, fix,
                           "grading needs a secret seed of at least %d characters",
                           SHORTEST_SECRET);
    }
    *seed = text_hash_number(course->secret) >> 1;
    return true;
}

static void append_section(GString *text, const struct ini_section *section, const char *left_out)
{
    if (!section)
        return;
    g_string_append_printf(text, "%s[%s]\n", text->len ? "\n" : "", section->name);
    EACH (const struct ini_entry, entry, section->entries)
        if (g_strcmp0(entry->key, left_out) != 0)
            g_string_append_printf(text, "%s = %s\n", entry->key, entry->value);
}

static gboolean same_lab(const void *a, const void *b)
{
    return strcmp(((const struct definition *)a)->name, ((const struct definition *)b)->name) == 0;
}

char *course_text(const struct course *course, const GPtrArray *labs, bool with_secret)
{
    GString *const text = g_string_new("");
    append_section(text, ini_section(course->ini, "course"), with_secret ? NULL : "seed");
    const struct assignment *last = NULL;
    EACH (const struct assignment, assignment, course->assignments)
        EACH (const struct definition, lab, assignment->labs)
            if (!labs || g_ptr_array_find_with_equal_func((GPtrArray *)labs, lab, same_lab, NULL))
                last = assignment;
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    for (guint i = 0; last; i++) {
        const struct assignment *const assignment = course->assignments->pdata[i];
        append_section(text, ini_section(course->ini, assignment->name - strlen(ASSIGNMENT)), NULL);
        g_ptr_array_extend(changed, assignment->labs, NULL, NULL);
        if (assignment == last)
            break;
    }
    EACH (const struct definition, lab, course->labs)
        if (g_ptr_array_find(changed, lab, NULL))
            append_section(text, course_lab_section(course->ini, lab->folder), NULL);
    return g_string_free(text, FALSE);
}
