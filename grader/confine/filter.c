// A seccomp filter; see filter.h.
#include "confine/filter.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

// The filter is compiled once, with this in place of the id of the process that will load it.
enum { SELF = 0x7e1f5e1f };

// An argument of type int is compared without the upper half of its register, as the kernel does.
#define BITS(index, mask, value)                                                                   \
    {                                                                                              \
        index, SCMP_CMP_MASKED_EQ, (guint32)(mask), (guint32)(value)                               \
    }
#define IS(index, value) BITS(index, ~0U, value)

#define HARMLESS                                                                                   \
    "read write readv writev pread64 pwrite64 preadv pwritev lseek close close_range dup dup2 "    \
    "dup3 pipe pipe2 creat stat fstat lstat newfstatat statx statfs fstatfs access faccessat "     \
    "faccessat2 readlink readlinkat getdents getdents64 getcwd chdir fchdir rename renameat "      \
    "renameat2 unlink unlinkat rmdir link linkat symlink symlinkat ftruncate fsync fdatasync "     \
    "fadvise64 flock sendfile copy_file_range memfd_create mmap munmap mremap mprotect madvise "   \
    "brk msync mincore mlock munlock mbind get_mempolicy set_mempolicy membarrier futex "          \
    "set_robust_list set_tid_address rseq arch_prctl fork vfork execve exit exit_group wait4 "     \
    "waitid rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait " \
    "sigaltstack restart_syscall pause alarm setitimer getitimer nanosleep clock_nanosleep "       \
    "clock_gettime clock_getres gettimeofday time times poll ppoll select pselect6 epoll_create "  \
    "epoll_create1 epoll_ctl epoll_wait epoll_pwait eventfd eventfd2 timerfd_create "              \
    "timerfd_settime timerfd_gettime sendto recvfrom sendmsg recvmsg shutdown getsockopt "         \
    "setsockopt getsockname getpid getppid gettid getpgrp getuid geteuid getgid getegid "          \
    "getresuid getresgid getgroups getrlimit setrlimit getrusage getpriority getcpu getrandom "    \
    "uname sysinfo capget sched_yield sched_getaffinity sched_getparam sched_getscheduler "        \
    "sched_get_priority_min sched_get_priority_max"

// Landlock does not cover these, and their callers cannot take a refusal: they succeed, and do
// nothing. The last three could slow another process down.
#define IGNORED                                                                                    \
    "chmod fchmod fchmodat umask utime utimes utimensat sched_setaffinity sched_setscheduler "     \
    "setpriority"

enum {
    NEW_WORLDS = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER |
                 CLONE_NEWPID | CLONE_NEWNET | CLONE_PARENT,
    SOCKET_TYPE = 0xf,
    IOCTL_FAMILY = 0xff00,
    LAST_PLAIN_FCNTL = 7, // duplicating, flags and record locks; F_SETOWN, which signals, is next
};

// Calls that are allowed when an argument is so. A second test, if any, must hold too.
static const struct condition {
    const char *calls;
    struct scmp_arg_cmp tests[2];
} conditions[] = {
    {"clone", {BITS(0, NEW_WORLDS, 0)}},
    {"kill tgkill rt_sigqueueinfo rt_tgsigqueueinfo prlimit64", {IS(0, SELF)}},
    {"kill prlimit64", {IS(0, 0)}},
    // A datagram socket could send to any name.
    {"socketpair", {IS(0, AF_UNIX), BITS(1, SOCKET_TYPE, SOCK_STREAM)}},
    {"socketpair", {IS(0, AF_UNIX), BITS(1, SOCKET_TYPE, SOCK_SEQPACKET)}},
    // Early Landlock lets a file be truncated by opening it to read.
    {"open", {BITS(1, O_TRUNC, 0)}},
    {"open", {BITS(1, O_ACCMODE, O_WRONLY)}},
    {"open", {BITS(1, O_ACCMODE, O_RDWR)}},
    {"openat", {BITS(2, O_TRUNC, 0)}},
    {"openat", {BITS(2, O_ACCMODE, O_WRONLY)}},
    {"openat", {BITS(2, O_ACCMODE, O_RDWR)}},
    // The grader must be able to measure and remove a folder.
    {"mkdir", {BITS(1, S_IRWXU, S_IRWXU)}},
    {"mkdirat", {BITS(2, S_IRWXU, S_IRWXU)}},
    {"fcntl", {BITS(1, ~LAST_PLAIN_FCNTL, 0)}},
    {"fcntl", {IS(1, F_DUPFD_CLOEXEC)}},
    {"fcntl", {IS(1, F_ADD_SEALS)}},
    {"fcntl", {IS(1, F_GET_SEALS)}},
    {"prctl", {IS(0, PR_SET_NAME)}},
    {"prctl", {IS(0, PR_GET_NAME)}},
    {"ioctl", {IS(1, TCGETS)}},
    {"ioctl", {IS(1, TIOCGWINSZ)}},
    {"ioctl", {IS(1, FIONREAD)}},
    {"ioctl", {IS(1, FIONBIO)}},
};

// The families of ioctls that GPUs use: NVIDIA's two, then DRM, AMD's KFD and WSL's.
static const unsigned gpu_families[] = {0, 'F', 'd', 'K', 'G'};

static struct sock_filter instructions[BPF_MAXINSNS];
static unsigned short instruction_count;

static bool add(scmp_filter_ctx filter, uint32_t action, const struct condition *condition)
{
    const unsigned tests = (condition->tests[0].op != 0) + (condition->tests[1].op != 0);
    g_auto(GStrv) calls = g_strsplit(condition->calls, " ", -1);
    for (char **call = calls; *call; call++) {
        const int number = seccomp_syscall_resolve_name(*call); // negative if this CPU lacks it
        if (number >= 0 &&
            seccomp_rule_add_array(filter, action, number, tests, condition->tests) != 0)
            return false;
    }
    return true;
}

// NVIDIA's driver listens on a Unix socket as it starts. Without connect and accept, such a socket
// carries nothing.
static bool add_idle_sockets(scmp_filter_ctx filter)
{
    static const struct condition idle[] = {
        {"socket", {IS(0, AF_UNIX), BITS(1, SOCKET_TYPE, SOCK_STREAM)}},
        {"socket", {IS(0, AF_UNIX), BITS(1, SOCKET_TYPE, SOCK_SEQPACKET)}},
        {.calls = "bind listen"},
    };
    bool added = true;
    for (size_t i = 0; i < G_N_ELEMENTS(idle); i++)
        added &= add(filter, SCMP_ACT_ALLOW, &idle[i]);
    return added;
}

static bool add_rules(scmp_filter_ctx filter)
{
    bool added = add(filter, SCMP_ACT_ALLOW, &(struct condition){.calls = HARMLESS}) &&
                 add(filter, SCMP_ACT_ERRNO(0), &(struct condition){.calls = IGNORED}) &&
                 add(filter, SCMP_ACT_ERRNO(EOPNOTSUPP), &(struct condition){.calls = "fallocate"});
    for (size_t i = 0; i < G_N_ELEMENTS(conditions); i++)
        added &= add(filter, SCMP_ACT_ALLOW, &conditions[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(gpu_families); i++)
        added &= add(filter, SCMP_ACT_ALLOW,
                     &(struct condition){"ioctl", {BITS(1, IOCTL_FAMILY, gpu_families[i] << 8)}});
    return added && (access("/dev/nvidiactl", F_OK) != 0 || add_idle_sockets(filter));
}

bool filter_prepare(GError **error)
{
    if (instruction_count)
        return true;
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
    const int compiled = memfd_create("filter", MFD_CLOEXEC);
    if (filter && add_rules(filter) && seccomp_export_bpf(filter, compiled) == 0) {
        const ssize_t bytes = pread(compiled, instructions, sizeof instructions, 0);
        instruction_count = (unsigned short)((size_t)MAX(bytes, 0) / sizeof *instructions);
    }
    close(compiled);
    seccomp_release(filter);
    return instruction_count > 0 ||
           unable(error, "use a kernel with seccomp filters, and libseccomp 2.5 or later",
                  "libseccomp could not make a filter");
}

bool filter_enter(void)
{
    for (unsigned i = 0; i < instruction_count; i++)
        if (instructions[i].k == SELF)
            instructions[i].k = (guint32)getpid();
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER,
                 &(struct sock_fprog){instruction_count, instructions}) == 0;
}
