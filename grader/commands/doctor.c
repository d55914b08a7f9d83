// fenceline doctor: it tries each thing, rather than looking for it.
#include "commands/command.h"
#include "core/kit.h"
#include "core/list.h"
#include "grade/check.h"
#include "grade/grade.h"
#include "labs/catalog.h"
#include "labs/definition.h"
#include "render/terminal.h"

enum { TRIAL_SECONDS = 60 };

// `cause` is null if all is well; it and `fix` are freed.
static bool print_outcome(const char *what, char *cause, char *fix)
{
    const bool well = cause == NULL;
    say(stdout, well ? INK_GOOD : INK_BAD, "  %-4s", well ? "ok" : "no");
    say(stdout, INK_PLAIN, "%s\n", what);
    if (cause)
        say(stdout, INK_PLAIN, "      why: %s\n", cause);
    if (fix)
        say(stdout, INK_PLAIN, "      fix: %s\n", fix);
    g_free(cause);
    g_free(fix);
    return well;
}

static bool print_check(const char *what, const GError *error)
{
    return print_outcome(what, error ? error_cause(error) : NULL, error ? error_fix(error) : NULL);
}

static bool try_program(const char *what, const char *device, enum scrutiny scrutiny)
{
    g_autofree char *program = kit_path("kernels/doctor.c");
    g_autoptr(GError) error = NULL;
    g_autoptr(Result) result =
        check_program(&(struct check_options){.argv = (const char *[]){program, NULL},
                                              .device = device,
                                              .scrutiny = scrutiny,
                                              .seconds = TRIAL_SECONDS},
                      &error);
    if (!result)
        return print_check(what, error);
    const struct finding *const finding = result_first_error(result);
    if (finding)
        return print_outcome(
            what, g_strdup(finding->message),
            g_strdup("reinstall the driver and gcc; clinfo shows what the driver offers"));
    return print_outcome(what, g_strdup(result->reason), g_strdup(result->fix));
}

static bool check_devices(void)
{
    g_autoptr(GError) error = NULL;
    const GPtrArray *const devices = devices_list(&error);
    if (!devices)
        return print_check("an OpenCL device", error);
    bool any_works = false;
    EACH (const struct device, device, devices) {
        g_autofree char *index = g_strdup_printf("%u", device->index);
        g_autofree char *what =
            g_strdup_printf("%u: %s, a %s%s\n         %s %s; pipes %s, images %s, SVM %s",
                            device->index, device->name, device->type,
                            device == devices_choose(NULL, NULL) ? " (the default)" : "",
                            device->platform, device->driver, device->pipes ? "native" : "supplied",
                            device->images ? "yes" : "no", device->svm ? "yes" : "no");
        any_works |= try_program(what, index, SCRUTINY_HOST);
    }
    return any_works;
}

static bool check_labs(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) folders = catalog_select((char *[]){NULL}, &error);
    for (guint i = 0; !error && i < folders->len; i++) {
        g_autoptr(Definition) lab = definition_load(folders->pdata[i], &error);
    }
    return print_check("the labs' definitions", error);
}

// One's own work can be graded without it, so it does not decide the exit status.
static void check_confinement(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Confinement) confinement = grade_confinement(NULL, NULL, CONFINE_ALWAYS, &error);
    g_autofree char *means = confinement ? confinement_describe(confinement) : NULL;
    g_autofree char *what = g_strconcat("confinement, which grading others' work needs",
                                        means ? "\n         " : NULL, means, NULL);
    print_check(what, error);
}

static enum status run_doctor(char **operands, GError **error)
{
    (void)operands;
    (void)error;
    g_autoptr(GError) no_cache = NULL;
    g_free(cache_folder("pocl", &no_cache));
    say(stdout, INK_STRONG, "Files\n");
    bool well = check_labs();
    if (!print_check("the cache", no_cache))
        return STATUS_INCOMPLETE;
    say(stdout, INK_STRONG, "Devices\n");
    well &= check_devices();
    say(stdout, INK_STRONG, "Checks\n");
    well &= try_program("gcc with its sanitizers, the layers and the simulator", NULL,
                        SCRUTINY_KERNELS);
    check_confinement();
    return well ? STATUS_PASS : STATUS_INCOMPLETE;
}

const struct subcommand command_doctor = {
    .name = "doctor",
    .operands = "",
    .summary = "try each device and each check, and say how to mend what is missing",
    .example = "doctor",
    .run = run_doctor,
};
