// Tests the order in which graders get their turns.
#include "confine/turns.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/suite.h"
#include "run/cleanup.h"

enum { MOST_LOOKS = 10000, LOOK_EVERY_US = 1000, PATIENCE_SECONDS = 30 };

static char *use_new_lock(void)
{
    g_autofree char *folder = scratch_folder(NULL);
    char *const path = g_build_filename(folder, "lock", NULL);
    g_setenv(TIMING_LOCK_VARIABLE, path, TRUE);
    return path;
}

static bool is_free(const char *path, int operation)
{
    const int fd = open(path, O_RDONLY);
    const bool locked = flock(fd, operation | LOCK_NB) == 0;
    close(fd);
    return locked;
}

static void workers_share_and_a_timer_does_not(void)
{
    g_autofree char *path = use_new_lock();
    CU_ASSERT(turn_take(TURN_SHARED, NULL));
    CU_ASSERT(is_free(path, LOCK_SH) && !is_free(path, LOCK_EX));
    CU_ASSERT(turn_take(TURN_ALONE, NULL));
    CU_ASSERT(!is_free(path, LOCK_SH));
    turn_end();
    CU_ASSERT(is_free(path, LOCK_EX));
}

// A child that writes `letter` during its turn.
static void start_grader(enum turn turn, const char *letter, int out)
{
    if (fork() != 0)
        return;
    alarm(PATIENCE_SECONDS);
    _exit(!turn_take(turn, NULL) || write(out, letter, 1) != 1);
}

static void a_newcomer_waits_behind_a_timer(void)
{
    g_autofree char *path = use_new_lock();
    g_autofree char *turnstile = g_strconcat(path, ".turnstile", NULL);
    int order[2];
    CU_ASSERT_FATAL(pipe(order) == 0 && turn_take(TURN_SHARED, NULL));
    start_grader(TURN_ALONE, "T", order[1]);
    for (int look = 0; look < MOST_LOOKS && is_free(turnstile, LOCK_EX); look++)
        g_usleep(LOOK_EVERY_US);
    start_grader(TURN_SHARED, "N", order[1]);
    g_usleep(20UL * LOOK_EVERY_US); // a chance to overtake
    turn_end();
    while (wait(NULL) > 0)
        continue;
    close(order[1]);
    char letters[3] = "";
    CU_ASSERT_EQUAL(read(order[0], letters, 2), 2);
    CU_ASSERT_STRING_EQUAL(letters, "TN");
}

static void a_lock_that_cannot_be_made_is_an_error(void)
{
    g_autoptr(GError) error = NULL;
    g_setenv(TIMING_LOCK_VARIABLE, "/dev/null/lock", TRUE);
    CU_ASSERT(!turn_take(TURN_SHARED, &error) && strstr(error->message, TIMING_LOCK_VARIABLE));
}

TEST_SUITE("turns", TEST(workers_share_and_a_timer_does_not), TEST(a_newcomer_waits_behind_a_timer),
           TEST(a_lock_that_cannot_be_made_is_an_error))
