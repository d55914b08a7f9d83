// Tries to make a barrier across work-groups. Run it only under the checks: on a device it may hang.
#include "example_launch.h"

int main(void)
{
    LAUNCH("roll_call");
    return 0;
}
