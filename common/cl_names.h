// Symbolic names for OpenCL's numbers.
#ifndef FENCELINE_CL_NAMES_H
#define FENCELINE_CL_NAMES_H

#include <CL/cl.h>

// "CL_INVALID_VALUE" for -30; "an unknown error" for a number that OpenCL does not define.
const char *cl_error_name(cl_int error);

#endif
