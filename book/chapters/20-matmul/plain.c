// One wave of a plain product, in which neighbouring work-items have neighbouring rows.
#include "example_launch.h"

int main(void)
{
    LAUNCH("product", .global = {32, 1}, .local = {32, 1});
    return 0;
}
