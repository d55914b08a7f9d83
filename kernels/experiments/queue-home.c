// What a work-group's priority queue costs, by where it lives and who changes it.
#include <stdio.h>
#include <stdlib.h>

#include "experiment.h"

enum { GROUP = 128, MACHINES = 31, LONGEST_JOB = 1000 };

static cl_mem make_jobs(const struct example *cl, size_t jobs)
{
    cl_uint *const lengths = malloc(jobs * sizeof *lengths);
    MUST(lengths ? CL_SUCCESS : CL_OUT_OF_HOST_MEMORY);
    cl_uint state = 1;
    for (size_t i = 0; lengths && i < jobs; i++) {
        state = state * 1664525U + 1013904223U; // a linear congruential generator
        lengths[i] = 1 + (state >> 16) % LONGEST_JOB;
    }
    cl_mem buffer = example_buffer(cl, CL_MEM_READ_ONLY, jobs * sizeof *lengths, lengths);
    free(lengths);
    return buffer;
}

int main(void)
{
    const struct example cl = experiment_open((struct experiment){
        .title = "Dealing jobs from a heap in each work-group",
        .y = "Time",
        .unit = "s",
    });
    const size_t jobs = experiment_size(GROUP, 1 << 16, 1 << 20);
    experiment_note("%zu jobs, groups of %d, heaps of %d", jobs, GROUP, MACHINES);
    cl_mem lengths = make_jobs(&cl, jobs);
    cl_mem loads =
        example_buffer(&cl, CL_MEM_READ_WRITE, jobs / GROUP * MACHINES * sizeof(cl_uint), NULL);

    for (int owned = 0; owned < 2; owned++)
        for (int in_local = 0; in_local < 2; in_local++) {
            char options[80];
            snprintf(options, sizeof options, "-DGROUP=%d -DMACHINES=%d -DOWNED=%d -DIN_LOCAL=%d",
                     GROUP, MACHINES, owned, in_local);
            cl_kernel deal = EXAMPLE_KERNEL(&cl, "deal", options);
            MUST(clSetKernelArg(deal, 0, sizeof lengths, &lengths));
            MUST(clSetKernelArg(deal, 1, sizeof loads, &loads));
            measure_kernel((struct point){.category = owned ? "one owner" : "taking turns",
                                          .series = in_local ? "local heap" : "global heap"},
                           (struct launch){deal, {jobs}, {GROUP}});
            MUST(clReleaseKernel(deal));
        }

    MUST(clReleaseMemObject(lengths));
    MUST(clReleaseMemObject(loads));
    experiment_close();
    return 0;
}
