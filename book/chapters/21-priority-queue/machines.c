// Deals eight jobs to three machines, by the kernel that the argument names, or else by each.
#include "example_launch.h"

int main(int argc, char **argv)
{
    static const char *const kernels[] = {"everybody", "locked", "owner"};
    if (argc > 1)
        LAUNCH(argv[1], .global = {8}, .local = {8});
    else
        for (size_t i = 0; i < sizeof kernels / sizeof *kernels; i++)
            LAUNCH(kernels[i], .global = {8}, .local = {8});
    return 0;
}
