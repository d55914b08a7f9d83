// Runs one case on the real device, for a person to look at; see show.h.
#include "grade/show.h"

#include <signal.h>
#include <sys/socket.h>

#include "core/files.h"
#include "grade/compare.h"
#include "grade/grading.h"
#include "grade/picture.h"
#include "render/terminal.h"

enum { SHOWN_COLUMNS = 8, SHOWN_ROWS = 8 };

static void print_values(const struct problem_array *array, const void *values, const char *role)
{
    const struct array *const shape = &array->shape;
    const size_t row_length = MIN(shape->width * shape->channels,
                                  values == array->given ? array->count : array->compared);
    say(stdout, INK_STRONG, "%s (%s):\n", shape->name, role);
    for (size_t row = 0; row < MIN(shape->height, SHOWN_ROWS); row++) {
        for (size_t column = 0; column < MIN(row_length, SHOWN_COLUMNS); column++) {
            const size_t index = row * shape->width * shape->channels + column;
            const enum element_state state =
                values == array->actual ? element_state(array, index) : ELEMENT_RIGHT;
            const double value = element_value(values, shape->type, index);
            if (state == ELEMENT_UNWRITTEN && !array->given)
                say(stdout, INK_BAD, " %8s", "-");
            else
                say(stdout, state == ELEMENT_RIGHT ? INK_PLAIN : INK_BAD,
                    shape->type <= F64 ? " %8.4g" : " %8.0f", value);
        }
        puts(row_length > SHOWN_COLUMNS ? " ..." : "");
    }
    if (shape->height > SHOWN_ROWS)
        puts("      ...");
}

static bool show_values(const struct grading *grading, const struct problem_array *array,
                        const void *values, const char *role, GError **error)
{
    if (!array->shape.picture) {
        print_values(array, values, role);
        return true;
    }
    g_autofree char *name =
        g_strdup_printf("%s-%s-%s", grading->lab->name, array->shape.name, role);
    g_autofree char *path = picture_write(array, values, grading->options->pictures, name, error);
    g_autofree char *shown = path ? path_shown(path) : NULL;
    if (shown)
        say(stdout, INK_PLAIN, "%s (%s): %s\n", array->shape.name, role, shown);
    return shown != NULL;
}

static bool show_arrays(const struct grading *grading, bool outputs, bool right, GError **error)
{
    for (unsigned i = 0; i < grading->judge->handoff->array_count; i++) {
        const struct problem_array *const array = &grading->judge->arrays[i];
        const void *const values = outputs ? array->actual : array->given;
        if (values &&
            (!show_values(grading, array, values, outputs ? "output" : "input", error) ||
             (!right && !show_values(grading, array, array->expected, "expected", error))))
            return false;
    }
    return true;
}

static bool run_watched(struct grading *grading, struct runner *runner, enum step *step,
                        GError **error)
{
    if (!stage_start(grading, runner, FLAVOUR_DEBUG, error) ||
        !runner_await_setup(runner, step, error))
        return false;
    if (*step == STEP_DONE)
        *step = runner_solve(runner);
    return true;
}

static void leave_to_debugger(int number)
{
    (void)number;
}

// The program takes its orders unasked, so that `run` in gdb can start it again and again.
static bool run_debugged(struct grading *grading, struct runner *runner, enum step *step,
                         GError **error)
{
    g_autofree char *sources = g_strdup_printf("--directory=%s", grading->folder);
    // A bare `break run` would stop in the driver's compiler too. PoCL is asked to keep the
    // kernels' lines and source, and to run one work-group at a time.
    const char *const argv[] = {
        "gdb",
        "--quiet",
        sources,
        "--eval-command=set print thread-events off",
        "--eval-command=set breakpoint pending on",
        "--eval-command=set environment POCL_EXTRA_BUILD_FLAGS -g -cl-opt-disable",
        "--eval-command=set environment POCL_LEAVE_KERNEL_COMPILER_TEMP_FILES 1",
        "--eval-command=set environment POCL_MAX_PTHREAD_COUNT 1",
        "--eval-command=break host.c:run",
        "--eval-command=run",
        "--args",
        "./debug",
        "kernel.cl",
        ONCE_ARGUMENT,
        NULL,
    };
    if (!runner_start(runner, argv, grading->folder, grading->judge, grading->device, error))
        return false;
    void (*const usual)(int) = signal(SIGINT, leave_to_debugger);
    session_wait(runner->session, -1, &(struct limits){0});
    signal(SIGINT, usual);
    runner->reply.order = ORDER_OPEN;
    // The first try may only say that our orders were never read.
    for (int tries = 0; tries < 2; tries++)
        while (recv(runner->orders, &runner->reply, sizeof runner->reply, MSG_DONTWAIT) > 0)
            continue;
    *step = runner->reply.error ? STEP_REFUSED : STEP_DONE;
    return runner->reply.error || runner->reply.order >= ORDER_COLLECT ||
           unable(error, "let it run to the end, with gdb's `continue`",
                  "the program did not finish under gdb");
}

static bool show(struct grading *grading, const char *case_name, bool debugger, GError **error)
{
    const struct lab_case *const one = definition_case(grading->lab, case_name, error);
    if (!one || !grading_confine(grading, debugger, error) ||
        !build_start(grading, FLAVOUR_DEBUG, error) || !grading_equip(grading, error))
        return false;
    if (!build_finish(grading, FLAVOUR_DEBUG))
        return true;
    g_autoptr(Runner) runner = debugger ? stage_runner(grading, STAGE_TIME, OUTPUT_TERMINAL, error)
                                        : stage_runner(grading, STAGE_VERIFY, OUTPUT_SHOW, error);
    if (!runner ||
        !problem_pose(grading->judge, &grading->oracle, one, grading->options->seed, 0, error))
        return false;
    say(stdout, INK_PLAIN, "Case %s (%s) on %s\n\n", one->name, one->shown, grading->device->name);
    enum step step;
    if (!show_arrays(grading, false, true, error) ||
        !(debugger ? run_debugged : run_watched)(grading, runner, &step, error))
        return false;
    const bool right = step == STEP_DONE && judge_outputs(grading, runner, one);
    if (step == STEP_REFUSED)
        runner_blame(runner);
    report_evidence(grading, runner, one, right);
    report_mismatch(grading, true);
    return step != STEP_DONE || show_arrays(grading, true, right, error);
}

struct result *show_case(const char *folder, const char *case_name, bool debugger,
                         const struct grade_options *options, GError **error)
{
    const gint64 start = g_get_monotonic_time();
    g_autofree char *name = g_path_get_basename(folder);
    g_autoptr(Result) result = result_new(name);
    struct grading grading = {.options = options, .result = result};
    g_autoptr(GError) obstacle = NULL;
    if (grading_open(&grading, folder, &obstacle) && !result_first_error(result))
        show(&grading, case_name, debugger, &obstacle);
    grading_close(&grading);
    return result_conclude(result, obstacle, start, error) ? g_steal_pointer(&result) : NULL;
}
