// Every work-item reads the flag between two barriers, so all see the same.
#include "example_launch.h"

int main(void)
{
    LAUNCH("search", .global = {8}, .local = {8}, .options = "-DCOUNT=30 -DWANTED=13");
    return 0;
}
