// A failed write that nothing looks at is told of, even though the program ends well.
#include "scenes.h"

int main(void)
{
    const struct scene scenes[] = {{"lose_a_packet", NULL, 4, 4, sizeof(cl_int), 3, 0}};
    return PLAY(scenes);
}
