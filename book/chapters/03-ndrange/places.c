// Numbers the pixels of a small picture, with a kernel that tests each id against its own side.
#include "picture.h"

int main(void)
{
    const struct example cl = example_open();
    number_pixels(&cl, EXAMPLE_KERNEL(&cl, "places", NULL));
    example_close(&cl);
    return 0;
}
