// Reads vectors through a pointer that is not aligned for them.
#include "example_launch.h"

int main(void)
{
    LAUNCH("shifted", .global = {8}, .local = {8});
    return 0;
}
