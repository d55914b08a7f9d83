// A readers' and writer's lock between processes; see turns.h. flock alone would let newcomers
// overtake a waiting timer for ever, so all pass a turnstile, a second file, and wait inside it.
#include "confine/turns.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

static int held = -1;

// Negative, with an error, on failure.
static int lock_file(const char *path, int operation, GError **error)
{
    const int fd = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (fd >= 0 && TEMP_FAILURE_RETRY(flock(fd, operation)) == 0)
        return fd;
    unable(error, "set " TIMING_LOCK_VARIABLE " to a file in a local folder that you can write",
           "cannot lock %s: %s", path, g_strerror(errno));
    if (fd >= 0)
        close(fd);
    return -1;
}

bool turn_take(enum turn turn, GError **error)
{
    const char *const path = g_getenv(TIMING_LOCK_VARIABLE);
    if (!path || !*path)
        return true;
    turn_end();
    g_autofree char *turnstile_path = g_strconcat(path, ".turnstile", NULL);
    const int turnstile = lock_file(turnstile_path, LOCK_EX, error);
    if (turnstile < 0)
        return false;
    held = lock_file(path, turn == TURN_ALONE ? LOCK_EX : LOCK_SH, error);
    close(turnstile);
    return held >= 0;
}

void turn_end(void)
{
    if (held >= 0)
        close(held);
    held = -1;
}
