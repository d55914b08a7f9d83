// Drops root. Under Landlock the new user keeps one capability, that of passing file modes, so
// that a kit or a driver in root's own home still works: Landlock alone then says which files.
#ifndef FENCELINE_USER_H
#define FENCELINE_USER_H

#include "confine/confine.h"

// The first of ROLE_COUNT user ids that no account has; 0 if this process cannot change its user.
uid_t user_choose(void);

// In the child. Leaves it no other capability, whoever it is. `cache` may be null.
bool user_enter(const struct cell *cell, const char *cache);

#endif
