// Writes through a map that was made for reading.
#include "sign.h"

int main(void)
{
    const struct sign sign = sign_open();
    cl_command_queue queue = sign.cl.queue;
    cl_int error;

    // [edit]
    const char hot[] = {'h', 'o', 't'};
    char *const text = clEnqueueMapBuffer(queue, sign.text, CL_TRUE, CL_MAP_READ, 0,
                                          LETTERS, 0, NULL, NULL, &error);
    MUST(error);
    memcpy(text, hot, sizeof hot); // expect: map-read-only
    MUST(clEnqueueUnmapMemObject(queue, sign.text, text, 0, NULL, NULL));
    // [/edit]

    sign_close(&sign);
    return 0;
}
