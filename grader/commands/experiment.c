// fenceline experiment
#include "experiment.h"

#include <string.h>

#include "commands/command.h"
#include "core/fields.h"
#include "core/files.h"
#include "core/kit.h"
#include "core/list.h"
#include "core/text.h"
#include "figures/figures.h"
#include "figures/measurements.h"
#include "figures/quantity.h"
#include "grade/check.h"
#include "render/terminal.h"
#include "render/text.h"
#include "run/cleanup.h"

enum { DEADLINE_SECONDS = 300, COLUMN = 20 };

static struct {
    char *device, *label;
} given;

static GPtrArray *experiment_names(void)
{
    g_autofree char *folder = kit_path("kernels/experiments");
    g_autoptr(GPtrArray) files = folder_names(folder);
    GPtrArray *const names = LIST(g_free);
    EACH (const char, file, files)
        if (g_str_has_suffix(file, ".c"))
            g_ptr_array_add(names, g_strndup(file, strlen(file) - strlen(".c")));
    return names;
}

// An experiment's first line is a comment that says what it shows.
static enum status list_experiments(const GPtrArray *names)
{
    int width = 0;
    EACH (const char, name, names)
        width = MAX(width, (int)strlen(name));
    EACH (const char, name, names) {
        g_autofree char *path = kit_path("kernels/experiments/%s.c", name);
        g_autofree char *source = file_read_text(path, NULL);
        g_autofree char *line = source ? text_line(source, 1) : NULL;
        say(stdout, INK_STRONG, "%-*s  ", width, name);
        say(stdout, INK_PLAIN, "%s\n", line ? line + strspn(line, "/ ") : "");
    }
    return STATUS_PASS;
}

static bool is_known(const char *name, GPtrArray *names, GError **error)
{
    if (g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        return true;
    const char *const closest = text_closest(name, names);
    g_autofree char *fix = closest ? g_strdup_printf("did you mean '%s'?", closest)
                                   : g_strdup_printf("`%s experiment` lists them", kit_command());
    return refuse(error, fix, "there is no experiment '%s'", name);
}

// Null, with no error, if the program failed and `status` says so.
static json_t *measure(const char *name, enum status *status, GError **error)
{
    g_autofree char *folder = scratch_folder(error);
    if (!folder)
        return NULL;
    g_autofree char *record_path = g_build_filename(folder, "record", NULL);
    g_autofree char *program = kit_path("kernels/experiments/%s.c", name);
    g_setenv(EXPERIMENT_VARIABLE, record_path, TRUE);
    const struct check_options options = {.argv = (const char *[]){program, NULL},
                                          .device = given.device,
                                          .scrutiny = SCRUTINY_NONE,
                                          .output = OUTPUT_SHOW,
                                          .seconds = DEADLINE_SECONDS};
    g_autoptr(Result) result = check_program(&options, error);
    g_autofree char *record = file_read_text(record_path, NULL);
    scratch_remove(folder);
    if (!result)
        return NULL;
    *status = result->status;
    if (result->status != STATUS_PASS) {
        print_result(stdout, result, NULL);
        return NULL;
    }
    EACH (const char, notice, result->notices)
        say(stdout, INK_PLAIN, "note: %s\n", notice);
    return measurements_from_record(record ? record : "", result, error);
}

static const char *column_name(const json_t *run)
{
    return field_is(run, "label", "") ? "yours" : field_text(run, "label");
}

static void print_cell(enum ink ink, const char *text)
{
    say(stdout, ink, "%*s%s", (int)MAX(COLUMN - g_utf8_strlen(text, -1), 1), "", text);
}

static struct quantity cell_text(const json_t *run, const json_t *point)
{
    const double median = field_number(point, "median");
    const double spread = (field_number(point, "high") - field_number(point, "low")) / 2;
    struct quantity cell = {"-"};
    if (point)
        g_snprintf(cell.text, sizeof cell.text, "%.40s ±%2.0f%%",
                   quantity(median, field_text(run, "unit")).text, 100 * spread / median);
    return cell;
}

static void print_row(const json_t *runs, const json_t *series, const json_t *place, int width)
{
    bool measured = false;
    size_t i;
    const json_t *run;
    json_array_foreach (runs, i, run)
        measured |= measurements_find(run, series, place) != NULL;
    if (!measured)
        return;
    const struct quantity x =
        quantity(json_number_value(place), field_text(json_array_get(runs, 0), "x_unit"));
    say(stdout, INK_PLAIN, "  %-*s", width,
        json_is_string(place) ? json_string_value(place) : x.text);
    json_array_foreach (runs, i, run)
        print_cell(INK_PLAIN, cell_text(run, measurements_find(run, series, place)).text);
    putchar('\n');
}

static void print_table(const json_t *runs)
{
    g_autoptr(json_t) all_series = measurements_distinct(runs, "series");
    g_autoptr(json_t) places = measurements_distinct(runs, measurements_place(runs));
    int width = COLUMN / 2;
    size_t i;
    const json_t *item;
    json_array_foreach (places, i, item)
        width = MAX(width, (int)json_string_length(item));
    say(stdout, INK_PLAIN, "\n  %*s", width, "");
    json_array_foreach (runs, i, item)
        print_cell(INK_STRONG, column_name(item));
    putchar('\n');
    json_array_foreach (all_series, i, item) {
        if (json_string_length(item) > 0)
            say(stdout, INK_STRONG, "%s\n", json_string_value(item));
        for (size_t j = 0; j < json_array_size(places); j++)
            print_row(runs, item, json_array_get(places, j), width);
    }
}

static void print_runs(const json_t *runs)
{
    const json_t *run = json_array_get(runs, 0);
    say(stdout, INK_STRONG, "%s\n", field_text(run, "title"));
    say(stdout, INK_PLAIN, "%s: the median, ± half the distance between the quartiles\n",
        field_text(run, "y"));
    print_table(runs);
    putchar('\n');
    size_t i;
    json_array_foreach (runs, i, run) {
        g_autofree char *setting = measurements_setting(run);
        say(stdout, INK_PLAIN, "%s: %s (%s)\n", column_name(run), field_text(run, "device"),
            setting);
    }
}

static bool write_picture(const json_t *runs, const char *name, GError **error)
{
    g_autoptr(Canvas) canvas = draw_plot(runs);
    g_autoptr(GString) svg = g_string_new("");
    canvas_write(canvas, true, svg);
    g_autofree char *path = workspace_path(WORKSPACE_MARKER "/pictures/%s.svg", name);
    g_autofree char *shown = path_shown(path);
    if (!file_write(path, svg->str, error))
        return false;
    say(stdout, INK_PLAIN, "picture: %s\n", shown);
    return true;
}

static enum status run_experiment(char **operands, GError **error)
{
    const char *const name = operands[0];
    g_autoptr(GPtrArray) names = experiment_names();
    if (!name)
        return list_experiments(names);
    if (!is_known(name, names, error) ||
        (given.label && !measurements_name_is_plain(given.label, error)))
        return STATUS_USAGE;
    enum status status = STATUS_INCOMPLETE;
    g_autoptr(json_t) run = measure(name, &status, error);
    if (!run || (given.label && !measurements_store(run, name, given.label, error)))
        return status;
    g_autoptr(json_t) runs = measurements_stored(name, error);
    if (!runs)
        return status;
    if (!given.label) {
        json_object_set_new(run, "label", json_string(""));
        json_array_insert(runs, 0, run);
    }
    print_runs(runs);
    if (given.label)
        say(stdout, INK_PLAIN, "stored: book/data/%s/%s.json\n", name, given.label);
    write_picture(runs, name, error);
    return status;
}

const struct subcommand command_experiment = {
    .name = "experiment",
    .operands = "[NAME]",
    .summary = "repeat one of the book's measurements on your device, or list them",
    .example = "experiment copy-size --device gpu",
    .options =
        (const GOptionEntry[]){
            OPTION_DEVICE(&given.device),
            OPTION_TEXT("save", &given.label, "LABEL", "store it as book/data/NAME/LABEL.json"),
            {0},
        },
    .most = 1,
    .run = run_experiment,
};
