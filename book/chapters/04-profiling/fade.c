// Fades eight pixels with twelve work-items, for `fenceline check --cost` to count the bytes.
#include "example.h"

enum { PIXELS = 8, ITEMS = 12 };

int main(void)
{
    const cl_uchar mask[PIXELS] = {0, 36, 73, 109, 146, 182, 219, 255};
    const float pixels[PIXELS] = {1, 1, 1, 1, 1, 1, 1, 1};
    const struct example cl = example_open();
    cl_kernel fade = EXAMPLE_KERNEL(&cl, "fade", NULL);
    cl_mem buffers[] = {example_buffer(&cl, CL_MEM_READ_ONLY, sizeof mask, mask),
                        example_buffer(&cl, CL_MEM_READ_WRITE, sizeof pixels, pixels)};
    MUST(clSetKernelArg(fade, 0, sizeof(cl_mem), &buffers[0]));
    MUST(clSetKernelArg(fade, 1, sizeof(cl_mem), &buffers[1]));
    MUST(clSetKernelArg(fade, 2, sizeof(cl_uint), &(cl_uint){PIXELS}));
    MUST(clEnqueueNDRangeKernel(cl.queue, fade, 1, NULL, &(size_t){ITEMS}, NULL, 0, NULL, NULL));
    MUST(clFinish(cl.queue));
    MUST(clReleaseMemObject(buffers[0]));
    MUST(clReleaseMemObject(buffers[1]));
    MUST(clReleaseKernel(fade));
    example_close(&cl);
    return 0;
}
