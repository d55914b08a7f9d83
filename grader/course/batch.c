// Runs the grades of a class side by side, each as `fenceline grade --untrusted`. A result gets its
// name in OUT/results/ only when it is whole, so a run that is killed loses only what was under way,
// and several machines can share the folder. An incomplete result is kept under another name, and
// is tried again next time.
#include <stdio.h>
#include <unistd.h>

#include "confine/turns.h"
#include "core/kit.h"
#include "core/list.h"
#include "course/class.h"
#include "grade/grade.h"
#include "render/terminal.h"
#include "run/cleanup.h"
#include "run/drivers.h"
#include "run/process.h"

enum { PROGRESS_STEPS = 20 };

struct job {
    const struct piece *piece;
    struct process *process;
    char *folder; // scratch; the report is written here
};

static char *result_path(const struct class *class, const struct piece *piece, bool complete)
{
    return g_strdup_printf("%s/results/%s.%s", class->out, piece->key,
                           complete ? "json" : "incomplete");
}

struct result *batch_result(const struct class *class, const struct piece *piece)
{
    struct result *result = NULL;
    for (int complete = true; piece->key && !result && complete >= false; complete--) {
        g_autofree char *path = result_path(class, piece, complete);
        result = result_load(path);
    }
    return result;
}

struct result *batch_feedback(const struct class *class, const struct piece *piece)
{
    struct result *const result = batch_result(class, piece);
    if (result)
        result->seed = SECRET_SEED;
    return result;
}

// Each grade inherits our environment.
void batch_hide(const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *list = g_strjoin(":", whole, g_getenv(HIDE_VARIABLE), NULL);
    g_setenv(HIDE_VARIABLE, list, TRUE);
}

static void job_free(struct job *job)
{
    process_free(job->process);
    scratch_remove(job->folder);
    g_free(job->folder);
    g_free(job);
}

static struct job *job_start(const struct class *class, const struct piece *piece, GError **error)
{
    struct job *const job = g_new(struct job, 1);
    *job = (struct job){.piece = piece, .folder = scratch_folder(error)};
    g_autofree char *program = kit_path("build/fenceline");
    g_autofree char *report = g_build_filename(job->folder, "report", NULL);
    g_autofree char *labs = g_path_get_dirname(piece->lab->folder);
    // clang-format off
    const char *const argv[] = {program, "grade", piece->lab->name, "--untrusted", "--from=.",
                                "--format=json", "--trace", "--output", report,
                                "--course", class->course->path,
                                class->device ? "--device" : NULL, class->device, NULL};
    // clang-format on
    g_auto(GStrv) environment = g_get_environ();
    environment_set(&environment, SEED_VARIABLE, "%" G_GUINT64_FORMAT, class->seed);
    environment_set(&environment, "FENCELINE_LABS", "%s", labs);
    environment_set(&environment, TIMING_LOCK_VARIABLE, "%s/timing-lock", class->scratch);
    if (job->folder) {
        environment_set(&environment, "TMPDIR", "%s", job->folder);
        job->process = process_start(
            &(struct command){.argv = argv, .environment = environment, .folder = piece->folder},
            error);
    }
    if (job->process)
        return job;
    job_free(job);
    return NULL;
}

static bool job_finish(const struct class *class, struct job *job, GError **error)
{
    process_kill(job->process);
    g_autofree char *report = g_build_filename(job->folder, "report", NULL);
    g_autoptr(Result) result = result_load(report);
    if (!result) {
        g_autofree char *ending = process_ending(job->process);
        result = result_new(job->piece->lab->name);
        result->title = g_strdup(job->piece->lab->title);
        result->status = STATUS_INCOMPLETE;
        result->reason =
            g_strdup_printf("the grader %s. %.300s", ending, job->process->output->str);
    }
    g_autofree char *path = result_path(class, job->piece, result->status != STATUS_INCOMPLETE);
    return result_store(result, path, error);
}

static void show_progress(unsigned done, unsigned total, gint64 start)
{
    const double seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    const bool live = isatty(STDERR_FILENO);
    if (live || done * PROGRESS_STEPS / total != (done - 1) * PROGRESS_STEPS / total)
        fprintf(stderr, "graded %u of %u, about %.0f s to go   %c", done, total,
                seconds / done * (total - done), live && done < total ? '\r' : '\n');
}

// Each grade that this shard must make, once, though several students may have handed it in.
static GPtrArray *grades_to_make(const struct class *class, const struct batch_options *options)
{
    GPtrArray *const pieces = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    EACH (const struct student, student, class->students)
        EACH (struct piece, piece, student->pieces) {
            if (!piece->key || !g_hash_table_add(seen, piece->key) ||
                g_hash_table_size(seen) % options->shards != options->shard)
                continue;
            g_autoptr(Result) stored = batch_result(class, piece);
            if (!stored || stored->status == STATUS_INCOMPLETE)
                g_ptr_array_add(pieces, piece);
        }
    return pieces;
}

static bool run_all(const struct class *class, const GPtrArray *pieces,
                    const struct batch_options *options, GError **error)
{
    const gint64 start = g_get_monotonic_time();
    g_autoptr(GPtrArray) running = LIST(job_free);
    for (guint started = 0, done = 0; done < pieces->len;) {
        for (; started < pieces->len && running->len < options->jobs; started++) {
            struct job *const job = job_start(class, pieces->pdata[started], error);
            if (!job)
                return false;
            g_ptr_array_add(running, job);
        }
        process_idle();
        for (guint i = running->len; i-- > 0;) {
            struct job *const job = running->pdata[i];
            if (!process_has_ended(job->process))
                continue;
            if (!job_finish(class, job, error))
                return false;
            g_ptr_array_remove_index(running, i);
            done++;
            if (!options->quiet)
                show_progress(done, pieces->len, start);
        }
    }
    return true;
}

static void summarise(const struct class *class, struct student *student, struct piece *piece)
{
    g_autoptr(Result) result = batch_result(class, piece);
    piece->graded =
        piece->choice == CHOICE_NOTHING || (result && result->status != STATUS_INCOMPLETE);
    if (!result)
        return;
    const struct finding *const first = result_first_error(result);
    piece->score = result_score(result);
    piece->first_code = g_strdup(first ? first->code : NULL);
    if (!piece->graded)
        student_remark(student, "%s could not be graded: %s%s%s", piece->lab->name, result->reason,
                       result->fix ? "; " : "", result->fix ? result->fix : "");
}

bool batch_grade(struct class *class, const struct batch_options *options, GError **error)
{
    g_autoptr(GPtrArray) pieces = grades_to_make(class, options);
    if (!options->quiet)
        say(stderr, INK_PLAIN, "%u students; %u grades to make\n", class->students->len,
            pieces->len);
    if (!run_all(class, pieces, options, error))
        return false;
    EACH (struct student, student, class->students)
        EACH (struct piece, piece, student->pieces)
            summarise(class, student, piece);
    return true;
}
