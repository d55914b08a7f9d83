// What a process and the group that it leads are using, from procfs.
#ifndef FENCELINE_USAGE_H
#define FENCELINE_USAGE_H

#include <stddef.h>
#include <sys/types.h>

struct usage {
    double processor_seconds;
    size_t resident_bytes; // with files that have no name, such as those of memfd_create
    size_t written_bytes;  // to disks, less what was deleted in time
    unsigned processes;
};

// Adds to `usage`. A process that has gone adds nothing.
void usage_add(struct usage *usage, pid_t leader);

// Two clocks of one process, to the microsecond. Each is 0 where the kernel does not keep it.
struct service {
    double running; // its threads have had a processor for so many seconds, in all
    double waiting; // they, or we, have been ready to run and have had none
};

struct service usage_service(pid_t process);

// The space that a folder takes, counted no further than just past `most`. `folder` may be null.
size_t usage_of_folder(const char *folder, size_t most);

#endif
