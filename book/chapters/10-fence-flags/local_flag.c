// Values change hands in global memory, across a barrier with only the local flag.
#include "example_launch.h"

int main(void)
{
    LAUNCH("shuffle", .global = {8}, .local = {8});
    return 0;
}
