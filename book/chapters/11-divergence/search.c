// A work-item can raise the flag while others still read it for the turn before.
#include "example_launch.h"

int main(void)
{
    LAUNCH("search", .global = {8}, .local = {8}, .options = "-DCOUNT=30 -DWANTED=13");
    return 0;
}
