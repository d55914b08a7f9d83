// Work-item 0 clears the total, and a barrier is expected to hold back the other group.
#include "example_launch.h"

int main(void)
{
    LAUNCH("count_loud", .global = {8}, .local = {4}, .options = "-DLOUD=2");
    return 0;
}
