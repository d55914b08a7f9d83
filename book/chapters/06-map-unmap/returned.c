// Gives the buffer back before the kernel needs it.
#include "sign.h"

int main(void)
{
    const struct sign sign = sign_open();
    cl_command_queue queue = sign.cl.queue;
    const size_t items = LETTERS;
    cl_int error;

    // [edit]
    const char hot[] = {'h', 'o', 't'};
    char *const text = clEnqueueMapBuffer(queue, sign.text, CL_TRUE, CL_MAP_WRITE, 0,
                                          LETTERS, 0, NULL, NULL, &error);
    MUST(error);
    memcpy(text, hot, sizeof hot);
    MUST(clEnqueueUnmapMemObject(queue, sign.text, text, 0, NULL, NULL));
    MUST(clEnqueueNDRangeKernel(queue, sign.shout, 1, NULL, &items, NULL, 0, NULL,
                                NULL));
    // [/edit]

    sign_close(&sign);
    return 0;
}
