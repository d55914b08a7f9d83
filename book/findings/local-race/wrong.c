#include "example_launch.h"

int main(void)
{
    LAUNCH("reverse");
}
