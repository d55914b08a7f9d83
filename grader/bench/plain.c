// The plain loop, which the grader's times are divided by; see bench.h. Making the problem is not
// timed, and the output is not looked at.
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "bench/bench.h"
#include "core/kit.h"
#include "grade/oracle.h"
#include "opencl_setup.h"
#include "run/cleanup.h"
#include "run/session.h"

static struct cost compile(const struct draft *draft)
{
    g_autofree char *headers = kit_path("common");
    g_autofree char *library = kit_path("build/lib/libcommon.a");
    g_autofree char *loader = kit_path("build/lib/loader/libOpenCL.so.1");
    g_autofree char *app = g_build_filename(draft->lab->folder, "app.c", NULL);
    // clang-format off
    const char *const argv[] = {"gcc", "-O2", "-DCL_TARGET_OPENCL_VERSION=300", "-o", "plain",
                                "-I", headers, "-I", draft->lab->folder,
                                "host.c", access(app, F_OK) == 0 ? app : "-lm",
                                library, loader, "-lm", NULL};
    // clang-format on
    return cost_of(&(struct command){.argv = argv, .folder = draft->folder}, STATUS_PASS);
}

static char **environment_for(const struct draft *draft, const char *choice, const char *folder)
{
    g_autoptr(GError) error = NULL;
    const struct device *const device = devices_choose(choice, &error);
    insist(error);
    char **environment = drivers_environment(folder, &error);
    g_autofree char *kernel = draft_text(draft, "kernel.cl");
    if (environment && !device->pipes && strstr(kernel, "_pipe("))
        drivers_add_layers(&environment, SCRUTINY_NONE, folder, &error);
    insist(error);
    environment_set(&environment, DEVICE_VARIABLE, "%u", device->index);
    return environment;
}

static struct judge *pose_example(const struct definition *lab)
{
    g_autoptr(GError) error = NULL;
    struct oracle oracle;
    oracle_load(lab, &oracle, &error);
    insist(error);
    struct judge *const judge = judge_new(&error);
    insist(error);
    judge->handoff->own_context = lab->own_context;
    problem_pose(judge, &oracle, definition_case(lab, NULL, NULL), 0, 0, &error);
    insist(error);
    return judge;
}

static void expect_every_reply(int orders, const struct draft *draft)
{
    g_autoptr(GError) error = NULL;
    struct reply reply = {0};
    while (recv(orders, &reply, sizeof reply, MSG_DONTWAIT) > 0)
        continue;
    if (reply.order != ORDER_TEARDOWN || reply.error != 0)
        unable(&error, NULL, "%s failed in the plain loop, with error %d", draft->lab->name,
               reply.error);
    insist(error);
}

struct cost plain_loop(const struct draft *draft, const char *device)
{
    g_autoptr(GError) error = NULL;
    int ends[2];
    g_autofree char *folder = scratch_folder(&error);
    insist(error);
    socket_pair(SOCK_SEQPACKET, ends, &error);
    insist(error);
    g_auto(GStrv) environment = environment_for(draft, device, folder);
    struct judge *const judge = pose_example(draft->lab);
    const struct cost compiling = compile(draft);
    const struct command command = {
        .argv = (const char *[]){"./plain", "kernel.cl", ONCE_ARGUMENT, NULL},
        .environment = environment,
        .folder = draft->folder,
        .gifts = {ends[1], judge->given.fd, judge->taken.fd}};
    const struct cost running = cost_of(&command, STATUS_PASS);
    expect_every_reply(ends[0], draft);
    close(ends[0]);
    close(ends[1]);
    judge_free(judge);
    scratch_remove(folder);
    return (struct cost){.seconds = compiling.seconds + running.seconds,
                         .processor_seconds =
                             compiling.processor_seconds + running.processor_seconds};
}
