// From the learner's files to running programs; see grading.h. Everything is built from copies in
// a scratch folder, so a save in the middle of a grade changes nothing.
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "core/files.h"
#include "core/kit.h"
#include "core/list.h"
#include "course/course.h"
#include "grade/grading.h"
#include "grade/oracle.h"
#include "labs/catalog.h"
#include "run/cleanup.h"
#include "run/shelf.h"

static const char *const program_names[] = {
    [FLAVOUR_SANITIZED] = "sanitized", [FLAVOUR_PLAIN] = "plain", [FLAVOUR_DEBUG] = "debug"};

static void hash_text(json_t *hashes, const char *file, const char *text)
{
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    json_object_set_new(hashes, file, json_string(hash));
}

json_t *grade_file_hashes(const char *const *files, const char *work_folder)
{
    json_t *const hashes = json_object();
    for (; *files; files++) {
        g_autofree char *path = g_build_filename(work_folder, *files, NULL);
        g_autofree char *text = file_read_text(path, NULL);
        if (text)
            hash_text(hashes, *files, text);
    }
    return hashes;
}

// A link in a submission could lead to a solution, or to another's work.
static bool stays_inside(const struct grade_options *options, const char *path, GError **error)
{
    if (!options->untrusted || !options->from)
        return true;
    g_autofree char *from = realpath(options->from, NULL);
    g_autofree char *real = realpath(path, NULL);
    g_autofree char *shown = path_shown(path);
    return !from || !real || (g_str_has_prefix(real, from) && real[strlen(from)] == '/') ||
           refuse(error, "hand in the file itself", "%s is a link that leaves the submission",
                  shown);
}

static bool copy_learners_file(struct grading *grading, const char *work, const char *file,
                               GError **error)
{
    g_autofree char *path = g_build_filename(work, file, NULL);
    g_autofree char *shown = path_shown(path);
    g_autoptr(GError) cause = NULL;
    g_autofree char *text =
        stays_inside(grading->options, path, &cause) ? file_read_text(path, &cause) : NULL;
    if (!text) {
        g_autofree char *said = error_cause(cause);
        g_autofree char *fix = error_fix(cause);
        struct finding *const finding = finding_new("unreadable-file", "%s", said);
        finding_mark(finding, mark_new(shown, 0, NULL, ""));
        finding_note(finding, "%s", fix ? fix : "get permission to read it");
        report(grading, finding, NULL);
        return true;
    }
    g_autofree char *copy = g_build_filename(grading->folder, file, NULL);
    sources_add(grading->sources, copy, shown, text);
    hash_text(grading->result->files, file, text);
    return file_write(copy, text, error);
}

static bool copy_own_file(const struct grading *grading, const char *file, GError **error)
{
    g_autofree char *path = g_build_filename(grading->lab->folder, file, NULL);
    g_autofree char *copy = g_build_filename(grading->folder, file, NULL);
    g_autoptr(GError) cause = NULL;
    g_autofree char *text = file_read_text(path, &cause);
    return text ? file_write(copy, text, error) : not_the_users(error, cause);
}

// An audit tests the lab as it was written.
static bool follow_course(const struct grading *grading, GError **error)
{
    const struct grade_options *const options = grading->options;
    g_autofree char *path =
        options->course ? g_strdup(options->course) : workspace_path(COURSE_FILE);
    if (!options->course && (options->untimed || !g_file_test(path, G_FILE_TEST_EXISTS)))
        return true;
    g_autoptr(Ini) ini = ini_read(path, error);
    return ini && definition_adjust(grading->lab, ini,
                                    course_lab_section(ini, grading->lab->folder), error);
}

bool grading_open(struct grading *grading, const char *folder, GError **error)
{
    grading->sources = sources_new();
    if (!(grading->lab = definition_load(folder, error)) || !follow_course(grading, error) ||
        !(grading->folder = scratch_folder(error)))
        return false;
    const struct definition *const lab = grading->lab;
    grading->states = g_new0(enum case_state, lab->cases->len);
    g_autofree char *app = g_build_filename(folder, "app.c", NULL);
    grading->has_app = g_file_test(app, G_FILE_TEST_EXISTS);
    g_autofree char *work = catalog_work_folder(folder, grading->options->from);
    bool copied = copy_own_file(grading, "problem.h", error) &&
                  (!grading->has_app || copy_own_file(grading, "app.c", error)) &&
                  copy_learners_file(grading, work, "host.c", error);
    for (char **file = lab->files; copied && *file; file++)
        copied = strcmp(*file, "host.c") == 0 || copy_learners_file(grading, work, *file, error);
    return copied;
}

void grading_close(struct grading *grading)
{
    g_clear_pointer(&grading->verifier, runner_free);
    for (size_t i = 0; i < G_N_ELEMENTS(grading->builds); i++) {
        process_free(grading->builds[i].compiler);
        g_free(grading->builds[i].key);
    }
    confinement_free(grading->confinement);
    g_clear_pointer(&grading->judge, judge_free);
    g_clear_pointer(&grading->mismatch, finding_free);
    g_clear_pointer(&grading->lab, definition_free);
    g_clear_pointer(&grading->conduct.lines, g_hash_table_unref);
    sources_free(grading->sources);
    scratch_remove(grading->folder);
    g_free(grading->folder);
    g_free(grading->states);
}

bool grading_load_judge(struct grading *grading, GError **error)
{
    if (!oracle_load(grading->lab, &grading->oracle, error) || !(grading->judge = judge_new(error)))
        return false;
    grading->judge->handoff->own_context = grading->lab->own_context;
    return true;
}

bool grading_choose_device(struct grading *grading, GError **error)
{
    const struct definition *const lab = grading->lab;
    if (!(grading->device = devices_choose(grading->options->device, error)))
        return false;
    const struct device *const device = grading->device;
    device_record(device, grading->options->device, grading->result);
    const char *const lacking = lab->needs_images && !device->images ? "images"
                                : lab->needs_svm && !device->svm     ? "shared virtual memory"
                                                                     : NULL;
    return !lacking || unable(error, "choose another device with --device",
                              "this lab needs %s, which %s lacks", lacking, device->name);
}

bool grading_equip(struct grading *grading, GError **error)
{
    return grading_load_judge(grading, error) && grading_choose_device(grading, error);
}

static char *shelf_name(const struct grading *grading, enum flavour flavour)
{
    return g_strconcat(grading->lab->name, "-", program_names[flavour], NULL);
}

bool build_start(struct grading *grading, enum flavour flavour, GError **error)
{
    struct build *const build = &grading->builds[flavour];
    if (build->compiler || build->shelved)
        return true;
    g_autofree char *program = g_build_filename(grading->folder, program_names[flavour], NULL);
    g_autofree char *name_on_shelf = shelf_name(grading, flavour);
    if (!grading->options->untrusted && flavour != FLAVOUR_DEBUG)
        build->key = shelf_key(flavour, grading->folder);
    build->shelved = build->key && shelf_take(name_on_shelf, build->key, program);
    if (build->shelved)
        return true;
    g_autoptr(GPtrArray) names = folder_names(grading->folder);
    g_autoptr(GPtrArray) files = LIST(g_free);
    EACH (const char, name, names)
        if (g_str_has_suffix(name, ".c"))
            g_ptr_array_add(files, g_build_filename(grading->folder, name, NULL));
    g_ptr_array_add(files, NULL);
    build->compiler = compile_confined(flavour, (const char *const *)files->pdata, program,
                                       grading->confinement, grading->folder, error);
    return build->compiler != NULL;
}

bool build_has_ended(const struct grading *grading, enum flavour flavour)
{
    const struct build *const build = &grading->builds[flavour];
    return build->shelved || process_has_ended(build->compiler);
}

bool build_finish(struct grading *grading, enum flavour flavour)
{
    struct build *const build = &grading->builds[flavour];
    if (!build->shelved && !compile_finish(build->compiler, grading->sources, grading->result))
        return false;
    // A confined linker can change no file's mode.
    g_autofree char *program = g_build_filename(grading->folder, program_names[flavour], NULL);
    chmod(program, S_IRWXU | S_IRGRP | S_IXGRP);
    // One that drew a warning is compiled each time, so that the warning is seen each time.
    if (build->key && !build->shelved && !strstr(build->compiler->output->str, "warning")) {
        g_autofree char *name = shelf_name(grading, flavour);
        shelf_put(name, build->key, program);
        build->shelved = true;
    }
    return true;
}

static struct runner *open_runner(struct grading *grading, enum stage stage, enum output_use output,
                                  const struct confinement *confinement, GError **error)
{
    static const enum scrutiny scrutinies[] = {[STAGE_INSPECT] = SCRUTINY_KERNELS,
                                               [STAGE_VERIFY] = SCRUTINY_HOST,
                                               [STAGE_TIME] = SCRUTINY_NONE};
    const struct definition *const lab = grading->lab;
    const struct limits limits = {.seconds = lab->seconds,
                                  .memory_bytes = (size_t)lab->memory_mib << 20};
    const struct session_plan plan = {
        .scrutiny = scrutinies[stage],
        .output = output,
        .lab = true,
        .careful_driver = grading->careful_driver,
        .trace = grading->options->trace && stage == STAGE_INSPECT,
        .memory_cap = (size_t)lab->device_bytes,
        .cell = {confinement, .readable = grading->folder, .memory_bytes = limits.memory_bytes},
    };
    struct session *const session = session_open(&plan, grading->sources, grading->result, error);
    return session ? runner_new(session, limits) : NULL;
}

struct runner *stage_runner(struct grading *grading, enum stage stage, enum output_use output,
                            GError **error)
{
    return open_runner(grading, stage, output, grading->confinement, error);
}

// The baseline is ours, so it is unconfined and keeps the cache that no submission can write.
struct runner *baseline_runner(struct grading *grading, GError **error)
{
    return open_runner(grading, STAGE_TIME, OUTPUT_KEEP, NULL, error);
}

bool stage_start(struct grading *grading, struct runner *runner, enum flavour flavour,
                 GError **error)
{
    g_autofree char *program = g_build_filename(grading->folder, program_names[flavour], NULL);
    return runner_start(runner, (const char *[]){program, "kernel.cl", NULL}, grading->folder,
                        grading->judge, grading->device, error);
}
