// fenceline watch: one loop waits for a signal, a key, a save or news of the running grade.
#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "commands/command.h"
#include "core/kit.h"
#include "core/list.h"
#include "labs/progress.h"
#include "render/terminal.h"
#include "render/text.h"
#include "study/console.h"
#include "study/job.h"
#include "study/pages.h"
#include "study/saves.h"
#include "study/syllabus.h"

enum { END_OF_INPUT = 4 }; // Ctrl-D

static struct {
    char *device, *seed;
} given;

struct watch {
    GPtrArray *syllabus;
    struct lesson *lesson;
    bool revising; // the lab passed before it was asked for, so a pass does not move on
    struct console console;
    struct saves saves;
    struct job job;
    struct finding *finding; // the first on the screen, or null
    unsigned hints_shown;
    bool done;
    int signal;    // that ended it, or 0
    GError *error; // that ended it, or null
};

// For an obstacle that need not end the session. Takes `error`, which may be null.
static void complain(GError *error)
{
    if (!error)
        return;
    say(stdout, INK_BAD, "error");
    say(stdout, INK_PLAIN, ": %s\n\n", error->message);
    g_error_free(error);
}

static void draw_footer(struct watch *watch)
{
    if (!watch->console.is_live)
        return;
    console_begin_footer(&watch->console);
    print_progress(watch->syllabus, watch->lesson);
    say(stdout, watch->job.pid ? INK_CAUTION : INK_PLAIN, "; %s\n",
        watch->job.pid ? "grading..." : "waiting for a save");
    const char *const keys[] = {
        "hint", watch->finding ? "explain" : NULL, "regrade", "skip", "list", "quit"};
    for (size_t i = 0; watch->console.keys >= 0 && i < G_N_ELEMENTS(keys); i++)
        if (keys[i]) {
            say(stdout, INK_STRONG, "%c", keys[i][0]);
            say(stdout, INK_PLAIN, ":%s  ", keys[i]);
        }
    console_end_footer(&watch->console, 2);
}

static void begin_page(struct watch *watch)
{
    job_stop(&watch->job);
    g_clear_pointer(&watch->finding, finding_free);
    watch->hints_shown = 0;
    print_lesson_title(watch->lesson);
}

static void start_job(struct watch *watch)
{
    guint64 seed;
    GError *error = NULL;
    if (seed_from_option(given.seed, &seed, &error))
        job_start(&watch->job, watch->lesson->lab->folder, given.device, seed, &error);
    complain(error);
}

static void regrade(struct watch *watch)
{
    console_clear(&watch->console);
    begin_page(watch);
    start_job(watch);
    syllabus_refresh(watch->syllabus);
}

// What is on the screen stays, so that the last lab's pass can be read. A skeleton's failure would
// only push it away.
static void enter(struct watch *watch, struct lesson *lesson)
{
    watch->lesson = lesson;
    watch->revising = lesson_passed(lesson);
    saves_follow(&watch->saves, lesson->lab);
    begin_page(watch);
    print_directions(lesson);
    putchar('\n');
    if (lesson_untouched(lesson))
        say(stdout, INK_PLAIN, "Look for the TODOs. Each save is graded.\n\n");
    else
        start_job(watch);
}

static void move_on(struct watch *watch)
{
    struct lesson *const next = syllabus_next(watch->syllabus, watch->lesson);
    if (next) {
        enter(watch, next);
    } else if (lesson_passed(watch->lesson)) {
        say(stdout, INK_GOOD, "Every lab passes.\n");
        watch->done = true;
    } else {
        say(stdout, INK_PLAIN, "This is the only lab left.\n\n");
    }
}

// Takes `result`.
static void conclude(struct watch *watch, struct result *result)
{
    progress_remember(result);
    const struct finding *shown = NULL;
    EACH (const struct finding, finding, result->findings)
        if (!shown && watch->finding && finding_same_cause(finding, watch->finding))
            shown = finding;
    print_result(stdout, result, shown);
    putchar('\n');
    if (!watch->finding && result->findings->len > 0)
        watch->finding = g_ptr_array_steal_index(result->findings, 0);
    g_clear_pointer(&watch->lesson->result, result_free);
    watch->lesson->result = result;
    syllabus_refresh(watch->syllabus);
    if (!watch->console.is_live) {
        print_progress(watch->syllabus, watch->lesson);
        fputs("\n\n", stdout);
    }
    if (lesson_passed(watch->lesson) && !watch->revising)
        move_on(watch);
}

static void hear_job(struct watch *watch)
{
    const struct job_news news = job_read(&watch->job);
    if (news.first_error) {
        g_clear_pointer(&watch->finding, finding_free);
        watch->finding = news.first_error;
        print_finding(stdout, watch->finding);
    }
    if (news.result)
        conclude(watch, news.result);
    if (news.error && error_status(news.error) == STATUS_USAGE)
        watch->error = news.error;
    else
        complain(news.error);
}

static void give_hint(struct watch *watch, GError **error)
{
    const unsigned before = watch->hints_shown;
    bool more;
    if (print_hints(watch->lesson->lab, &watch->hints_shown, &more, error) &&
        watch->hints_shown == before)
        say(stdout, INK_PLAIN, "There are no more hints.\n\n");
}

static void obey(struct watch *watch, char key)
{
    GError *error = NULL;
    switch (key) {
    case 'h':
        give_hint(watch, &error);
        break;
    case 'e':
        if (watch->finding && print_explanation(watch->finding->code, &error))
            putchar('\n');
        break;
    case 'r':
        regrade(watch);
        break;
    case 's':
        if (syllabus_next(watch->syllabus, watch->lesson))
            console_clear(&watch->console);
        lesson_skip(watch->lesson, !lesson_passed(watch->lesson), &error);
        move_on(watch);
        break;
    case 'l':
        syllabus_refresh(watch->syllabus);
        print_syllabus(watch->syllabus, watch->lesson);
        putchar('\n');
        break;
    case 'q':
    case END_OF_INPUT:
        watch->done = true;
        break;
    default:
        break;
    }
    complain(error);
}

// A grade that slept through the pause would miss its deadlines, so it starts again.
static void suspend(struct watch *watch)
{
    const bool grading = watch->job.pid != 0;
    job_stop(&watch->job);
    console_close(&watch->console);
    raise(SIGSTOP);
    console_open(&watch->console);
    if (grading)
        regrade(watch);
}

static void hear_signal(struct watch *watch, int signals)
{
    struct signalfd_siginfo about;
    if (read(signals, &about, sizeof about) != sizeof about)
        return;
    if (about.ssi_signo == SIGTSTP) {
        suspend(watch);
    } else if (about.ssi_signo != SIGCONT) {
        watch->signal = (int)about.ssi_signo;
    } else if (!watch->console.is_taken) {
        console_open(&watch->console);
    }
}

static void take_turn(struct watch *watch, int signals)
{
    enum { SIGNALS, KEYS, SAVES, JOB, READER };
    struct pollfd sources[] = {
        [SIGNALS] = {.fd = signals, .events = POLLIN},
        [KEYS] = {.fd = watch->console.keys, .events = POLLIN},
        [SAVES] = {.fd = watch->saves.fd, .events = POLLIN},
        [JOB] = {.fd = watch->job.pid ? watch->job.fd : -1, .events = POLLIN},
        [READER] = {.fd = STDOUT_FILENO}, // stirs only when nobody reads any more
    };
    if (watch->console.footer_lines == 0)
        draw_footer(watch);
    fflush(stdout);
    poll(sources, G_N_ELEMENTS(sources), saves_patience(&watch->saves));
    if (sources[SAVES].revents)
        saves_stir(&watch->saves);
    if (sources[SIGNALS].revents || sources[KEYS].revents || sources[JOB].revents)
        console_erase_footer(&watch->console);
    if (sources[SIGNALS].revents)
        hear_signal(watch, signals);
    else if (sources[READER].revents)
        watch->done = true;
    else if (saves_changed(&watch->saves))
        regrade(watch);
    else if (sources[KEYS].revents)
        obey(watch, console_key(&watch->console));
    else if (sources[JOB].revents)
        hear_job(watch);
}

// Signals are read like any other input, so the terminal is always given back.
static void keep_watch(struct watch *watch, struct lesson *first)
{
    static const int heard[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGTSTP, SIGCONT};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < G_N_ELEMENTS(heard); i++) {
        struct sigaction usual;
        if (sigaction(heard[i], NULL, &usual) == 0 && usual.sa_handler != SIG_IGN)
            sigaddset(&set, heard[i]);
    }
    sigprocmask(SIG_BLOCK, &set, NULL);
    const int signals = signalfd(-1, &set, SFD_CLOEXEC);
    saves_open(&watch->saves);
    console_open(&watch->console);
    console_clear(&watch->console);
    enter(watch, first);
    while (!watch->done && !watch->signal && !watch->error)
        take_turn(watch, signals);
    job_stop(&watch->job);
    console_close(&watch->console);
    saves_close(&watch->saves);
    g_clear_pointer(&watch->finding, finding_free);
    close(signals);
    sigprocmask(SIG_UNBLOCK, &set, NULL);
    if (watch->signal)
        raise(watch->signal);
}

static enum status run_watch(char **operands, GError **error)
{
    guint64 seed;
    if (!workspace_require(error) || !seed_from_option(given.seed, &seed, error))
        return STATUS_USAGE;
    g_autoptr(GPtrArray) syllabus = syllabus_load(error);
    if (syllabus && !operands[0] && !syllabus_next(syllabus, NULL)) {
        say(stdout, INK_GOOD, "Every lab passes.");
        say(stdout, INK_PLAIN, " `%s watch LAB` goes back to one.\n", kit_command());
        return STATUS_PASS;
    }
    struct lesson *const first = syllabus ? syllabus_choose(syllabus, operands[0], error) : NULL;
    if (!first || (operands[0] && !lesson_skip(first, false, error)))
        return STATUS_USAGE;
    struct watch watch = {.syllabus = syllabus};
    keep_watch(&watch, first);
    if (watch.error)
        g_propagate_error(error, watch.error);
    return STATUS_PASS;
}

const struct subcommand command_watch = {
    .name = "watch",
    .operands = "[LAB]",
    .summary = "grade each time you save, and move on at a pass",
    .example = "watch 09",
    .options = (const GOptionEntry[]){OPTION_DEVICE(&given.device), OPTION_SEED(&given.seed), {0}},
    .most = 1,
    .run = run_watch,
};
