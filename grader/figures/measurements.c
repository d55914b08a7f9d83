// Reads, checks and stores measurements; see measurements.h.
#include "figures/measurements.h"

#include <string.h>

#include "core/fields.h"
#include "core/files.h"
#include "core/kit.h"
#include "core/list.h"

enum { MEASUREMENTS_VERSION = 1, STORED_DIGITS = 4 };

bool measurements_name_is_plain(const char *name, GError **error)
{
    return g_regex_match_simple("^[a-z0-9][a-z0-9-]{0,63}\\z", name, G_REGEX_RAW, 0) ||
           refuse(error, "use up to 64 small letters, digits and hyphens",
                  "'%s' cannot name an experiment or a label", name);
}

static const json_t *points_of(const json_t *run)
{
    return json_object_get(run, "points");
}

const char *measurements_place(const json_t *runs)
{
    const json_t *const first = json_array_get(points_of(json_array_get(runs, 0)), 0);
    return json_object_get(first, "category") ? "category" : "x";
}

static bool same(const json_t *a, const json_t *b)
{
    return json_is_number(a) && json_is_number(b) ? json_number_value(a) == json_number_value(b)
                                                  : json_equal(a, b);
}

const json_t *measurements_find(const json_t *run, const json_t *series, const json_t *place)
{
    size_t i;
    const json_t *point;
    json_array_foreach (points_of(run), i, point)
        if (same(json_object_get(point, "series"), series) &&
            same(json_object_get(point, json_is_string(place) ? "category" : "x"), place))
            return point;
    return NULL;
}

static void add_if_new(json_t *values, json_t *value)
{
    for (size_t i = 0; i < json_array_size(values); i++)
        if (same(json_array_get(values, i), value))
            return;
    json_array_append(values, value);
}

json_t *measurements_distinct(const json_t *runs, const char *field)
{
    json_t *const values = json_array();
    for (size_t i = 0; i < json_array_size(runs); i++) {
        const json_t *const points = points_of(json_array_get(runs, i));
        for (size_t j = 0; j < json_array_size(points); j++)
            add_if_new(values, json_object_get(json_array_get(points, j), field));
    }
    return values;
}

// Why a run cannot be drawn, or null.
static const char *flaw_of(json_t *run)
{
    g_autoptr(json_t) runs = json_pack("[O]", run);
    if (json_array_size(points_of(run)) == 0)
        return "has no points";
    if (json_array_size(points_of(run)) > MOST_POINTS)
        return "has more than 400 points";
    size_t i;
    const json_t *point;
    json_array_foreach (points_of(run), i, point) {
        const json_t *const place = json_object_get(point, measurements_place(runs));
        const double median = field_number(point, "median");
        if (!place)
            return "mixes points that have a category with points that have an x";
        if (measurements_find(run, json_object_get(point, "series"), place) != point)
            return "has two points with the same series and the same category or x";
        if (!(field_number(point, "low") > 0 && field_number(point, "low") <= median &&
              median <= field_number(point, "high")))
            return "has a point without 0 < low <= median <= high";
    }
    g_autoptr(json_t) series = measurements_distinct(runs, "series");
    return json_array_size(series) > MOST_SERIES ? "has more than 5 series" : NULL;
}

static json_t *point_from_fields(char **fields)
{
    static const char *const numbers[] = {"median", "low", "high", "repeats"};
    json_t *const point = json_pack("{so}", "series", json_text(fields[0]));
    if (*fields[1])
        json_object_set_new(point, "category", json_text(fields[1]));
    else
        json_object_set_new(point, "x", json_amount(g_ascii_strtod(fields[2], NULL)));
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_snprintf(digits, sizeof digits, "%.*g", STORED_DIGITS,
                   g_ascii_strtod(fields[3 + i], NULL));
        json_object_set_new(point, numbers[i], json_amount(g_ascii_strtod(digits, NULL)));
    }
    return point;
}

static void take_line(json_t *run, const char *line)
{
    static const char *const heading[] = {"title", "x", "x_unit", "y", "unit"};
    enum { POINT_FIELDS = 7 };
    g_auto(GStrv) fields = g_strsplit(line, "\t", -1);
    const unsigned count = g_strv_length(fields);
    if (count == 1 + G_N_ELEMENTS(heading) && strcmp(fields[0], "experiment") == 0)
        for (size_t i = 0; i < G_N_ELEMENTS(heading); i++)
            json_object_set_new(run, heading[i], json_text(fields[1 + i]));
    else if (count == 2 && strcmp(fields[0], "note") == 0)
        json_array_append_new(json_object_get(run, "notes"), json_text(fields[1]));
    else if (count == 1 + POINT_FIELDS && strcmp(fields[0], "point") == 0)
        json_array_append_new(json_object_get(run, "points"), point_from_fields(fields + 1));
}

json_t *measurements_from_record(const char *record, const struct result *result, GError **error)
{
    g_autoptr(json_t) run = json_pack("{si so so s[] s[]}", "version", MEASUREMENTS_VERSION,
                                      "device", json_text(result->device), "driver",
                                      json_text(result->driver), "notes", "points");
    g_auto(GStrv) lines = g_strsplit(record, "\n", -1);
    for (char **line = lines; *line; line++)
        take_line(run, *line);
    const char *const flaw = flaw_of(run);
    if (!flaw)
        return g_steal_pointer(&run);
    unable(error, "see book/manual/experiments.md", "the experiment %s", flaw);
    return NULL;
}

static json_t *load(const char *path, GError **error)
{
    json_error_t cause;
    g_autoptr(json_t) run = json_load_file(path, 0, &cause);
    const char *const flaw = run ? flaw_of(run) : NULL;
    if (run && !flaw)
        return g_steal_pointer(&run);
    g_autofree char *shown = path_shown(path);
    unable(error, "remove it, and store it again with `fenceline experiment NAME --save LABEL`",
           "%s %s%s", shown, flaw ? flaw : "is not JSON: ", flaw ? "" : cause.text);
    return NULL;
}

json_t *measurements_stored(const char *name, GError **error)
{
    g_autofree char *folder = kit_path("book/data/%s", name);
    g_autoptr(GPtrArray) files = folder_names(folder);
    g_autoptr(json_t) runs = json_array();
    EACH (const char, file, files) {
        if (!g_str_has_suffix(file, ".json"))
            continue;
        g_autofree char *path = g_build_filename(folder, file, NULL);
        g_autofree char *label = g_strndup(file, strlen(file) - strlen(".json"));
        json_t *const run = load(path, error);
        if (!run)
            return NULL;
        json_object_set_new(run, "label", json_text(label));
        json_array_insert_new(runs, strcmp(label, "pocl") == 0 ? 0 : json_array_size(runs), run);
    }
    return g_steal_pointer(&runs);
}

bool measurements_store(const json_t *run, const char *name, const char *label, GError **error)
{
    g_autofree char *path = kit_path("book/data/%s/%s.json", name, label);
    g_autofree char *json = json_dumps(run, JSON_INDENT(1) | JSON_REAL_PRECISION(12));
    g_autofree char *text = g_strconcat(json, "\n", NULL);
    return file_write(path, text, error);
}

char *measurements_setting(const json_t *run)
{
    g_autoptr(GPtrArray) remarks = LIST(g_free);
    g_ptr_array_add(remarks, g_strdup(field_text(run, "driver")));
    field_texts(run, "notes", remarks);
    g_ptr_array_add(remarks, NULL);
    return g_strjoinv("; ", (char **)remarks->pdata);
}
