// A grade that runs in a process of its own, so that it can be dropped at any moment.
#ifndef FENCELINE_JOB_H
#define FENCELINE_JOB_H

#include <sys/types.h>

#include "core/result.h"

// All zero when nothing is running.
struct job {
    pid_t pid;
    int fd; // readable when there is something for job_read
    GString *unread;
};

// What a job has to tell; the caller owns the parts. A result or an error ends the job.
struct job_news {
    struct finding *first_error;
    struct result *result;
    GError *error;
};

// `folder` is the lab's definition. `device` may be null.
bool job_start(struct job *job, const char *folder, const char *device, guint64 seed,
               GError **error);

struct job_news job_read(struct job *job);

// Returns once the grade's processes and scratch files have gone. Does nothing if none is running.
void job_stop(struct job *job);

#endif
