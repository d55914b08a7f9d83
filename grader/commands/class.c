// fenceline class
#include "course/class.h"
#include "commands/command.h"
#include "core/kit.h"
#include "core/list.h"
#include "grade/grade.h"
#include "render/terminal.h"
#include "run/devices.h"
#include "run/process.h"

#include <math.h>

enum { MOST_REMARKS_SHOWN = 20 };

static struct {
    const char *course, *assignment, *roster, *grade_column, *out, *device, *shard;
    int jobs, slurm;
} given = {.course = COURSE_FILE, .out = "graded"};

static bool read_shard(struct batch_options *options, GError **error)
{
    int used = 0;
    if (!given.shard)
        return true;
    return (sscanf(given.shard, "%u/%u%n", &options->shard, &options->shards, &used) == 2 &&
            !given.shard[used] && options->shard < options->shards) ||
           refuse(error, "write it as 0/8, counting from 0", "'%s' is not a shard", given.shard);
}

static void add_quoted(GString *command, const char *option, const char *value)
{
    g_autofree char *quoted = value ? g_shell_quote(value) : NULL;
    if (quoted)
        g_string_append_printf(command, " %s %s", option, quoted);
}

// Waits for a job array whose tasks share the folder of results. What they leave undone is then
// done here, as in any run that resumes.
static bool run_on_slurm(const char *submissions, GError **error)
{
    g_autofree char *program = kit_path("build/fenceline");
    g_autoptr(GString) task = g_string_new("");
    add_quoted(task, "exec", program);
    g_string_append_printf(task, " class --shard \"$SLURM_ARRAY_TASK_ID/%d\"", given.slurm);
    add_quoted(task, "--course", given.course);
    add_quoted(task, "--assignment", given.assignment);
    add_quoted(task, "--device", given.device);
    add_quoted(task, "--out", given.out);
    add_quoted(task, "--", submissions);
    g_autofree char *array = g_strdup_printf("--array=0-%d", given.slurm - 1);
    g_autofree char *logs = g_strdup_printf("--output=%s/slurm-%%a.log", given.out);
    g_mkdir_with_parents(given.out, 0777);
    const char *const argv[] = {"sbatch", "--wait", "--exclusive", "--job-name=fenceline",
                                array,    logs,     "--wrap",      task->str,
                                NULL};
    g_autoptr(Process) sbatch =
        process_start(&(struct command){.argv = argv, .output = OUTPUT_TO_STDERR}, error);
    if (!sbatch)
        return false;
    process_finish(sbatch, (struct limits){0});
    return process_succeeded(sbatch) || unable(error,
                                               "see slurm-N.log in the output folder, then run "
                                               "this again: finished grades are kept",
                                               "the Slurm job failed");
}

static bool can_grade_here(GError **error)
{
    g_autoptr(Confinement) confinement = grade_confinement(NULL, NULL, CONFINE_ALWAYS, error);
    return confinement && devices_choose(given.device, error);
}

static void show_remark(const char *who, const char *remark, unsigned *count)
{
    if (++*count <= MOST_REMARKS_SHOWN)
        say(stdout, INK_PLAIN, "  %s%s%s\n", who, *who ? ": " : "", remark);
}

static enum status summarise(const struct class *class)
{
    unsigned remarks = 0;
    unsigned blanks = 0;
    bool incomplete = false;
    EACH (const char, remark, class->remarks)
        show_remark("", remark, &remarks);
    EACH (const struct student, student, class->students) {
        EACH (const char, remark, student->remarks)
            show_remark(student->label, remark, &remarks);
        EACH (const struct assignment, assignment, class->course->assignments)
            blanks += isnan(student_marks(class, student, assignment).points) != 0;
        EACH (const struct piece, piece, student->pieces)
            incomplete |= piece->key && !piece->graded;
    }
    if (remarks > MOST_REMARKS_SHOWN)
        say(stdout, INK_PLAIN, "  and %u more remarks on the class page\n",
            remarks - MOST_REMARKS_SHOWN);
    say(stdout, INK_STRONG, "%u students, %u marks left blank\n", class->students->len, blanks);
    say(stdout, INK_PLAIN,
        "  gradebook:  %s/gradebook.csv\n  class page: %s/index.html\n  feedback:   %s/feedback/\n",
        class->out, class->out, class->out);
    return incomplete ? STATUS_INCOMPLETE : STATUS_PASS;
}

static enum status run_class(char **operands, GError **error)
{
    struct batch_options options = {
        .jobs = given.jobs > 0 ? (unsigned)given.jobs : g_get_num_processors(), .shards = 1};
    struct course *const course = course_from_options(given.course, given.assignment, error);
    g_autoptr(Class) class = course ? class_new(course, given.device, given.out, error) : NULL;
    if (!class || !read_shard(&options, error) || !course_seed(course, &class->seed, error) ||
        !download_read(class, operands[0], error) ||
        (given.roster && !roster_read(class, given.roster, given.grade_column, error)) ||
        !marks_assign_sections(class, error))
        return STATUS_USAGE;
    class_label_students(class);
    batch_hide(operands[0]);
    batch_hide(class->out);
    batch_hide(course->path);
    if (!(given.slurm > 0 ? run_on_slurm(operands[0], error) : can_grade_here(error)))
        return STATUS_INCOMPLETE;
    intake(class);
    if (!batch_grade(class, &options, error) || given.shard)
        return STATUS_PASS;
    marks_review(class);
    return gradebook_write(class, error) && reports_write(class, error) ? summarise(class)
                                                                        : STATUS_INCOMPLETE;
}

const struct subcommand command_class = {
    .name = "class",
    .operands = "SUBMISSIONS",
    .summary = "grade a folder of submissions, or a Canvas or Moodle download, into a gradebook",
    .example = "class submissions.zip --assignment 'Week 3'",
    .options =
        (const GOptionEntry[]){
            OPTION_COURSE(&given.course),
            OPTION_ASSIGNMENT(&given.assignment),
            OPTION_TEXT("roster", &given.roster, "CSV",
                        "a Canvas export, a Moodle worksheet, or a table with a column ID"),
            OPTION_TEXT("grade-column", &given.grade_column, "NAME",
                        "the worksheet's column for the grade (Grade)"),
            OPTION_TEXT("out", &given.out, "DIR", "where results and reports go (graded)"),
            OPTION_DEVICE(&given.device),
            OPTION_NUMBER("jobs", &given.jobs, "N",
                          "how many grades at a time (one for each core)"),
            OPTION_NUMBER("slurm", &given.slurm, "N",
                          "grade in a Slurm array of N tasks, and wait for it"),
            OPTION_TEXT("shard", &given.shard, "I/N",
                        "make only this share of the grades, and no reports"),
            {0},
        },
    .least = 1,
    .most = 1,
    .run = run_class,
};
