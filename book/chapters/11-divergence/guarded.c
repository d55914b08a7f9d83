// The spare work-items do no work, but go to the barrier with the rest.
#include "example_launch.h"

int main(void)
{
    LAUNCH("speeds", .global = {8}, .local = {8}, .options = "-DCOUNT=6");
    return 0;
}
