// Each work-group counts in local memory, and makes one global atomic.
#include "example_launch.h"

int main(void)
{
    LAUNCH("count_loud", .global = {256}, .local = {64}, .options = "-DLOUD=2");
    return 0;
}
