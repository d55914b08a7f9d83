// Two buffers and two queues, with an edge each way.
#include "meter.h"

int main(void)
{
    const struct meter m = meter_open();
    // [loop]
    cl_event sent[CHUNKS], added[CHUNKS];
    for (int k = 0; k < CHUNKS; k++) {
        cl_mem buffer = m.buffers[k % 2];
        const cl_event *const vacated = k >= 2 ? &added[k - 2] : NULL;
        MUST(clEnqueueWriteBuffer(m.bus, buffer, CL_FALSE, 0, BYTES, readings[k],
                                  vacated ? 1 : 0, vacated, &sent[k]));
        MUST(clSetKernelArg(m.add, 0, sizeof buffer, &buffer));
        MUST(clEnqueueNDRangeKernel(m.compute, m.add, 1, NULL, &items, NULL, 1,
                                    &sent[k], &added[k]));
        MUST(clFlush(m.bus));
        MUST(clFlush(m.compute));
    }
    // [/loop]
    for (int k = 0; k < CHUNKS; k++) {
        MUST(clReleaseEvent(sent[k]));
        MUST(clReleaseEvent(added[k]));
    }
    meter_close(&m);
    return 0;
}
