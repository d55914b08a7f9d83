// Builds a cell's Landlock rules; see landlock.h.
#include "confine/landlock.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "confine/grants.h"
#include "core/list.h"

// Rights that older headers lack, and the versions that brought them.
enum { RIGHT_REFER = 1 << 13, RIGHT_TRUNCATE = 1 << 14, SINCE_REFER = 2, SINCE_TRUNCATE = 3 };

enum {
    TO_READ = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR,
    TO_RUN = TO_READ | LANDLOCK_ACCESS_FS_EXECUTE,
    TO_CHANGE = TO_READ | LANDLOCK_ACCESS_FS_WRITE_FILE | RIGHT_TRUNCATE,
    TO_OWN = TO_RUN | TO_CHANGE | RIGHT_REFER | LANDLOCK_ACCESS_FS_REMOVE_DIR |
             LANDLOCK_ACCESS_FS_REMOVE_FILE | LANDLOCK_ACCESS_FS_MAKE_DIR |
             LANDLOCK_ACCESS_FS_MAKE_REG | LANDLOCK_ACCESS_FS_MAKE_SYM,
    OF_FILES = (TO_RUN | TO_CHANGE) & ~LANDLOCK_ACCESS_FS_READ_DIR,
};

struct rules {
    int fd;
    guint64 known; // the rights that this kernel can withhold
};

int landlock_version(void)
{
    const long version =
        syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    return (int)MAX(version, 0);
}

static bool allow_open(const struct rules *rules, int fd, guint64 rights)
{
    struct stat about;
    if (fstat(fd, &about) != 0)
        return false;
    const struct landlock_path_beneath_attr rule = {
        .allowed_access = rights & rules->known & (S_ISDIR(about.st_mode) ? rights : OF_FILES),
        .parent_fd = fd};
    return syscall(SYS_landlock_add_rule, rules->fd, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0;
}

static bool allow(const struct rules *rules, const char *path, guint64 rights)
{
    if (!path)
        return true;
    const int fd = open(path, O_PATH | O_CLOEXEC);
    if (fd < 0)
        return false;
    const bool allowed = allow_open(rules, fd, rights);
    close(fd);
    return allowed;
}

bool landlock_enter(const struct cell *cell, const char *cache)
{
    const int version = cell->confinement->landlock;
    const struct landlock_ruleset_attr handled = {
        .handled_access_fs = (RIGHT_REFER - 1) | (version >= SINCE_REFER ? RIGHT_REFER : 0) |
                             (version >= SINCE_TRUNCATE ? RIGHT_TRUNCATE : 0)};
    const struct rules rules = {
        (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0),
        handled.handled_access_fs};
    if (rules.fd < 0)
        return false;
    // One that has gone since it was listed is not needed.
    EACH (const struct grant, grant, cell->confinement->grants)
        if (grant->use != USE_GPU || cell->role == ROLE_PROGRAM)
            allow(&rules, grant->path, grant->use == USE_READ ? TO_RUN : TO_CHANGE);
    // NVIDIA's driver names its threads here. The descriptor stays open for good: procfs would
    // otherwise forget the inode that the rule is tied to.
    const int self = open("/proc/self", O_PATH);
    const bool entered = allow_open(&rules, self, TO_CHANGE) &&
                         allow(&rules, cell->readable, TO_RUN) &&
                         allow(&rules, cell->writable, TO_OWN) && allow(&rules, cache, TO_OWN) &&
                         syscall(SYS_landlock_restrict_self, rules.fd, 0) == 0;
    close(rules.fd);
    return entered;
}
