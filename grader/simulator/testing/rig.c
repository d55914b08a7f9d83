// A stand-in for the grader; see rig.h.
#include "simulator/testing/rig.h"

#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/protocol.h"

// Ends a test program that would otherwise wait for ever.
enum { MOST_SECONDS = 300 };

struct rig rig_start(void)
{
    alarm(MOST_SECONDS);
    int control[2], door[2];
    GPid simulator;
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, control) < 0 ||
        socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, door) < 0 ||
        !g_spawn_async_with_pipes_and_fds(
            NULL, (const char *[]){"build/lib/fenceline-simulator", NULL}, NULL,
            G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, -1, -1, -1, (int[]){control[1], door[1]},
            (int[]){SIMULATOR_CONTROL_FD, SIMULATOR_DOOR_FD}, 2, &simulator, NULL, NULL, NULL,
            NULL))
        g_error("cannot start the simulator");
    close(control[1]);
    close(door[1]);
    return (struct rig){simulator, {control[0], g_string_new("")}, door[0], json_array()};
}

bool rig_finish(struct rig *rig)
{
    int status;
    close(rig->control.fd);
    return waitpid(rig->simulator, &status, 0) == rig->simulator && status == 0;
}

const json_t *rig_ask(struct rig *rig, json_t *request)
{
    wire_send(rig->control.fd, request);
    do {
        for (json_t *news; (news = wire_take(rig->control.pending));) {
            json_array_append_new(rig->news, news);
            if (g_strcmp0(json_string_value(json_object_get(news, "type")), "answer") == 0)
                return news;
        }
    } while (wire_fill(rig->control.fd, rig->control.pending));
    return NULL;
}

void rig_listen(struct rig *rig, struct channel *channel)
{
    struct pollfd waiting = {.fd = channel->fd, .events = POLLIN};
    while (poll(&waiting, 1, 0) > 0 && wire_fill(channel->fd, channel->pending))
        continue;
    for (json_t *news; (news = wire_take(channel->pending));)
        json_array_append_new(rig->news, news);
}

unsigned rig_heard(const struct rig *rig, const char *key, const char *text)
{
    unsigned count = 0;
    for (size_t i = 0; i < json_array_size(rig->news); i++) {
        const char *const value =
            json_string_value(json_object_get(json_array_get(rig->news, i), key));
        count += value && strstr(value, text);
    }
    return count;
}
