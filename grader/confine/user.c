// Becomes an unused user; see user.h.
#include "confine/user.h"

#include <grp.h>
#include <linux/capability.h>
#include <linux/securebits.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "run/cleanup.h"

// Ranges that distributions give to no account. A rootless container maps only the second.
static const struct id_range {
    uid_t first, count;
} unused_ids[] = {{0x70000000, 1 << 26}, {60600, 560}};

static bool capabilities(long call, struct __user_cap_data_struct sets[2])
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    return syscall(call, &header, sets) == 0;
}

static bool can_change_user(void)
{
    const unsigned needed = 1U << CAP_SETUID | 1U << CAP_SETGID | 1U << CAP_SETPCAP |
                            1U << CAP_KILL | 1U << CAP_CHOWN | 1U << CAP_FOWNER |
                            1U << CAP_DAC_OVERRIDE;
    struct __user_cap_data_struct sets[2] = {0};
    return geteuid() == 0 && capabilities(SYS_capget, sets) &&
           (sets[0].effective & needed) == needed;
}

// Each line of a map is: first id inside, first id outside, count.
static bool is_mapped(const char *path, const struct id_range *range)
{
    g_autofree char *map = NULL;
    if (!g_file_get_contents(path, &map, NULL, NULL))
        return true; // a kernel without user namespaces
    for (char *at = map;;) {
        const guint64 first = strtoull(at, &at, 10);
        (void)strtoull(at, &at, 10);
        const guint64 count = strtoull(at, &at, 10);
        if (count == 0)
            return false;
        if (first <= range->first && first + count >= range->first + range->count)
            return true;
    }
}

// At random, since graders in different containers share the kernel's count of a user's threads.
uid_t user_choose(void)
{
    for (size_t i = 0; can_change_user() && i < G_N_ELEMENTS(unused_ids); i++) {
        const struct id_range *const range = &unused_ids[i];
        if (is_mapped("/proc/self/uid_map", range) && is_mapped("/proc/self/gid_map", range))
            return range->first +
                   ROLE_COUNT * (uid_t)g_random_int_range(0, (int)(range->count / ROLE_COUNT));
    }
    return 0;
}

static bool share(const char *path, uid_t owner, gid_t group, mode_t mode)
{
    return chown(path, owner, group) == 0 && chmod(path, mode) == 0;
}

// Scratch folders are private, so their root need not be. It may lie in a scratch folder of the
// command that started this one.
static bool open_way(const char *root, gid_t group)
{
    g_autofree char *holder = g_path_get_dirname(root);
    g_autofree char *outer = g_path_get_dirname(holder);
    return chmod(root, S_IRWXU | S_IXGRP | S_IXOTH) == 0 &&
           (!scratch_is_root(outer) ||
            (share(holder, 0, group, S_IRWXU | S_IXGRP) && open_way(outer, group)));
}

// Opens a scratch folder to one grade's users. The grader's own files in it stay the grader's.
static bool hand_over(const char *folder, uid_t owner, gid_t group)
{
    if (!folder)
        return true;
    g_autofree char *root = g_path_get_dirname(folder);
    return open_way(root, group) && share(folder, owner, group, S_IRWXU | S_IRGRP | S_IXGRP);
}

// A GPU's files may be open only to a group.
static bool join_device_groups(void)
{
    static const char *const devices[] = {"/dev/nvidiactl", "/dev/kfd", "/dev/dri/renderD128"};
    gid_t groups[G_N_ELEMENTS(devices)];
    size_t count = 0;
    struct stat about;
    for (size_t i = 0; i < G_N_ELEMENTS(devices); i++)
        if (stat(devices[i], &about) == 0 && about.st_gid != 0)
            groups[count++] = about.st_gid;
    return setgroups(count, groups) == 0;
}

static bool keep_only(unsigned kept)
{
    struct __user_cap_data_struct sets[2] = {{kept, kept, kept}};
    return capabilities(SYS_capset, sets);
}

bool user_enter(const struct cell *cell, const char *cache)
{
    const gid_t group = cell->confinement->first_user;
    const uid_t user = group + cell->role;
    if (!group)
        return keep_only(0);
    // With this bit a capability outlasts the change of user, and access(2) heeds it.
    const bool passes_modes = cell->confinement->landlock != 0;
    if (passes_modes ? prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP) != 0
                     : !hand_over(cell->writable, user, group) || !hand_over(cache, user, group))
        return false;
    if (!join_device_groups() || setresgid(group, group, group) != 0 ||
        setresuid(user, user, user) != 0)
        return false;
    return passes_modes
               ? keep_only(1U << CAP_DAC_OVERRIDE) &&
                     prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, CAP_DAC_OVERRIDE, 0, 0) == 0
               : keep_only(0);
}
