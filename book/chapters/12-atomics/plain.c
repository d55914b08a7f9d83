// Work-items add to one total with a plain increment.
#include "example_launch.h"

int main(void)
{
    LAUNCH("count_loud", .global = {8}, .local = {8}, .options = "-DLOUD=2");
    return 0;
}
