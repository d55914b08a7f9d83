// The order of a grade's stages; see grade.h. Each runs only if those before it found nothing worse
// than a missed budget: a kernel that breaks the rules may hang a real device.
#include "confine/turns.h"
#include "grade/grading.h"

static bool is_sound(const struct grading *grading)
{
    for (guint i = 0; i < grading->lab->cases->len; i++)
        if (grading->states[i] == CASE_WRONG)
            return false;
    if (grading->options->first_error_only && result_first_error(grading->result))
        return false;
    return !grading->broke_rules && !grading->went_round && !grading->result->reason;
}

bool start_verifier(struct grading *grading, GError **error)
{
    if (grading->verifier)
        return true;
    if (!build_start(grading, FLAVOUR_PLAIN, error))
        return false;
    return !build_finish(grading, FLAVOUR_PLAIN) ||
           ((grading->verifier = stage_runner(grading, STAGE_VERIFY, OUTPUT_KEEP, error)) &&
            stage_start(grading, grading->verifier, FLAVOUR_PLAIN, error));
}

static bool run_stages(struct grading *grading, GError **error)
{
    // The compiler, the simulator and the drivers all start side by side.
    if (!build_start(grading, FLAVOUR_SANITIZED, error))
        return false;
    devices_prefetch();
    g_autoptr(GError) no_inspector = NULL;
    g_autoptr(Runner) inspector = stage_runner(grading, STAGE_INSPECT, OUTPUT_KEEP, &no_inspector);
    if (!grading_load_judge(grading, error))
        return false;
    const bool built = inspector && build_finish(grading, FLAVOUR_SANITIZED);
    if ((built && !stage_start(grading, inspector, FLAVOUR_SANITIZED, error)) ||
        !grading_choose_device(grading, error))
        return false;
    if (!built)
        return inspector || not_the_users(error, no_inspector);
    if (!run_cases(grading, STAGE_INSPECT, g_steal_pointer(&inspector), error))
        return false;
    if (!is_sound(grading))
        return true;
    if (!start_verifier(grading, error))
        return false;
    grading->verified = grading->verifier != NULL;
    if (grading->verified &&
        !run_cases(grading, STAGE_VERIFY, g_steal_pointer(&grading->verifier), error))
        return false;
    if (!is_sound(grading))
        return true;
    if (!grading->careful_driver)
        return run_timing(grading, error);
    result_notice(grading->result,
                  "PoCL gave a wrong result until it was told not to optimise, which is a "
                  "fault of its compiler's; so the program was not timed, and has those marks");
    grading->quick_enough = true;
    return true;
}

struct result *grade_lab(const char *folder, const struct grade_options *options, GError **error)
{
    const gint64 start = g_get_monotonic_time();
    g_autofree char *name = g_path_get_basename(folder);
    g_autoptr(Result) result = result_new(name);
    result->seed = options->seed;
    struct grading grading = {.options = options, .result = result};
    g_autoptr(GError) obstacle = NULL;
    if (grading_open(&grading, folder, &obstacle) && !result_first_error(result) &&
        turn_take(TURN_SHARED, &obstacle) && grading_confine(&grading, false, &obstacle))
        run_stages(&grading, &obstacle);
    result->title = g_strdup(grading.lab ? grading.lab->title : name);
    if (grading.states)
        give_marks(&grading);
    if (options->trace)
        sources_record(grading.sources, result->sources);
    grading_close(&grading);
    turn_end();
    return result_conclude(result, obstacle, start, error) ? g_steal_pointer(&result) : NULL;
}
