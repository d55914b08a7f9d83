#include "example_launch.h"

int main(void)
{
    LAUNCH("total", .options = "-cl-std=CL3.0");
}
