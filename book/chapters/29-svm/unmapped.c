// Treats a coarse-grained SVM block as if it came from malloc.
#include "example.h"

int main(void)
{
    const struct example cl = example_open();
    // [store]
    cl_int *const miles = clSVMAlloc(cl.context, 0, sizeof *miles, 0);
    if (!miles)
        return 1;
    *miles = 12; // expect: svm-unmapped
    // [/store]
    clSVMFree(cl.context, miles);
    example_close(&cl);
    return 0;
}
