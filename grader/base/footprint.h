// How a layer learns from the simulate layer what a kernel does with a memory argument, so that two
// launches which only read a non-const parameter do not count as a conflict:
//
//     cl_uint use = FOOTPRINT_READS | FOOTPRINT_WRITES;
//     below.clGetKernelArgInfo(kernel, index, KERNEL_ARG_FOOTPRINT, sizeof use, &use, NULL);
//
// The answer comes from the kernel's code, not from a run: a clear bit means "never", a set bit
// "perhaps". The query fails, leaving `use` alone, where the simulate layer is absent or cannot
// inspect the kernel.
#ifndef FENCELINE_FOOTPRINT_H
#define FENCELINE_FOOTPRINT_H

// A cl_kernel_arg_info outside the ranges that Khronos assigns. Its value is a cl_uint.
#define KERNEL_ARG_FOOTPRINT 0x7fce0001

enum { FOOTPRINT_READS = 1, FOOTPRINT_WRITES = 2 };

#endif
