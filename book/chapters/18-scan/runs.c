// Each work-item reads a run of local memory.
#include "example_launch.h"

int main(void)
{
    LAUNCH("highest_of_runs", .global = {32}, .local = {32});
    return 0;
}
