// Carries the messages of door.h.
#include "simulator/door.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/wire.h"

enum { CARGO_ALIGNMENT = 128 };

struct header {
    uint64_t message_bytes;
    uint64_t cargo_bytes;
};

// One byte with room for one descriptor.
struct knock {
    char byte;
    struct iovec data;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
    struct msghdr message;
};

bool cargo_allocate(struct cargo *cargo, size_t size)
{
    void *bytes = NULL;
    const bool fits = size <= MOST_CARGO_BYTES && !posix_memalign(&bytes, CARGO_ALIGNMENT, size);
    *cargo = (struct cargo){bytes, fits ? size : 0};
    return fits;
}

static void prepare_knock(struct knock *knock)
{
    *knock = (struct knock){.data = {&knock->byte, 1}};
    knock->message = (struct msghdr){.msg_iov = &knock->data,
                                     .msg_iovlen = 1,
                                     .msg_control = knock->control,
                                     .msg_controllen = CMSG_LEN(sizeof(int))};
}

bool door_enter(int door, int socket)
{
    struct knock knock;
    prepare_knock(&knock);
    const struct cmsghdr rights = {
        .cmsg_len = CMSG_LEN(sizeof socket), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(knock.control, &rights, sizeof rights);
    memcpy(knock.control + CMSG_LEN(0), &socket, sizeof socket);
    return TEMP_FAILURE_RETRY(sendmsg(door, &knock.message, MSG_NOSIGNAL)) == 1;
}

int door_admit(int door)
{
    struct knock knock;
    prepare_knock(&knock);
    const ssize_t got = TEMP_FAILURE_RETRY(recvmsg(door, &knock.message, MSG_CMSG_CLOEXEC));
    if (got < 0)
        return DOOR_SHUT;
    const struct cmsghdr *const rights = CMSG_FIRSTHDR(&knock.message);
    int socket = DOOR_NOBODY;
    if (rights && rights->cmsg_type == SCM_RIGHTS && rights->cmsg_len == CMSG_LEN(sizeof socket)) {
        memcpy(&socket, CMSG_DATA(rights), sizeof socket);
        return socket;
    }
    // An empty message reads like the end of the stream.
    struct pollfd state = {.fd = door, .events = POLLRDHUP};
    return got == 0 && poll(&state, 1, 0) > 0 ? DOOR_SHUT : DOOR_NOBODY;
}

bool door_send(int socket, GVariant *message, const struct cargo *cargo)
{
    g_autoptr(GVariant) boxed = g_variant_ref_sink(g_variant_new_variant(message));
    const struct header header = {g_variant_get_size(boxed), cargo ? cargo->size : 0};
    return wire_write(socket, &header, sizeof header) &&
           wire_write(socket, g_variant_get_data(boxed), header.message_bytes) &&
           (!cargo || wire_write(socket, cargo->bytes, cargo->size));
}

GVariant *door_receive(int socket, struct cargo *cargo)
{
    *cargo = (struct cargo){0};
    struct header header;
    if (!wire_read(socket, &header, sizeof header) || header.message_bytes > MOST_MESSAGE_BYTES)
        return NULL;
    void *const data = g_malloc(header.message_bytes);
    g_autoptr(GBytes) bytes = g_bytes_new_take(data, header.message_bytes);
    if (!wire_read(socket, data, header.message_bytes) ||
        !cargo_allocate(cargo, header.cargo_bytes) ||
        !wire_read(socket, cargo->bytes, cargo->size)) {
        free(cargo->bytes);
        *cargo = (struct cargo){0};
        return NULL;
    }
    // GVariant reads untrusted bytes safely: what is malformed becomes zeros and empty arrays.
    g_autoptr(GVariant) boxed =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE_VARIANT, bytes, FALSE));
    return g_variant_get_variant(boxed);
}
