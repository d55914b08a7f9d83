// Neither volatile nor mem_fence makes a work-item wait for its neighbour.
#include "track.h"

int main(int argc, char **argv)
{
    return run_tracks(__FILE__, argc > 1 ? argv[1] : NULL, SPEEDS);
}
