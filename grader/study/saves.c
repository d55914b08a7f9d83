// Notices saves; see saves.h.
#include "study/saves.h"

#include <sys/inotify.h>
#include <unistd.h>

#include "grade/grade.h"
#include "labs/catalog.h"

enum {
    SETTLE_US = 10000, // lets an editor finish saving both files
    LOOK_EVERY_US = 500000,
};

void saves_open(struct saves *saves)
{
    *saves = (struct saves){.fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC), .watch = -1};
}

void saves_close(struct saves *saves)
{
    if (saves->fd >= 0)
        close(saves->fd);
    json_decref(saves->hashes);
}

// The folder is watched afresh each time, as git may have replaced it.
static bool look(struct saves *saves)
{
    g_autofree char *work = catalog_work_folder(saves->lab->folder, NULL);
    const int watch = inotify_add_watch(saves->fd, work, IN_CLOSE_WRITE | IN_MOVED_TO);
    if (saves->watch >= 0 && saves->watch != watch)
        inotify_rm_watch(saves->fd, saves->watch);
    saves->watch = watch;
    g_autoptr(json_t) before = saves->hashes;
    saves->hashes = grade_file_hashes((const char *const *)saves->lab->files, work);
    saves->look_at = g_get_monotonic_time() + LOOK_EVERY_US;
    return !json_equal(before, saves->hashes);
}

void saves_follow(struct saves *saves, const struct definition *lab)
{
    saves->lab = lab;
    look(saves);
}

void saves_stir(struct saves *saves)
{
    char events[4096];
    if (read(saves->fd, events, sizeof events) > 0)
        saves->look_at = MIN(saves->look_at, g_get_monotonic_time() + SETTLE_US);
}

int saves_patience(const struct saves *saves)
{
    const gint64 left = saves->look_at - g_get_monotonic_time();
    return left > 0 ? (int)(left / G_TIME_SPAN_MILLISECOND) + 1 : 0;
}

bool saves_changed(struct saves *saves)
{
    return saves_patience(saves) == 0 && look(saves);
}
