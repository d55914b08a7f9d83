// A barrier stands between the writes and the reads.
#include "track.h"

int main(int argc, char **argv)
{
    return run_tracks(__FILE__, argc > 1 ? argv[1] : NULL, SPEEDS);
}
