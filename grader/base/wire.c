// JSON lines over a socket; see wire.h.
#include "base/wire.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

bool wire_write(int fd, const void *bytes, size_t count)
{
    for (size_t done = 0; done < count;) {
        const ssize_t sent = send(fd, (const char *)bytes + done, count - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        done += MAX(sent, 0);
    }
    return true;
}

bool wire_read(int fd, void *bytes, size_t count)
{
    for (size_t done = 0; done < count;) {
        const ssize_t got = read(fd, (char *)bytes + done, count - done);
        if (got == 0 || (got < 0 && errno != EINTR))
            return false;
        done += MAX(got, 0);
    }
    return true;
}

bool wire_send(int fd, json_t *message)
{
    static GMutex sending;
    g_autofree char *line = json_dumps(message, JSON_COMPACT);
    json_decref(message);
    if (!line)
        return false;
    const size_t length = strlen(line);
    line[length] = '\n';
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&sending);
    return wire_write(fd, line, length + 1);
}

bool wire_fill(int fd, GString *pending)
{
    char chunk[16384];
    const ssize_t got = read(fd, chunk, sizeof chunk);
    if (got > 0)
        g_string_append_len(pending, chunk, got);
    return got > 0 || (got < 0 && (errno == EINTR || errno == EAGAIN));
}

json_t *wire_take(GString *pending)
{
    const char *end;
    while ((end = memchr(pending->str, '\n', pending->len))) {
        const size_t length = (size_t)(end - pending->str);
        json_t *const message = json_loadb(pending->str, length, 0, NULL);
        g_string_erase(pending, 0, (gssize)length + 1);
        if (json_is_object(message))
            return message;
        json_decref(message);
    }
    return NULL;
}

json_t *wire_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}
