// Gives a lab program its orders; see runner.h.
#include "grade/runner.h"

#include <math.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "cl_names.h"
#include "run/usage.h"

struct runner *runner_new(struct session *session, struct limits limits)
{
    struct runner *const runner = g_new(struct runner, 1);
    *runner = (struct runner){.session = session, .limits = limits, .orders = -1};
    return runner;
}

void runner_free(struct runner *runner)
{
    session_close(runner->session);
    if (runner->orders >= 0)
        close(runner->orders);
    g_free(runner);
}

static void send_order(const struct runner *runner, enum order order)
{
    // A program that leaves its orders unread must not block us.
    send(runner->orders, &(unsigned char){order}, 1, MSG_DONTWAIT | MSG_NOSIGNAL);
}

bool runner_start(struct runner *runner, const char *const *argv, const char *folder,
                  const struct judge *judge, const struct device *device, GError **error)
{
    int ends[2];
    if (!socket_pair(SOCK_SEQPACKET, ends, error))
        return false;
    runner->orders = ends[0];
    const struct command command = {
        .argv = argv, .folder = folder, .gifts = {ends[1], judge->given.fd, judge->taken.fd}};
    runner->alive = session_start(runner->session, &command, device, error);
    close(ends[1]);
    send_order(runner, ORDER_OPEN);
    send_order(runner, ORDER_SETUP);
    return runner->alive;
}

static enum step refuse_reply(struct runner *runner)
{
    runner->alive = false;
    process_kill(runner->session->program);
    g_ptr_array_add(runner->session->evidence.findings,
                    finding_new("tampering", "the program answered the grader out of turn"));
    return STEP_DIED;
}

static enum step await_reply(struct runner *runner, enum order order)
{
    struct limits left = runner->limits;
    left.spin &= order == ORDER_RUN;
    enum wait_end end = session_wait(runner->session, runner->orders, &left);
    if (end == WAIT_READY) {
        if (recv(runner->orders, &runner->reply, sizeof runner->reply, 0) == sizeof runner->reply)
            return runner->reply.order != (int32_t)order ? refuse_reply(runner)
                   : runner->reply.error == CL_SUCCESS   ? STEP_DONE
                                                         : STEP_REFUSED;
        end = session_wait(runner->session, -1, &left);
    }
    runner->alive = false;
    session_explain(runner->session, end, &runner->limits);
    return STEP_DIED;
}

bool runner_await_setup(struct runner *runner, enum step *step, GError **error)
{
    *step = await_reply(runner, ORDER_OPEN);
    if (*step == STEP_REFUSED)
        return unable(error, "`fenceline doctor` shows which devices work",
                      "the device could not be opened: %s", cl_error_name(runner->reply.error));
    if (*step == STEP_DIED)
        return true;
    if (!session_is_watched(runner->session, error))
        return false;
    *step = await_reply(runner, ORDER_SETUP);
    session_catch_up(runner->session);
    return true;
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

enum step runner_order(struct runner *runner, enum order order)
{
    if (recv(runner->orders, &(char){0}, 1, MSG_PEEK | MSG_DONTWAIT) > 0)
        return refuse_reply(runner);
    const double start = now();
    send_order(runner, order);
    const enum step step = await_reply(runner, order);
    runner->seconds = now() - start;
    return step;
}

// A program that keeps every core busy makes its own threads wait, and that is no excuse.
static enum step order_run(struct runner *runner)
{
    if (!runner->weigh_delay)
        return runner_order(runner, ORDER_RUN);
    const pid_t program = runner->session->program->pid;
    const struct service before = usage_service(program);
    const enum step step = runner_order(runner, ORDER_RUN);
    const struct service after = usage_service(program);
    const double least = (after.running - before.running) / g_get_num_processors();
    runner->delay = fmax(0, fmin(after.waiting - before.waiting, runner->seconds - least));
    return step;
}

enum step runner_solve(struct runner *runner)
{
    const unsigned accounts = runner->session->evidence.accounts;
    enum step step = runner_order(runner, ORDER_LOAD);
    runner->loading = runner->seconds;
    if (step == STEP_DONE)
        step = order_run(runner);
    if (step == STEP_DIED)
        return step;
    const struct runner ran = *runner;
    const enum step collected = runner_order(runner, ORDER_COLLECT);
    runner->collecting = runner->seconds;
    runner->seconds = ran.seconds;
    if (step == STEP_REFUSED)
        runner->reply = ran.reply;
    session_catch_up(runner->session);
    runner->accounts = runner->session->evidence.accounts - accounts;
    return MAX(step, collected);
}

void runner_blame(struct runner *runner)
{
    struct evidence *const evidence = &runner->session->evidence;
    if (evidence_blame_call(evidence) || evidence_has_error(evidence))
        return;
    const struct reply *const reply = &runner->reply;
    const char *const function = reply->order == ORDER_SETUP ? "setup"
                                 : reply->order == ORDER_RUN ? "run"
                                                             : "the lab's own code";
    struct finding *const finding = finding_new("api-error", "%s returned %s (%d)", function,
                                                cl_error_name(reply->error), reply->error);
    const GPtrArray *const files = evidence->sources->files;
    if (reply->line > 0 && files->len > 0)
        finding_mark(finding,
                     source_mark(files->pdata[0], (unsigned)reply->line, "this CHECK failed"));
    g_ptr_array_add(evidence->findings, finding);
}
