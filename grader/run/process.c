// Starts children and waits for them under limits; see process.h.
#include "run/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/list.h"
#include "run/cleanup.h"
#include "run/usage.h"

enum {
    LOOK_EVERY_US = 100000, // how often the limits are checked
    WALL_CLOCK_FACTOR = 6,  // how far a busy machine can stretch a deadline
    SPARE_FD = 100,         // above every descriptor that a child is given
};

static GPtrArray *live; // of struct process: those that have not been freed

static void on_child_ended(int number)
{
    (void)number; // it only has to interrupt ppoll
}

// SIGCHLD stays blocked except inside ppoll, so that no ending is missed.
static void prepare(void)
{
    if (live)
        return;
    live = g_ptr_array_new();
    sigset_t ended;
    sigemptyset(&ended);
    sigaddset(&ended, SIGCHLD);
    sigprocmask(SIG_BLOCK, &ended, NULL);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = on_child_ended}, NULL);
}

static void arrange_descriptors(const struct command *command, int output)
{
    if (command->output == OUTPUT_KEEP || (command->output != OUTPUT_TERMINAL && isatty(0)))
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    if (command->output == OUTPUT_KEEP)
        dup2(output, STDERR_FILENO);
    if (command->output == OUTPUT_KEEP || command->output == OUTPUT_TO_STDERR)
        dup2(STDERR_FILENO, STDOUT_FILENO);
    int moved[MOST_GIFTS];
    int count = 0;
    for (; count < MOST_GIFTS && command->gifts[count]; count++)
        moved[count] = fcntl(command->gifts[count], F_DUPFD_CLOEXEC, SPARE_FD);
    for (int i = 0; i < count; i++)
        dup2(moved[i], FIRST_GIFT_FD + i);
}

// In the child. If the program cannot be started, errno goes down `failure`.
static _Noreturn void become(const struct command *command, int output, int failure)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    if (command->output != OUTPUT_TERMINAL) {
        setpgid(0, 0);
        signal(SIGTTOU, SIG_IGN);
    }
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    failure = fcntl(failure, F_DUPFD_CLOEXEC, SPARE_FD);
    arrange_descriptors(command, output);
    int gifts = 0;
    while (gifts < MOST_GIFTS && command->gifts[gifts])
        gifts++;
    if ((!command->folder || chdir(command->folder) == 0) &&
        (!command->cell.confinement || !cell_enter(&command->cell, FIRST_GIFT_FD + gifts)))
        execvpe(command->argv[0], (char *const *)command->argv,
                command->environment ? command->environment : environ);
    const int cause = errno;
    _exit(write(failure, &cause, sizeof cause) < 0 ? 126 : 127);
}

// Makes the kernel kill a group when we end, even by SIGKILL. We hold both ends of a pipe, and the
// closing of either signals the owner of the other.
static void tether(struct process *process)
{
    if (pipe2(process->tether, O_CLOEXEC) != 0)
        return;
    for (int end = 0; end < 2; end++) {
        fcntl(process->tether[end], F_SETOWN, -process->pid);
        fcntl(process->tether[end], F_SETSIG, SIGKILL);
        fcntl(process->tether[end], F_SETFL, O_ASYNC);
    }
}

struct process *process_start(const struct command *command, GError **error)
{
    int output[2];
    int failure[2];
    prepare();
    fflush(NULL);
    if (pipe2(output, O_CLOEXEC) != 0 || pipe2(failure, O_CLOEXEC) != 0) {
        unable(error, "close some programs", "cannot make a pipe: %s", g_strerror(errno));
        return NULL;
    }
    const pid_t pid = fork();
    int cause = pid < 0 ? errno : 0;
    if (pid == 0)
        become(command, output[1], failure[1]);
    if (pid > 0)
        cleanup_adopt(pid);
    close(output[1]);
    close(failure[1]);
    while (read(failure[0], &cause, sizeof cause) < 0 && errno == EINTR)
        continue;
    close(failure[0]);
    fcntl(output[0], F_SETFL, O_NONBLOCK);

    struct process *const process = g_new(struct process, 1);
    *process = (struct process){.pid = MAX(pid, 0),
                                .output_fd = output[0],
                                .output = g_string_new(""),
                                .cell = command->cell,
                                .tether = {-1, -1}};
    if (cause == 0 && command->cell.confinement)
        tether(process);
    g_ptr_array_add(live, process);
    if (cause == 0)
        return process;
    process_free(process);
    unable(error, "install it, or run `make` again; `fenceline doctor` shows what is missing",
           "cannot run %s: %s", command->argv[0], g_strerror(cause));
    return NULL;
}

static void take_output(struct process *process)
{
    char chunk[16384];
    while (process->output_fd >= 0 && process->output_bytes <= MOST_OUTPUT) {
        const ssize_t got = read(process->output_fd, chunk, sizeof chunk);
        if (got < 0)
            return;
        if (got == 0) {
            close(process->output_fd);
            process->output_fd = -1;
        }
        process->output_bytes += (size_t)got;
        g_string_append_len(process->output, chunk,
                            MIN(got, KEPT_OUTPUT - (ssize_t)process->output->len));
    }
}

void process_pause(const struct process *process, bool paused)
{
    if (process->pid)
        kill(-process->pid, paused ? SIGSTOP : SIGCONT);
}

void process_kill(struct process *process)
{
    if (process->pid)
        process->status = cleanup_end(process->pid);
    process->pid = 0;
    take_output(process);
}

// Looks without reaping: the group's id must stay ours until the group has been killed.
bool process_has_ended(const struct process *process)
{
    siginfo_t about = {0};
    return !process->pid ||
           (waitid(P_PID, (id_t)process->pid, &about, WEXITED | WNOHANG | WNOWAIT) == 0 &&
            about.si_pid);
}

// A driver that starts its linker seems, for a moment, to hold its memory twice.
static bool is_too_large(bool *seemed_large, const struct usage *usage, unsigned leaders,
                         size_t most)
{
    const bool before = *seemed_large;
    *seemed_large = most && usage->resident_bytes > most;
    return *seemed_large && (before || usage->processes <= leaders);
}

static enum wait_end broken_bound(struct process *process)
{
    const struct cell *const cell = &process->cell;
    struct usage usage = {0};
    usage_add(&usage, process->pid);
    if (usage.processes > MOST_CELL_PROCESSES)
        return WAIT_PROCESSES;
    // A shared cache is not this process's alone, so only its writes to it count.
    const char *const cache =
        cell->confinement->level == CONFINE_ALWAYS ? cell->confinement->cache : NULL;
    if (usage.written_bytes > MOST_CELL_DISK ||
        usage_of_folder(cell->writable, MOST_CELL_DISK) +
                usage_of_folder(cell->role == ROLE_PROGRAM ? cache : NULL, MOST_CELL_DISK) >
            MOST_CELL_DISK)
        return WAIT_DISK;
    return is_too_large(&process->seemed_large, &usage, 1, cell->memory_bytes) ? WAIT_MEMORY
                                                                               : WAIT_READY;
}

// Looks at the confined processes, since they run whether or not they are waited for.
static void patrol(void)
{
    static gint64 looked_at;
    if (g_get_monotonic_time() - looked_at < LOOK_EVERY_US)
        return;
    EACH (struct process, process, live)
        if (process->pid && process->cell.confinement &&
            (process->broke = broken_bound(process)) != WAIT_READY)
            process_kill(process);
    looked_at = g_get_monotonic_time();
}

// Gives WAIT_READY while the process is within its limits.
static enum wait_end charge(const struct process *process, const struct process *helper,
                            struct limits *limits)
{
    if (process->output_bytes + (helper ? helper->output_bytes : 0) > MOST_OUTPUT)
        return WAIT_OUTPUT;
    if (helper && helper->broke != WAIT_READY)
        return helper->broke;
    const gint64 now = g_get_monotonic_time();
    if (!limits->looked_at) {
        limits->looked_at = now;
        if (limits->seconds > 0)
            limits->give_up_at =
                now + (gint64)(limits->seconds * WALL_CLOCK_FACTOR * G_USEC_PER_SEC);
    }
    if (now - limits->looked_at < LOOK_EVERY_US)
        return WAIT_READY;
    struct usage usage = {0};
    usage_add(&usage, process->pid);
    if (helper && helper->pid)
        usage_add(&usage, helper->pid);
    const double passed = (double)(now - limits->looked_at) / G_USEC_PER_SEC;
    const double worked = usage.processor_seconds - limits->processor_seconds;
    limits->seconds -= worked > 0 ? MIN(worked, passed) : passed;
    limits->processor_seconds = usage.processor_seconds;
    limits->looked_at = now;
    if (is_too_large(&limits->seemed_large, &usage, helper ? 2 : 1, limits->memory_bytes))
        return WAIT_MEMORY;
    return limits->give_up_at && (limits->seconds <= 0 || now > limits->give_up_at) ? WAIT_TIME
                                                                                    : WAIT_READY;
}

// Sleeps until something happens. Gives the index of a readable descriptor, or `count`.
static size_t poll_once(const int *fds, size_t count, long microseconds)
{
    g_autofree struct pollfd *watched = g_new(struct pollfd, count + live->len);
    size_t total = 0;
    for (; total < count; total++)
        watched[total] = (struct pollfd){.fd = fds[total], .events = POLLIN};
    EACH (const struct process, process, live)
        if (process->output_bytes <= MOST_OUTPUT)
            watched[total++] = (struct pollfd){.fd = process->output_fd, .events = POLLIN};
    sigset_t none;
    sigemptyset(&none);
    if (ppoll(watched, total, &(struct timespec){.tv_nsec = microseconds * 1000}, &none) <= 0)
        return count;
    for (size_t i = 0; i < count; i++)
        if (watched[i].revents)
            return i;
    EACH (struct process, process, live)
        take_output(process);
    return count;
}

enum wait_end process_wait(struct process *process, const struct process *helper,
                           struct limits *limits, const int *fds, size_t count, size_t *ready)
{
    for (;;) {
        if (!limits->spin || limits->processor_seconds > 0) // not during a short timed run
            patrol();
        const bool ended = process_has_ended(process);
        if (ended)
            process_kill(process);
        const enum wait_end broken = ended ? process->broke : charge(process, helper, limits);
        if (broken != WAIT_READY)
            return broken;
        *ready = poll_once(fds, count, ended || limits->spin ? 0 : LOOK_EVERY_US);
        if (*ready < count)
            return WAIT_READY;
        if (ended)
            return WAIT_ENDED;
    }
}

enum wait_end process_finish(struct process *process, struct limits limits)
{
    size_t ready;
    const enum wait_end end = process_wait(process, NULL, &limits, NULL, 0, &ready);
    process_kill(process);
    return end;
}

void process_idle(void)
{
    poll_once(NULL, 0, LOOK_EVERY_US);
}

bool process_succeeded(const struct process *process)
{
    return !process->pid && process->status == 0;
}

char *process_ending(const struct process *process)
{
    if (!WIFSIGNALED(process->status))
        return g_strdup_printf("exited with status %d", WEXITSTATUS(process->status));
    const int number = WTERMSIG(process->status);
    const char *const name = sigabbrev_np(number);
    return g_strdup_printf("was killed by SIG%s (%s)", name ? name : "RT", g_strsignal(number));
}

void process_free(struct process *process)
{
    if (!process)
        return;
    process_kill(process);
    g_ptr_array_remove_fast(live, process);
    const int fds[] = {process->output_fd, process->tether[0], process->tether[1]};
    for (size_t i = 0; i < G_N_ELEMENTS(fds); i++)
        if (fds[i] >= 0)
            close(fds[i]);
    g_string_free(process->output, TRUE);
    g_free(process);
}
