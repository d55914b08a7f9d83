// A buffer that is longer than the USE_HOST_PTR memory behind it.
#include "scene.h"

static void short_backing(void)
{
    char bytes[4] = "";
    DONE(WRAP(bytes, 8)); // expect: host-memory
}

SCENES(short_backing)
