// Reaches the simulator through the door; see connection.h.
#include "simulate/connection.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/news.h"
#include "base/protocol.h"
#include "simulate/simulate.h"

static struct {
    GMutex turn;
    int socket;
    atomic_bool lost;
} connection = {.socket = -1};

static int connect_to_simulator(void)
{
    const char *const door = g_getenv(DOOR_FD_VARIABLE);
    int ends[2];
    if (!door || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0)
        return -1;
    const bool entered = door_enter(atoi(door), ends[1]);
    close(ends[1]);
    if (entered)
        return ends[0];
    close(ends[0]);
    return -1;
}

static void report_loss(void)
{
    if (connection.socket < 0)
        news_trouble("the program cannot reach the kernel simulator",
                     "let it keep the file descriptor that " DOOR_FD_VARIABLE " names");
    else
        news_trouble("the kernel simulator ended while the program still needed it",
                     "try a smaller problem; it may have run out of memory");
}

GVariant *connection_call(GVariant *request, const struct cargo *out, const char *reply_type,
                          struct cargo *back)
{
    g_autoptr(GVariant) owned = g_variant_ref_sink(request);
    *back = (struct cargo){0};
    HOLD(&connection.turn);
    if (connection.lost)
        return NULL;
    if (connection.socket < 0)
        connection.socket = connect_to_simulator();
    g_autoptr(GVariant) reply = NULL;
    if (connection.socket >= 0 && door_send(connection.socket, owned, out))
        reply = door_receive(connection.socket, back);
    if (reply && g_variant_is_of_type(reply, G_VARIANT_TYPE(reply_type)))
        return g_steal_pointer(&reply);
    connection.lost = true;
    report_loss();
    return NULL;
}

bool connection_lost(void)
{
    return connection.lost;
}
