// Starts a program with its watchers, and listens to them; see session.h.
#include "run/session.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/protocol.h"
#include "core/fields.h"
#include "core/kit.h"
#include "core/list.h"
#include "opencl_setup.h"
#include "run/cleanup.h"

enum { USUAL_WAVE = 32, ANSWER_SECONDS = 20, LONGEST_NEWS = 1 << 25, MOST_READS_AT_ONCE = 1024 };
enum { MOST_LAB_NEWS = 1 << 23 };

// The probe reports crashes. Drivers leak, and NVIDIA's maps memory in ASan's gap.
#define SANITIZER_OPTIONS                                                                          \
    "detect_leaks=0:protect_shadow_gap=0:verify_asan_link_order=0:handle_segv=0:handle_sigbus=0:"  \
    "handle_sigfpe=0:allocator_may_return_null=1:quarantine_size_mb=32:"                           \
    "detect_stack_use_after_return=1:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:"         \
    "symbolize=0"

bool socket_pair(int type, int ends[2], GError **error)
{
    return socketpair(AF_UNIX, type | SOCK_CLOEXEC, 0, ends) == 0 ||
           unable(error, "close some programs", "cannot make a socket: %s", g_strerror(errno));
}

static bool start_simulator(struct session *session, GError **error)
{
    int control[2];
    int door[2];
    if (!socket_pair(SOCK_STREAM, control, error) || !socket_pair(SOCK_SEQPACKET, door, error))
        return false;
    g_autofree char *program = kit_path("build/lib/fenceline-simulator");
    struct cell cell = session->plan.cell;
    cell.role = ROLE_SIMULATOR;
    cell.writable = NULL;
    g_auto(GStrv) environment = g_get_environ();
    cell_clean_environment(&cell, &environment);
    session->simulator = process_start(&(struct command){.argv = (const char *[]){program, NULL},
                                                         .output = session->plan.output,
                                                         .environment = environment,
                                                         .folder = cell.confinement ? "/" : NULL,
                                                         .gifts = {control[1], door[1]},
                                                         .cell = cell},
                                       error);
    close(control[1]);
    close(door[1]);
    session->control.fd = control[0];
    session->door = door[0];
    return session->simulator != NULL;
}

struct session *session_open(const struct session_plan *plan, struct sources *sources,
                             struct result *result, GError **error)
{
    g_autoptr(Session) session = g_new(struct session, 1);
    *session = (struct session){
        .plan = *plan,
        .folder = scratch_folder(error),
        .report = {.fd = -1, .pending = g_string_new("")},
        .control = {.fd = -1, .pending = g_string_new("")},
        .door = -1,
    };
    evidence_init(&session->evidence, sources, result);
    if (!session->folder || !(session->environment = drivers_environment(session->folder, error)))
        return NULL;
    session->plan.cell.role = ROLE_PROGRAM;
    session->plan.cell.writable = session->folder;
    cell_clean_environment(&session->plan.cell, &session->environment);
    if (!drivers_add_layers(&session->environment, plan->scrutiny, session->folder, error) ||
        (plan->scrutiny == SCRUTINY_KERNELS && !start_simulator(session, error)))
        return NULL;
    return g_steal_pointer(&session);
}

static void describe_plan(struct session *session, const struct device *device)
{
    const struct session_plan *const plan = &session->plan;
    char ***const environment = &session->environment;
    environment_set(environment, DEVICE_VARIABLE, "%u", session->simulator ? 0 : device->index);
    environment_set(environment, "ASAN_OPTIONS", SANITIZER_OPTIONS);
    environment_set(environment, "TMPDIR", "%s", session->folder);
    if (plan->lab)
        environment_set(environment, LAB_VARIABLE, "1");
    if (plan->careful_driver) {
        environment_set(environment, "POCL_EXTRA_BUILD_FLAGS", "-cl-opt-disable"); // for PoCL 3
        environment_set(environment, "POCL_WORK_GROUP_METHOD", "cbs");             // for later ones
    }
    if (plan->trace)
        environment_set(environment, TRACE_VARIABLE, "1");
    if (plan->memory_cap)
        environment_set(environment, MEMORY_CAP_VARIABLE, "%zu", plan->memory_cap);
    if (plan->output == OUTPUT_TERMINAL)
        *environment = g_environ_unsetenv(*environment, "LD_PRELOAD"); // the debugger shows crashes
}

bool session_start(struct session *session, const struct command *command,
                   const struct device *device, GError **error)
{
    int report[2];
    if (!socket_pair(SOCK_STREAM, report, error))
        return false;
    session->report.fd = report[0];
    struct command full = *command;
    int gifts = 0;
    while (full.gifts[gifts])
        gifts++;
    describe_plan(session, device);
    environment_set(&session->environment, REPORT_FD_VARIABLE, "%d", FIRST_GIFT_FD + gifts);
    full.gifts[gifts++] = report[1];
    if (session->simulator) {
        environment_set(&session->environment, DOOR_FD_VARIABLE, "%d", FIRST_GIFT_FD + gifts);
        full.gifts[gifts] = session->door;
    }
    full.environment = session->environment;
    full.output = session->plan.output;
    full.cell = session->plan.cell;
    session->program = process_start(&full, error);
    close(report[1]);
    return session->program != NULL;
}

static bool has_input(const struct channel *channel)
{
    char byte;
    return channel->fd >= 0 && recv(channel->fd, &byte, 1, MSG_PEEK | MSG_DONTWAIT) >= 0;
}

// What a lab's program says is kept, so all of it is bounded.
static bool is_flooded(const struct session *session, const struct channel *channel)
{
    return channel->pending->len > LONGEST_NEWS ||
           (session->plan.lab && channel == &session->report && channel->taken > MOST_LAB_NEWS);
}

// A lab's program could plead trouble to escape a fail, so that waits for weigh_trouble.
static void take_news(struct session *session, const json_t *news, bool from_simulator)
{
    if (from_simulator || !session->plan.lab || !field_is(news, "type", "trouble")) {
        evidence_take(&session->evidence, news, from_simulator);
    } else if (!session->trouble) {
        session->trouble = g_strdup(field_text(news, "message"));
    }
}

static void listen_to(struct session *session, struct channel *channel)
{
    for (int reads = 0; reads < MOST_READS_AT_ONCE && has_input(channel); reads++) {
        const size_t before = channel->pending->len;
        const bool open = wire_fill(channel->fd, channel->pending);
        channel->taken += channel->pending->len - before;
        if (!open || is_flooded(session, channel)) {
            close(channel->fd);
            channel->fd = -1;
        }
        // A program's source comes by the other channel, and was sent before anything about it.
        if (channel == &session->control)
            listen_to(session, &session->report);
        for (json_t *news; (news = wire_take(channel->pending)); json_decref(news))
            take_news(session, news, channel == &session->control);
    }
}

// Waits on `process`; WAIT_READY with `*heard` set means news, and otherwise input on `fd`.
static enum wait_end wait_once(struct session *session, struct process *process, int fd,
                               struct limits *limits, bool *heard)
{
    const int fds[] = {fd, session->report.fd, session->control.fd};
    const struct process *const helper = process == session->program ? session->simulator : NULL;
    size_t ready = 0;
    const enum wait_end end = process_wait(process, helper, limits, fds, G_N_ELEMENTS(fds), &ready);
    *heard = end == WAIT_READY && ready > 0;
    if (*heard)
        listen_to(session, ready == 1 ? &session->report : &session->control);
    return end;
}

enum wait_end session_wait(struct session *session, int fd, struct limits *limits)
{
    for (;;) {
        bool heard;
        const enum wait_end end = wait_once(session, session->program, fd, limits, &heard);
        if (!heard)
            return end;
    }
}

static bool await_answer(struct session *session, struct process *process, double seconds)
{
    const unsigned *const count =
        process == session->simulator ? &session->evidence.answers : &session->evidence.sightings;
    const unsigned before = *count;
    struct limits limits = {.seconds = seconds};
    for (bool heard = true; heard && *count == before;)
        wait_once(session, process, -1, &limits, &heard);
    return *count != before;
}

const json_t *session_ask(struct session *session, json_t *request)
{
    if (session->control.fd < 0) {
        json_decref(request);
        return NULL;
    }
    return wire_send(session->control.fd, request) &&
                   await_answer(session, session->simulator, ANSWER_SECONDS)
               ? session->evidence.answer
               : NULL;
}

void session_simulate(struct session *session, const struct simulation *simulation)
{
    // clang-format off
    session_ask(session, json_pack("{ss sI sb sb ss si}",
                                   "ask", "begin",
                                   "seed", (json_int_t)(simulation->seed >> 1),
                                   "count", simulation->count,
                                   "trace", session->plan.trace,
                                   "spoil", simulation->spoil ? simulation->spoil : "",
                                   "wave", (int)(simulation->wave ? simulation->wave : USUAL_WAVE)));
    // clang-format on
}

static bool simulator_is_alive(struct session *session, GError **error)
{
    if (!session->simulator || (session->evidence.simulator && session->control.fd >= 0))
        return true;
    process_finish(session->simulator, (struct limits){.seconds = 1});
    g_autofree char *ending = process_ending(session->simulator);
    const char *const said = g_strstrip(session->simulator->output->str);
    return unable(error, "run `make` again, then `fenceline doctor`; if both are well, report it",
                  "the simulator %s%s%.300s", ending, *said ? ": " : "", said);
}

// Of all such trouble, only the loss of the simulator is not the program's own doing.
static void weigh_trouble(struct session *session)
{
    g_autofree char *trouble = g_steal_pointer(&session->trouble);
    g_autoptr(GError) error = NULL;
    session_ask(session, json_pack("{ss}", "ask", "sync"));
    if (simulator_is_alive(session, &error))
        g_ptr_array_add(
            session->evidence.findings,
            finding_new("tampering", "the program kept a check from running: %.200s", trouble));
    else if (session->simulator->broke == WAIT_READY)
        result_incomplete(session->evidence.result, error);
}

void session_catch_up(struct session *session)
{
    session_ask(session, json_pack("{ss}", "ask", "sync"));
    listen_to(session, &session->report);
    if (session->trouble)
        weigh_trouble(session);
}

bool session_has_layers(const struct session *session)
{
    return (session->plan.scrutiny == SCRUTINY_NONE || session->evidence.strict) &&
           (!session->simulator || session->evidence.simulate);
}

bool session_is_watched(struct session *session, GError **error)
{
    session_catch_up(session);
    if (!session_has_layers(session))
        return unable(error,
                      "the program must call OpenCL through a shared libOpenCL.so.1 that supports "
                      "layers (ocl-icd 2.2.14 or later, or the Khronos loader), with no RPATH to "
                      "another; FENCELINE_LOADER names the one to use",
                      "the checking layers did not load, so nothing was checked");
    return simulator_is_alive(session, error);
}

static struct finding *hang_finding(struct session *session, double seconds)
{
    session_ask(session, json_pack("{ss}", "ask", "stop"));
    EACH (const struct finding, finding, session->evidence.findings)
        if (strcmp(finding->code, "hang") == 0)
            return NULL;
    if (session->evidence.overruns > 0 && session->evidence.overrun)
        return g_steal_pointer(&session->evidence.overrun);
    return finding_new("hang", "the program was still running after %g seconds", seconds);
}

static struct finding *limit_finding(struct session *session, enum wait_end end,
                                     const struct limits *limits)
{
    session->program->output_bytes = 0; // or the wait for its answer would end at once
    if (session->program->pid && kill(session->program->pid, WHEREABOUTS_SIGNAL) == 0)
        await_answer(session, session->program, 1);
    struct finding *finding;
    if (end == WAIT_TIME)
        finding = hang_finding(session, limits->seconds);
    else if (end == WAIT_MEMORY)
        finding = finding_new("memory-limit", "the program used more than %zu MiB of memory",
                              limits->memory_bytes >> 20);
    else if (end == WAIT_PROCESSES)
        finding = finding_new("process-limit", "the program had more than %d processes",
                              MOST_CELL_PROCESSES);
    else if (end == WAIT_DISK)
        finding = finding_new("disk-limit", "the program wrote more than %d MiB of files",
                              MOST_CELL_DISK >> 20);
    else
        finding =
            finding_new("output-limit", "the program printed more than %d MiB", MOST_OUTPUT >> 20);
    if (finding)
        finding_mark(finding, g_steal_pointer(&session->evidence.whereabouts));
    return finding;
}

static struct finding *ending_finding(struct session *session)
{
    g_autofree char *ending = process_ending(session->program);
    struct finding *const finding = finding_new("program-failed", "the program %s%s", ending,
                                                session->plan.lab ? " before it had finished" : "");
    finding_mark(finding, g_steal_pointer(&session->evidence.whereabouts));
    const char *const said = g_strchomp(session->program->output->str);
    const char *const last = strrchr(said, '\n');
    if (*said)
        finding_note(finding, "its last words were: %.200s", last ? last + 1 : said);
    return finding;
}

void session_explain(struct session *session, enum wait_end end, const struct limits *limits)
{
    struct evidence *const evidence = &session->evidence;
    struct finding *finding = end == WAIT_ENDED ? NULL : limit_finding(session, end, limits);
    process_kill(session->program);
    session_ask(session, json_pack("{ss}", "ask", "stop"));
    session_catch_up(session);
    g_autoptr(GError) error = NULL;
    if (end == WAIT_ENDED && !evidence_has_error(evidence) && !simulator_is_alive(session, &error))
        result_incomplete(evidence->result, error);
    else if (!evidence_blame_call(evidence) && !finding && !evidence_has_error(evidence))
        finding = ending_finding(session);
    if (finding)
        g_ptr_array_add(evidence->findings, finding);
}

void session_close(struct session *session)
{
    if (!session)
        return;
    process_free(session->program);
    process_free(session->simulator);
    const int fds[] = {session->report.fd, session->control.fd, session->door};
    for (size_t i = 0; i < G_N_ELEMENTS(fds); i++)
        if (fds[i] >= 0)
            close(fds[i]);
    g_string_free(session->report.pending, TRUE);
    g_string_free(session->control.pending, TRUE);
    evidence_clear(&session->evidence);
    scratch_remove(session->folder);
    g_free(session->folder);
    g_free(session->trouble);
    g_strfreev(session->environment);
    g_free(session);
}
