// A source that is a variable of a function that has returned. The driver may copy it before the
// return or after, and the finding is the same.
#include "scene.h"

static void upload(cl_mem buffer)
{
    const char bytes[8] = "";
    SEND(queue, buffer, 8, bytes, NO_EVENTS); // expect: freed-in-use
}

static void return_too_soon(void)
{
    cl_mem buffer = BUFFER(8);
    upload(buffer);
    DONE(buffer);
}

SCENES(return_too_soon)
