// Whether global memory is cached: the same number of loads, from a larger and larger table.
#include "experiment.h"

enum { GROUP = 256, TURNS = 8, VECTOR = 4, SMALLEST = 1 << 10 };

int main(void)
{
    const struct example cl = experiment_open((struct experiment){
        .title = "The same loads, by the size of the table",
        .x = "Size of the table",
        .x_unit = "B",
        .y = "Bytes loaded",
        .unit = "B/s",
    });
    const size_t loads = experiment_size(1 << 11, 1 << 24, 1 << 26);
    cl_ulong cache;
    MUST(clGetDeviceInfo(cl.device, CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, sizeof cache, &cache, NULL));
    experiment_note("%zu loads of 16 bytes; the driver reports a cache of %zu KiB", loads,
                    (size_t)(cache >> 10));
    cl_kernel kernel = EXAMPLE_KERNEL(&cl, "reread", "-DTURNS=8");
    cl_mem table = experiment_floats(VECTOR * loads);
    cl_mem out = experiment_floats(loads / TURNS);
    MUST(clSetKernelArg(kernel, 0, sizeof table, &table));
    MUST(clSetKernelArg(kernel, 1, sizeof out, &out));

    for (size_t vectors = SMALLEST; vectors <= loads; vectors *= 4) {
        const cl_uint mask = (cl_uint)vectors - 1;
        MUST(clSetKernelArg(kernel, 2, sizeof mask, &mask));
        measure_kernel((struct point){.x = (double)(vectors * sizeof(cl_float4)),
                                      .work = (double)(loads * sizeof(cl_float4))},
                       (struct launch){kernel, {loads / TURNS}, {GROUP}});
    }

    MUST(clReleaseMemObject(table));
    MUST(clReleaseMemObject(out));
    MUST(clReleaseKernel(kernel));
    experiment_close();
    return 0;
}
