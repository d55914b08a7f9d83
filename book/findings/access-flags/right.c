#include "example_launch.h"

int main(void)
{
    // [show]
    LAUNCH("copy", .out_flags = CL_MEM_WRITE_ONLY);
    // [/show]
}
