// Two buffers and two queues, but nothing stops the writes from running ahead.
#include "meter.h"

int main(void)
{
    const struct meter m = meter_open();
    // [loop]
    for (int k = 0; k < CHUNKS; k++) {
        cl_mem buffer = m.buffers[k % 2];
        cl_event sent;
        MUST(clEnqueueWriteBuffer(m.bus, buffer, CL_FALSE, // expect: command-race
                                  0, BYTES, readings[k], 0, NULL, &sent));
        MUST(clFlush(m.bus));
        MUST(clSetKernelArg(m.add, 0, sizeof buffer, &buffer));
        MUST(clEnqueueNDRangeKernel(m.compute, m.add, 1, NULL, &items, NULL, 1,
                                    &sent, NULL));
        MUST(clReleaseEvent(sent));
    }
    // [/loop]
    meter_close(&m);
    return 0;
}
