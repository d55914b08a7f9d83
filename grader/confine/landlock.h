// Limits the files that a process can open, with Landlock; see landlock(7).
#ifndef FENCELINE_LANDLOCK_H
#define FENCELINE_LANDLOCK_H

#include "confine/confine.h"

// 0 if the kernel has no Landlock, or it is switched off.
int landlock_version(void);

// In the child. `cache` is a further folder to write in, or null.
bool landlock_enter(const struct cell *cell, const char *cache);

#endif
