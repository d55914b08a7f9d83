// Keeps every third number, whose places are known without a scan.
#include "example_launch.h"

int main(void)
{
    LAUNCH("every_third", .global = {32}, .local = {32});
    return 0;
}
