// Builds a kernel that has a misspelt name in it, and asks the driver what went wrong.
#include <stdio.h>

#include "example.h"

int main(void)
{
    const struct example cl = example_open();
    const char *text = "kernel void k(global int *v) { *v *= w; }"; // expect: kernel-compile-error
    cl_int status;
    cl_program code = clCreateProgramWithSource(cl.context, 1, &text, NULL, &status);
    MUST(status);
    // [log]
    if (clBuildProgram(code, 1, &cl.device, "", NULL, NULL) == CL_BUILD_PROGRAM_FAILURE) {
        const cl_program_build_info what = CL_PROGRAM_BUILD_LOG;
        size_t needed;
        MUST(clGetProgramBuildInfo(code, cl.device, what, 0, NULL, &needed));
        char log[needed];
        MUST(clGetProgramBuildInfo(code, cl.device, what, needed, log, NULL));
        printf("The build failed:\n%s", log);
    }
    // [/log]
    MUST(clReleaseProgram(code));
    example_close(&cl);
    return 0;
}
