// A course for tests; see classroom.h.
#include "tests/classroom.h"

void classroom_open(const char *more)
{
    CU_ASSERT_EQUAL(shell("find . -mindepth 1 -delete; mkdir own solutions && cp -r "
                          "\"$KIT/labs/01-first-kernel\" own &&"
                          "cp -r \"$KIT/solutions/01-first-kernel\" solutions && sed -i "
                          "'/^.time/,$d' own/*/lab.ini &&"
                          "\"$F\" extract --answers right 01 && cp -r right half &&"
                          "sed -i 's|i < n)|i < n / 64 * 64)|' half/*/kernel.cl")
                        ->status,
                    0);
    g_autofree char *course =
        g_strconcat("[course]\nseed = " SECRET "\nlate_per_day = 10\n"
                    "[lab 1]\noutput = 35\nrules = 40\nseconds = 2\n"
                    "[assignment One]\nlabs = 01\npoints = 10\ndue = 2027-01-10 12:00 Z\n",
                    more, NULL);
    scratch_write("course.ini", course);
}
