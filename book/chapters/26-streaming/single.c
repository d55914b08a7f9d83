// One buffer and one queue: right, and nothing overlaps.
#include "meter.h"

int main(void)
{
    const struct meter m = meter_open();
    // [loop]
    MUST(clSetKernelArg(m.add, 0, sizeof m.buffers[0], &m.buffers[0]));
    for (int k = 0; k < CHUNKS; k++) {
        MUST(clEnqueueWriteBuffer(m.compute, m.buffers[0], CL_FALSE, 0, BYTES,
                                  readings[k], 0, NULL, NULL));
        MUST(clEnqueueNDRangeKernel(m.compute, m.add, 1, NULL, &items, NULL, 0, NULL,
                                    NULL));
    }
    // [/loop]
    meter_close(&m);
    return 0;
}
