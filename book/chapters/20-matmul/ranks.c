// Counts, for each score, the scores that beat it.
#include "example_launch.h"

int main(void)
{
    LAUNCH("rank", .global = {16}, .local = {8});
    return 0;
}
