// What a process and its descendants are using, from procfs.
#ifndef FENCELINE_USAGE_H
#define FENCELINE_USAGE_H

#include <stddef.h>
#include <sys/types.h>

struct usage {
    double processor_seconds;
    size_t resident_bytes;
};

// Adds to `usage`. A process that has gone adds nothing.
void usage_add(struct usage *usage, pid_t pid);

#endif
