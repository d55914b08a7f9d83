// The environment in which a program meets OpenCL: which loader, which drivers, which layers.
#ifndef FENCELINE_DRIVERS_H
#define FENCELINE_DRIVERS_H

#include "core/error.h"

// How closely a program is watched. Pipes are supplied at every level.
enum scrutiny {
    SCRUTINY_NONE,
    SCRUTINY_HOST,    // the strict layer
    SCRUTINY_KERNELS, // that, on PoCL's queues, with kernels on the simulator
};

// Our environment, for g_strfreev, changed so that a loader that honours layers comes first on
// the library path: the one that Fenceline was built with, or $FENCELINE_LOADER. It has no layers.
// `folder` is an empty scratch folder, for the files that the environment names.
char **drivers_environment(const char *folder, GError **error);

// Adds the layers of `scrutiny` to such an environment.
bool drivers_add_layers(char ***environment, enum scrutiny scrutiny, const char *folder,
                        GError **error);

// Sets a variable of an environment from a printf format.
void environment_set(char ***environment, const char *name, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

#endif
