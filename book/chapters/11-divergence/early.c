// The spare work-items return before the barrier.
#include "example_launch.h"

int main(void)
{
    LAUNCH("speeds", .global = {8}, .local = {8}, .options = "-DCOUNT=6");
    return 0;
}
