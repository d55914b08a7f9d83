// libfenceline-probe.so, preloaded into the program under test. It turns a crash or a sanitizer's
// report into a finding with a stack, and says where the program is when the grader asks or when
// it calls exit. Its handlers are not async-signal-safe, and need not be: the program is about to
// end, and an alarm ends it if they get stuck.
#include <dlfcn.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/news.h"
#include "base/protocol.h"
#include "strict/hooks.h"

enum { PATIENCE_SECONDS = 5, NULL_PAGE = 4096, HANDLER_STACK = 1 << 18 };

// The sanitizers' interfaces, null in a program built without them.
#define WEAK __attribute__((weak))
WEAK const char *__asan_get_report_description(void);
WEAK void *__asan_get_report_address(void);
WEAK int __asan_get_report_access_type(void);
WEAK size_t __asan_get_report_access_size(void);
WEAK const char *__asan_locate_address(void *address, char *name, size_t name_size, void **start,
                                       size_t *size);
WEAK size_t __asan_get_alloc_stack(void *address, void **frames, size_t most, int *thread);
WEAK size_t __asan_get_free_stack(void *address, void **frames, size_t most, int *thread);
WEAK void __asan_set_error_report_callback(void (*callback)(const char *text));
WEAK void __sanitizer_set_report_fd(void *fd);
WEAK void __ubsan_get_current_report_data(const char **kind, const char **message,
                                          const char **file, unsigned *line, unsigned *column,
                                          char **address);
void __asan_on_error(void);
void __ubsan_on_report(void);

static json_t *mark_here(const char *label)
{
    struct stack here;
    stack_capture(&here);
    return news_host_mark(&here, "%s", label);
}

static void send_fatal(json_t *finding)
{
    json_object_set_new(finding, "fatal", json_true());
    news_send(finding);
    fflush(stdout);
}

static void mark_history(json_t *finding, void *address,
                         size_t (*recall)(void *, void **, size_t, int *), const char *label)
{
    struct stack stack;
    int thread;
    stack.depth = (int)recall(address, stack.frames, STACK_DEPTH, &thread);
    if (stack.depth > 0)
        news_mark(finding, news_host_mark(&stack, "%s", label));
}

static void note_region(json_t *finding, char *address)
{
    char name[128] = "";
    void *start = NULL;
    size_t size = 0;
    __asan_locate_address(address, name, sizeof name, &start, &size);
    if (size > 0)
        news_note(finding, "the address is at byte %td of %s%s, which is %zu bytes long",
                  address - (char *)start, *name ? "the variable " : "a block from malloc", name,
                  size);
}

// The strict layer knows better than a driver's thread does why that thread still uses a variable.
static bool is_blamed_on_a_transfer(const char *kind, void *address)
{
    const struct hooks *const hooks = dlsym(RTLD_DEFAULT, HOOKS_SYMBOL);
    return gettid() != getpid() && g_str_has_prefix(kind, "stack use after") && hooks &&
           hooks->touch && !hooks->touch((uintptr_t)address, 1, HOST_FREE);
}

static void after_asan_report(const char *text)
{
    (void)text;
    g_autofree char *kind = g_strdelimit(g_strdup(__asan_get_report_description()), "-", ' ');
    void *const address = __asan_get_report_address();
    if (is_blamed_on_a_transfer(kind, address))
        _exit(EXIT_FAILURE);
    const size_t size = __asan_get_report_access_size();
    g_autofree char *label =
        size == 0 ? g_strdup("it happens here")
                  : g_strdup_printf("%s %zu bytes here",
                                    __asan_get_report_access_type() ? "writes" : "reads", size);
    json_t *const finding =
        news_finding("host-memory", "the host misuses its own memory: %s", kind);
    news_mark(finding, mark_here(label));
    if (address) {
        mark_history(finding, address, __asan_get_free_stack, "freed here");
        mark_history(finding, address, __asan_get_alloc_stack, "allocated here");
        note_region(finding, address);
    }
    if (gettid() != getpid())
        news_note(
            finding,
            "it was on another thread: perhaps the driver's, in a non-blocking read or write");
    send_fatal(finding);
    _exit(EXIT_FAILURE);
}

// Until it has written its own report, which goes nowhere, AddressSanitizer holds a lock that
// locating any address outside the heap would wait for.
void __asan_on_error(void)
{
    alarm(PATIENCE_SECONDS);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it takes a descriptor as a pointer
    __sanitizer_set_report_fd((void *)(intptr_t)memfd_create("report", MFD_CLOEXEC));
    __asan_set_error_report_callback(after_asan_report);
}

void __ubsan_on_report(void)
{
    const char *kind;
    const char *message;
    const char *file;
    unsigned line;
    unsigned column;
    char *address;
    __ubsan_get_current_report_data(&kind, &message, &file, &line, &column, &address);
    json_t *const finding =
        news_finding("undefined-behaviour", "%c%s", g_ascii_tolower(message[0]), message + 1);
    news_mark(finding, mark_here("C gives this no meaning"));
    send_fatal(finding);
    _exit(EXIT_FAILURE);
}

static void on_crash(int number, siginfo_t *about, void *context)
{
    (void)context;
    alarm(PATIENCE_SECONDS);
    json_t *const finding = news_finding("crash", "the program crashed with SIG%s (%s)",
                                         sigabbrev_np(number), strsignal(number));
    news_mark(finding, mark_here("it crashed here, or in a call made here"));
    if (number == SIGSEGV && (uintptr_t)about->si_addr < NULL_PAGE)
        news_note(finding, "it followed a null pointer");
    else if (gettid() != getpid())
        news_note(finding,
                  "the crash was on another thread: in a kernel, a callback or the driver");
    send_fatal(finding);
    raise(number); // the handler has been reset
}

static void send_whereabouts(const char *label)
{
    news_send(json_pack("{ss so}", "type", "whereabouts", "mark", mark_here(label)));
}

static void on_question(int number)
{
    (void)number;
    send_whereabouts("the host was here");
}

static void on_exit_call(int status, void *context)
{
    (void)status;
    (void)context;
    send_whereabouts("it exits here");
}

// The LLVM in a driver takes over the crash signals. It passes the others on, but not SIGABRT.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's names are reserved
int sigaction(int number, const struct sigaction *action, struct sigaction *old)
{
    int (*real)(int, const struct sigaction *, struct sigaction *);
    *(void **)&real = dlsym(RTLD_NEXT, "sigaction");
    const bool usurps = number == SIGABRT && action && (action->sa_flags & SA_RESETHAND) &&
                        action->sa_sigaction != on_crash;
    return real(number, usurps ? NULL : action, old);
}

__attribute__((constructor)) static void arm(void)
{
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP};
    static char handler_stack[HANDLER_STACK]; // the program's own may be what ran out
    unsetenv("LD_PRELOAD");                   // not into the compilers that a driver runs
    setvbuf(stdout, NULL, _IOLBF, 0);         // so that nothing printed is lost in a crash
    struct stack unused;
    stack_capture(&unused); // the first one loads the unwinder, which a handler could not
    sigaltstack(&(stack_t){.ss_sp = handler_stack, .ss_size = sizeof handler_stack}, NULL);
    const struct sigaction crash = {.sa_sigaction = on_crash,
                                    .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    for (size_t i = 0; i < G_N_ELEMENTS(crashes); i++)
        sigaction(crashes[i], &crash, NULL);
    sigaction(WHEREABOUTS_SIGNAL,
              &(struct sigaction){.sa_handler = on_question, .sa_flags = SA_RESTART}, NULL);
    on_exit(on_exit_call, NULL);
}
