// Lists where the words of a sentence start, through an atomic counter, and prints them in that order.
#include <stdio.h>
#include <string.h>

#include "example.h"

enum { LENGTH = 48 };

int main(void)
{
    static const char text[LENGTH] = "the cat that my old dog saw ate a big red fish";
    cl_uint starts[LENGTH], words = 0;
    const struct example cl = example_open();
    cl_kernel kernel = EXAMPLE_KERNEL(&cl, "find_words", NULL);
    cl_mem buffers[] = {example_buffer(&cl, CL_MEM_READ_ONLY, sizeof text, text),
                        example_buffer(&cl, CL_MEM_WRITE_ONLY, sizeof starts, NULL),
                        example_buffer(&cl, CL_MEM_READ_WRITE, sizeof words, &words)};
    for (cl_uint i = 0; i < 3; i++)
        MUST(clSetKernelArg(kernel, i, sizeof(cl_mem), &buffers[i]));
    const size_t global = LENGTH, local = LENGTH;
    MUST(clEnqueueNDRangeKernel(cl.queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL));
    MUST(
        clEnqueueReadBuffer(cl.queue, buffers[2], CL_TRUE, 0, sizeof words, &words, 0, NULL, NULL));
    MUST(clEnqueueReadBuffer(cl.queue, buffers[1], CL_TRUE, 0, words * sizeof *starts, starts, 0,
                             NULL, NULL));

    printf("%u words:", words);
    for (cl_uint i = 0; i < words; i++)
        printf(" %.*s", (int)strcspn(text + starts[i], " "), text + starts[i]);
    puts("");
    for (int i = 0; i < 3; i++)
        MUST(clReleaseMemObject(buffers[i]));
    MUST(clReleaseKernel(kernel));
    example_close(&cl);
    return 0;
}
