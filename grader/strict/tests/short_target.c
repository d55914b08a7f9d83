// A host array that is too short is blamed on the call, not on the driver's thread that fills it.
#include "scene.h"

static void read_past_the_end(void)
{
    char bytes[4];
    cl_mem buffer = BUFFER(8);
    GET(buffer, 0, 8, bytes); // expect: host-memory
    DONE(buffer);
}

SCENES(read_past_the_end)
