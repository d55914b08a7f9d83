// Options that several subcommands share; see command.h.
#include <errno.h>
#include <stdio.h>

#include "commands/command.h"
#include "course/course.h"

enum { FRESH_SEEDS = 1000000 }; // few enough digits to type

bool seed_from_option(const char *text, guint64 *seed, GError **error)
{
    *seed = (guint64)g_random_int_range(0, FRESH_SEEDS);
    return !text || g_ascii_string_to_unsigned(text, 10, 0, G_MAXINT64, seed, NULL) ||
           refuse(error, "give a whole number, such as --seed 7", "'%s' is not a seed", text);
}

bool output_from_option(const char *path, GError **error)
{
    return !path || freopen(path, "w", stdout) ||
           refuse(error, "name a file in a folder that you can write", "cannot write %s: %s", path,
                  g_strerror(errno));
}

struct course *course_from_options(const char *path, const char *assignment, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        refuse(error, "start one with `fenceline new " COURSE_FILE "`, or name yours with --course",
               "there is no course file %s", path);
        return NULL;
    }
    g_autoptr(Course) course = course_read(path, error);
    return course && course_narrow(course, assignment, error) ? g_steal_pointer(&course) : NULL;
}
