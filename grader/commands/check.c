// fenceline check
#include "grade/check.h"
#include "commands/command.h"
#include "core/list.h"
#include "render/render.h"
#include "render/text.h"

enum { USUAL_SECONDS = 60, USUAL_SEED = 1 };

static struct {
    char *format, *device, *seed;
    gboolean host_only, plain, cost, trace;
    int wave, seconds;
} given = {.seconds = USUAL_SECONDS};

bool wave_is_possible(int lanes, GError **error)
{
    return lanes == 0 || lanes == 32 || lanes == 64 ||
           refuse(error, "give --wave 32 or --wave 64", "a wave cannot have %d lanes", lanes);
}

static enum status run_check(char **operands, GError **error)
{
    const struct format *const format = format_find(given.format, error);
    if (!format)
        return STATUS_USAGE;
    if (!wave_is_possible(given.wave, error))
        return STATUS_USAGE;
    const bool text = format->render == render_text;
    struct check_options options = {
        .argv = (const char *const *)operands,
        .device = given.device,
        .scrutiny = given.plain       ? SCRUTINY_NONE
                    : given.host_only ? SCRUTINY_HOST
                                      : SCRUTINY_KERNELS,
        .output = text ? OUTPUT_SHOW : OUTPUT_TO_STDERR,
        .cost = given.cost || given.trace || format->wants_traces,
        .trace = given.trace || format->wants_traces,
        .wave = (unsigned)given.wave,
        .seconds = MAX(given.seconds, 0),
        .seed = USUAL_SEED,
    };
    if (given.seed && !seed_from_option(given.seed, &options.seed, error))
        return STATUS_USAGE;
    struct result *const result = check_program(&options, error);
    if (!result)
        return STATUS_USAGE;
    g_autoptr(GPtrArray) results = LIST(result_free);
    g_ptr_array_add(results, result);
    if (text && given.cost)
        print_costs(stdout, result);
    if (!text || !given.plain || result->status != STATUS_PASS)
        format->render(stdout, results);
    return result->status;
}

const struct subcommand command_check = {
    .name = "check",
    .operands = "TARGET [ARG...]",
    .summary = "run any OpenCL program, a .c file or an executable, under the checks",
    .example = "check --cost blur.c",
    .options =
        (const GOptionEntry[]){
            OPTION_TEXT("format", &given.format, "F", "the format of the report (text)"),
            OPTION_DEVICE(&given.device),
            OPTION_TEXT("seed", &given.seed, "N", "the seed of the order of packets in pipes (1)"),
            OPTION_FLAG("cost", &given.cost, "count what a GPU would pay, by kernel and by line"),
            OPTION_NUMBER("wave", &given.wave, "N", "count for waves of 32 or 64 lanes (32)"),
            OPTION_TRACE(&given.trace),
            OPTION_FLAG("host-only", &given.host_only, "run kernels at full speed, unchecked"),
            OPTION_FLAG("plain", &given.plain, "check nothing: only build and run it"),
            OPTION_NUMBER("timeout", &given.seconds, "SECONDS", "the deadline; 0 for none (60)"),
            {0},
        },
    .least = 1,
    .most = ANY_NUMBER,
    .options_end_at_operand = true,
    .run = run_check,
};
