// One student's marks in the form that a course platform reads. The student is a class of one.
#ifndef FENCELINE_PLATFORMS_H
#define FENCELINE_PLATFORMS_H

#include <stdio.h>

#include "course/class.h"

// One lab of the assignment.
struct graded_lab {
    const char *name, *title;
    double points, most_points;
    bool passed;
    char *feedback;
    struct timing timing; // of a pass
};

struct graded_upload {
    GPtrArray *labs; // of struct graded_lab; empty if it could not be graded
    char *remarks;   // for the student; if it could not be graded, why
    bool graded;
};

struct course_platform {
    const char *name;
    // Null for a CI service, where `fenceline grade` reports. False tells the platform that the
    // grader failed, if it has no other way to hear that.
    bool (*report)(FILE *out, const struct graded_upload *upload);
    bool secret;         // students cannot read its bundle, so that may hold the seed
    const char *archive; // the file that the bundle is packed into, or null
    const char *beside;  // the one file of the bundle that stays outside the archive, or null
    const char *next;    // what the teacher does with the bundle
};

const struct course_platform *platform_find(const char *name, GError **error);

// Grades what is in `folder`, and reports it. With no secret in the course the seed is fresh.
// Takes `course`, which has one assignment.
bool platform_autograde(const struct course_platform *platform, struct course *course,
                        const char *folder, const char *device, FILE *out, GError **error);

// Writes the platform's bundle into `folder`.
bool platform_export(const struct course_platform *platform, const struct course *course,
                     const char *folder, GError **error);

#endif
