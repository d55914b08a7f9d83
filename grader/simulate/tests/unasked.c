// A kernel that needs OpenCL C 2.0 and does not ask for it, which PoCL allows, is still inspected.
#include "example_launch.h"

int main(void)
{
    LAUNCH("early_return");
}
