// Confines the processes that handle a learner's code. The grader makes one confinement for a
// grade, and a cell for each child, which enters it between fork and exec:
//
//     user.c      root becomes a user who owns nothing
//     landlock.c  files: only those of grants.c, and the cell's two folders
//     filter.c    system calls: none that reaches the network or another process
//
// What the kernel cannot bound for a group of processes, run/process.c watches from outside.
#ifndef FENCELINE_CONFINE_H
#define FENCELINE_CONFINE_H

#include <sys/types.h>

#include "core/error.h"

enum confinement_level {
    CONFINE_NEVER,   // the user's own program, run as the user would run it
    CONFINE_IF_ABLE, // the user's own work, or work that they trust
    CONFINE_ALWAYS,  // somebody else's
};

// Each has a user of its own when root is dropped.
enum role { ROLE_COMPILER, ROLE_SIMULATOR, ROLE_PROGRAM, ROLE_COUNT };

enum { MOST_CELL_PROCESSES = 32, MOST_CELL_DISK = 256 << 20 };

struct confinement {
    enum confinement_level level;
    int landlock;      // the version of its interface, or 0 without it
    uid_t first_user;  // that of the first role, and the group of all; 0 if the user is kept
    GPtrArray *grants; // of struct grant
    char *cache;       // for the drivers; a scratch folder under CONFINE_ALWAYS
};

struct cell {
    const struct confinement *confinement; // null for no cell at all
    enum role role;
    const char *readable, *writable; // scratch folders; either may be null
    size_t memory_bytes;             // 0 for no bound
};

// Tries the machine's means. `secrets`, which ends with null, names the folders that must stay
// unread wherever they lie. Null, with an error, if the means fall short of `level`, which is not
// CONFINE_NEVER.
struct confinement *confinement_new(enum confinement_level level, const char *const *secrets,
                                    GError **error);

// `confinement` may be null.
void confinement_free(struct confinement *confinement);
typedef struct confinement Confinement;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Confinement, confinement_free)

// The means in use, in words, for g_free.
char *confinement_describe(const struct confinement *confinement);

// Leaves in an environment only what compilers and drivers need. Does nothing without a cell.
void cell_clean_environment(const struct cell *cell, char ***environment);

// In a child that leads its own process group. Descriptors from `first_closed` up will close at
// exec. Gives null, or the name of the step that failed, with errno set.
const char *cell_enter(const struct cell *cell, int first_closed);

#endif
