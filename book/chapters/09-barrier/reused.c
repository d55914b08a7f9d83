// The array is used twice, with nothing between the first reads and the second writes.
#include "track.h"

int main(int argc, char **argv)
{
    return run_tracks(__FILE__, argc > 1 ? argv[1] : NULL, ACCELERATIONS);
}
