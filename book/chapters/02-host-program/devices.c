// Lists the platforms that the loader knows, and counts the devices of each.
#include <stdio.h>
#include <stdlib.h>

#include "example.h"

int main(void)
{
    // [list]
    cl_uint total;
    MUST(clGetPlatformIDs(0, NULL, &total)); // how many?
    cl_platform_id *const all = calloc(total, sizeof(cl_platform_id));
    if (!all)
        return EXIT_FAILURE;
    MUST(clGetPlatformIDs(total, all, NULL)); // and which?

    for (cl_uint i = 0; i < total; i++) {
        char title[256];
        MUST(clGetPlatformInfo(all[i], CL_PLATFORM_NAME, sizeof title, title, NULL));
        cl_uint found = 0;
        cl_int status = clGetDeviceIDs(all[i], CL_DEVICE_TYPE_ALL, 0, NULL, &found);
        printf("%s: %u device(s)\n", title, status == CL_SUCCESS ? found : 0);
    }
    free((void *)all);
    // [/list]
    return EXIT_SUCCESS;
}
