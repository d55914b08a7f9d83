#include "example_launch.h"

int main(void)
{
    LAUNCH("twice", .global = {320});
}
