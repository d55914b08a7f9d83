// Grades in a forked process, which answers in lines of JSON; see job.h.
#include "study/job.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/fields.h"
#include "core/kit.h"
#include "grade/grade.h"

static int answers_fd; // in the forked process

// Takes `value`.
static void answer(const char *kind, json_t *value)
{
    g_autoptr(json_t) message = json_pack("{so}", kind, value);
    g_autofree char *line = json_dumps(message, JSON_COMPACT);
    dprintf(answers_fd, "%s\n", line);
}

static void answer_first_error(const struct finding *finding)
{
    answer("first_error", finding_to_json(finding));
}

// SIGTERM makes the grader end its own children and remove its files (run/cleanup.h).
static _Noreturn void grade(const char *folder, const char *device, guint64 seed)
{
    sigset_t none;
    sigemptyset(&none);
    signal(SIGTERM, SIG_DFL);
    sigprocmask(SIG_SETMASK, &none, NULL);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    const struct grade_options options = {
        .device = device,
        .pictures = workspace_path(WORKSPACE_MARKER "/pictures"),
        .seed = seed,
        .on_first_error = answer_first_error,
    };
    GError *error = NULL;
    const struct result *const result = grade_lab(folder, &options, &error);
    if (result)
        answer("result", result_to_json(result));
    else
        answer("refusal", json_pack("{so so}", "cause", json_text(error_cause(error)), "fix",
                                    json_text(error_fix(error))));
    exit(EXIT_SUCCESS);
}

bool job_start(struct job *job, const char *folder, const char *device, guint64 seed,
               GError **error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return unable(error, "close some programs", "cannot make a pipe: %s", g_strerror(errno));
    fflush(NULL);
    const pid_t pid = fork();
    if (pid == 0) {
        close(ends[0]);
        answers_fd = ends[1];
        grade(folder, device, seed);
    }
    const int cause = errno;
    close(ends[1]);
    if (pid < 0) {
        close(ends[0]);
        return unable(error, "close some programs", "cannot start a grade: %s", g_strerror(cause));
    }
    *job = (struct job){.pid = pid, .fd = ends[0], .unread = g_string_new("")};
    return true;
}

void job_stop(struct job *job)
{
    if (!job->pid)
        return;
    kill(job->pid, SIGTERM);
    kill(job->pid, SIGCONT);
    close(job->fd);
    while (waitpid(job->pid, NULL, 0) < 0 && errno == EINTR)
        continue;
    g_string_free(job->unread, TRUE);
    *job = (struct job){0};
}

static void take_message(const json_t *message, struct job_news *news)
{
    const json_t *part;
    if ((part = json_object_get(message, "first_error")))
        news->first_error = finding_from_json(part);
    else if ((part = json_object_get(message, "result")))
        news->result = result_from_json(part);
    else if ((part = json_object_get(message, "refusal")))
        refuse(&news->error, field_text(part, "fix"), "%s", field_text(part, "cause"));
}

struct job_news job_read(struct job *job)
{
    struct job_news news = {0};
    char chunk[16384];
    const ssize_t got = read(job->fd, chunk, sizeof chunk);
    if (got > 0)
        g_string_append_len(job->unread, chunk, got);
    else
        unable(&news.error, "grade again; the machine may have run out of memory",
               "the grader ended without a result");
    for (const char *end; (end = strchr(job->unread->str, '\n'));) {
        const size_t length = (size_t)(end - job->unread->str);
        g_autoptr(json_t) message = json_loadb(job->unread->str, length, 0, NULL);
        take_message(message, &news);
        g_string_erase(job->unread, 0, (gssize)length + 1);
    }
    if (news.result || news.error)
        job_stop(job);
    return news;
}
