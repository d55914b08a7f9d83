// Clips ten samples with a kernel that trusts its id. The argument is the number of work-items.
#include <stdlib.h>

#include "samples.h"

enum { ROUNDED_UP = 12, DECIMAL = 10 };

int main(int argc, char **argv)
{
    const size_t work_items = argc > 1 ? strtoul(argv[1], NULL, DECIMAL) : ROUNDED_UP;
    const struct example example = example_open();
    cl_kernel kernel = EXAMPLE_KERNEL(&example, "clip", NULL);
    clip_samples(&example, kernel, work_items);
    MUST(clReleaseKernel(kernel));
    example_close(&example);
    return 0;
}
