// The flag is right, but the values pass from one work-group to another.
#include "example_launch.h"

int main(void)
{
    LAUNCH("shuffle", .global = {8}, .local = {4});
    return 0;
}
