// Each work-item reads its neighbour's cell, and does not wait for it to be written.
#include "track.h"

int main(int argc, char **argv)
{
    return run_tracks(__FILE__, argc > 1 ? argv[1] : NULL, SPEEDS);
}
