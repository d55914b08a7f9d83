// Builds and runs one program under the checks; see check.h.
#include "grade/check.h"

#include <string.h>

#include "core/files.h"
#include "core/list.h"
#include "run/cleanup.h"
#include "run/compile.h"

struct check {
    const struct check_options *options;
    struct result *result;
    struct sources *sources;
    char *folder;
    char *program; // the executable
    struct process *compiler;
};

static bool find_executable(struct check *check, GError **error)
{
    const char *const target = check->options->argv[0];
    const bool here = g_file_test(target, G_FILE_TEST_IS_REGULAR);
    g_autofree char *path = here ? g_canonicalize_filename(target, NULL) : g_strdup(target);
    check->program = g_find_program_in_path(path);
    if (!check->program)
        return refuse(error, "name a .c file, or an executable that uses OpenCL", "%s %s", target,
                      here ? "is not executable" : "was not found");
    g_ptr_array_add(check->sources->folders, g_path_get_dirname(check->program));
    return true;
}

static bool start_building(struct check *check, GError **error)
{
    const char *const target = check->options->argv[0];
    g_autofree char *text = file_read_text(target, error);
    if (!text || !(check->folder = scratch_folder(error)))
        return false;
    g_autofree char *shown = path_shown(target);
    const struct source *const source = sources_add(check->sources, target, shown, text);
    g_autofree char *kernels = g_strconcat(source->path, "l", NULL);
    g_autofree char *kernel_text = file_read_text(kernels, NULL);
    g_autofree char *kernels_shown = g_strconcat(shown, "l", NULL);
    if (kernel_text)
        sources_add(check->sources, kernels, kernels_shown, kernel_text);
    g_ptr_array_add(check->sources->folders, g_path_get_dirname(source->path));
    check->program = g_build_filename(check->folder, "program", NULL);
    check->compiler =
        compile_start(check->options->scrutiny == SCRUTINY_NONE ? FLAVOUR_PLAIN : FLAVOUR_SANITIZED,
                      (const char *[]){source->path, NULL}, check->program, error);
    return check->compiler != NULL;
}

// A kernel's file may be in the current folder, or be one of the arguments.
static void add_kernel_folders(struct check *check)
{
    g_ptr_array_add(check->sources->folders, g_get_current_dir());
    for (const char *const *argument = check->options->argv + 1; *argument; argument++)
        if (g_str_has_suffix(*argument, ".cl"))
            g_ptr_array_add(check->sources->folders, g_path_get_dirname(*argument));
}

// A program that ends well may still have had a call fail, and have ignored it.
static void warn_of_failed_call(struct evidence *evidence)
{
    const guint place = evidence->findings->len;
    if (evidence_has_error(evidence) || !evidence_blame_call(evidence))
        return;
    struct finding *const finding = evidence->findings->pdata[place];
    finding->warning = true;
    if (finding_is_probing(finding))
        g_ptr_array_remove_index(evidence->findings, place);
    else
        finding_note(finding,
                     "the program went on and ended well; this matters if it did not notice");
}

static void report(struct check *check, struct session *session)
{
    struct evidence *const evidence = &session->evidence;
    while (evidence->findings->len > 0)
        result_add(check->result, g_ptr_array_steal_index(evidence->findings, 0));
    json_array_extend(check->result->costs, evidence->tally);
    if (evidence->strict && !evidence->sanitized)
        result_notice(
            check->result,
            "this executable was not built with ASan and Fenceline's hooks, so the host's own "
            "loads and stores were not seen. That rules out finding host reads of memory that "
            "is unmapped or in flight, host memory errors, and the line of a bad host write. "
            "Give `check` the .c file to have them");
    if (check->options->trace)
        sources_record(check->sources, check->result->sources);
}

static bool run(struct check *check, struct session *session, const struct device *device,
                GError **error)
{
    const struct check_options *const options = check->options;
    g_auto(GStrv) argv = g_strdupv((char **)options->argv);
    g_free(argv[0]);
    argv[0] = g_strdup(check->program);
    session_simulate(
        session,
        &(struct simulation){.seed = options->seed, .count = options->cost, .wave = options->wave});
    if (!session_start(session, &(struct command){.argv = (const char *const *)argv}, device,
                       error))
        return false;
    const struct limits limits = {.seconds = options->seconds};
    struct limits left = limits;
    const enum wait_end end = session_wait(session, -1, &left);
    const bool succeeded = process_succeeded(session->program);
    if (!succeeded)
        session_explain(session, end, &limits);
    session_catch_up(session);
    if (succeeded)
        warn_of_failed_call(&session->evidence);
    report(check, session);
    return !succeeded || session_is_watched(session, error);
}

static bool build_and_run(struct check *check, GError **error)
{
    const struct check_options *const options = check->options;
    devices_prefetch();
    if (!(g_str_has_suffix(options->argv[0], ".c") ? start_building : find_executable)(check,
                                                                                       error))
        return false;
    add_kernel_folders(check);
    struct session_plan plan = {
        .scrutiny = options->scrutiny, .output = options->output, .trace = options->trace};
    const struct device *device = options->device ? devices_choose(options->device, error) : NULL;
    if (options->device && !device)
        return false;
    if (device && !device_is_pocl(device) && plan.scrutiny == SCRUTINY_KERNELS) {
        plan.scrutiny = SCRUTINY_HOST;
        result_notice(check->result,
                      "only the host was checked: kernels are inspected without --device");
    }
    g_autoptr(Session) session = session_open(&plan, check->sources, check->result, error);
    if (!session || (!device && !(device = devices_choose(NULL, error))))
        return false;
    device_record(device, options->device, check->result);
    if (check->compiler && !compile_finish(check->compiler, check->sources, check->result))
        return true;
    return run(check, session, device, error);
}

struct result *check_program(const struct check_options *options, GError **error)
{
    const gint64 start = g_get_monotonic_time();
    g_autoptr(Result) result = result_new(options->argv[0]);
    struct check check = {.options = options, .result = result, .sources = sources_new()};
    check.sources->open = true;
    g_autoptr(GError) obstacle = NULL;
    build_and_run(&check, &obstacle);
    process_free(check.compiler);
    scratch_remove(check.folder);
    sources_free(check.sources);
    g_free(check.folder);
    g_free(check.program);
    return result_conclude(result, obstacle, start, error) ? g_steal_pointer(&result) : NULL;
}
