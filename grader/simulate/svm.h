// Knows the SVM allocations, so that a pointer argument can be sent with the whole of its own.
#ifndef FENCELINE_SVM_H
#define FENCELINE_SVM_H

#include <CL/cl.h>
#include <stdbool.h>

struct allocation {
    unsigned char *start;
    size_t size;
    cl_svm_mem_flags flags;
};

// Finds the allocation that `pointer` lies in, or just beyond the end of.
bool svm_find(const void *pointer, struct allocation *allocation);

bool svm_exists(void);

#endif
