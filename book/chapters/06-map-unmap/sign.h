// A sign of eight letters in a buffer, and a kernel that puts it in capitals.
#include <stdio.h>
#include <string.h>

#include "example.h"

enum { LETTERS = 8 };

struct sign {
    struct example cl;
    cl_kernel shout;
    cl_mem text;
};

static inline struct sign sign_open(void)
{
    struct sign sign = {.cl = example_open()};
    sign.shout = example_kernel(&sign.cl,
                                "kernel void shout(global char *text) {\n"
                                "    const size_t i = get_global_id(0);\n"
                                "    if (text[i] >= 'a' && text[i] <= 'z')\n"
                                "        text[i] += 'A' - 'a';\n"
                                "}\n",
                                "shout", NULL);
    sign.text = example_buffer(&sign.cl, CL_MEM_READ_WRITE, LETTERS, "old news");
    MUST(clSetKernelArg(sign.shout, 0, sizeof sign.text, &sign.text));
    return sign;
}

// Prints the sign first.
static inline void sign_close(const struct sign *sign)
{
    char shown[LETTERS];
    MUST(clEnqueueReadBuffer(sign->cl.queue, sign->text, CL_TRUE, 0, LETTERS, shown,
                             0, NULL, NULL));
    printf("The sign says: %.*s\n", LETTERS, shown);
    MUST(clReleaseMemObject(sign->text));
    MUST(clReleaseKernel(sign->shout));
    example_close(&sign->cl);
}
