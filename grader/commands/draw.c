// fenceline draw
#include <string.h>

#include "commands/command.h"
#include "core/fields.h"
#include "core/kit.h"
#include "figures/figures.h"
#include "figures/measurements.h"
#include "grade/check.h"
#include "render/text.h"

enum { DEADLINE_SECONDS = 60, SEED = 1, MOST_OFFERS = 20 };

static struct {
    char *kernel, *name, *op;
    int line, wave;
} given;

static struct canvas *stored_plot(const char *name, GError **error)
{
    g_autoptr(json_t) runs =
        measurements_name_is_plain(name, error) ? measurements_stored(name, error) : NULL;
    if (json_array_size(runs) > 0)
        return draw_plot(runs);
    g_autofree char *fix =
        g_strdup_printf("run `%s experiment %s --save pocl`", kit_command(), name);
    if (runs)
        refuse(error, fix, "no measurements are stored in book/data/%s", name);
    return NULL;
}

// Lists the options that would have chosen each trace of this kind.
static void offer_traces(const json_t *traces, const char *kind, GString *fix)
{
    static const char *const options[] = {"kernel", "name", "op"};
    unsigned offers = 0;
    size_t i;
    const json_t *trace;
    json_array_foreach (traces, i, trace) {
        if (!field_is(trace, "kind", kind) || offers++ >= MOST_OFFERS)
            continue;
        g_string_append(fix, "\n   ");
        for (size_t j = 0; j < G_N_ELEMENTS(options); j++)
            if (*field_text(trace, options[j]))
                g_string_append_printf(fix, " --%s %s", options[j], field_text(trace, options[j]));
        if (field_number(trace, "line") > 0)
            g_string_append_printf(fix, " --line %.0f", field_number(trace, "line"));
    }
}

static void explain_absence(const struct result *result, const char *kind, GError **error)
{
    if (result->status == STATUS_INCOMPLETE) {
        unable(error, result->fix, "%s", result->reason);
        return;
    }
    if (traces_choose(result->traces, &(struct trace_choice){.kind = kind})) {
        g_autoptr(GString) fix = g_string_new("leave the options out, or choose from:");
        offer_traces(result->traces, kind, fix);
        refuse(error, fix->str, "no %s of %s fits the options", kind, result->name);
        return;
    }
    const struct finding *const finding = result_first_error(result);
    if (finding)
        print_finding(stderr, finding);
    g_autofree char *fix =
        g_strdup_printf("`%s check %s` shows what it does", kit_command(), result->name);
    refuse(error, fix, "%s has no %s to draw", result->name, kind);
}

static struct canvas *traced_picture(const char *kind, char **argv, GError **error)
{
    if (!wave_is_possible(given.wave, error))
        return NULL;
    const struct check_options options = {.argv = (const char *const *)argv,
                                          .scrutiny = SCRUTINY_KERNELS,
                                          .output = OUTPUT_KEEP,
                                          .cost = strcmp(kind, "access") == 0,
                                          .trace = true,
                                          .wave = (unsigned)given.wave,
                                          .seconds = DEADLINE_SECONDS,
                                          .seed = SEED};
    g_autoptr(Result) result = check_program(&options, error);
    if (!result)
        return NULL;
    const struct trace_choice choice = {.kind = kind,
                                        .kernel = given.kernel,
                                        .name = given.name,
                                        .op = given.op,
                                        .line = (unsigned)given.line};
    struct canvas *const canvas = draw_trace(traces_choose(result->traces, &choice));
    if (!canvas)
        explain_absence(result, kind, error);
    return canvas;
}

static enum status run_draw(char **operands, GError **error)
{
    const char *const kind = operands[0];
    g_autoptr(Canvas) canvas = NULL;
    if (strcmp(kind, "plot") == 0)
        canvas = stored_plot(operands[1], error);
    else if (g_strv_contains((const char *[]){"access", "race", "timeline", NULL}, kind))
        canvas = traced_picture(kind, operands + 1, error);
    else
        refuse(error, "choose access, race, timeline or plot", "there is no picture '%s'", kind);
    if (!canvas)
        return STATUS_USAGE;
    g_autoptr(GString) svg = g_string_new("");
    canvas_write(canvas, true, svg);
    fputs(svg->str, stdout);
    return STATUS_PASS;
}

const struct subcommand command_draw = {
    .name = "draw",
    .operands = "access|race|timeline TARGET [ARG...], or plot NAME",
    .summary = "print an SVG picture of what a program does, or of stored measurements",
    .example = "draw access blur.c --name in > blur.svg",
    .options =
        (const GOptionEntry[]){
            OPTION_TEXT("kernel", &given.kernel, "K", "only in this kernel"),
            OPTION_TEXT("name", &given.name, "BUFFER", "only of this parameter or local array"),
            OPTION_TEXT("op", &given.op, "OP", "only a load, a store or an atomic"),
            OPTION_NUMBER("line", &given.line, "N", "only on this line of the kernel's file"),
            OPTION_NUMBER("wave", &given.wave, "N", "draw a wave of 32 or 64 lanes (32)"),
            {0},
        },
    .least = 2,
    .most = ANY_NUMBER,
    .run = run_draw,
};
