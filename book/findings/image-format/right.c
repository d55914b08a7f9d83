#include "example_launch.h"

int main(void)
{
    LAUNCH("copy", .global = {8, 8}, .local = {8, 8}, .channels = CL_UNORM_INT8);
}
