// Finds what this machine's compiler and drivers need; see grants.h.
#include "confine/grants.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "core/files.h"
#include "core/kit.h"
#include "core/list.h"

#define SYSTEM_VENDORS "/etc/OpenCL/vendors"

// These lists hold patterns for glob(3).
#define PREFIXES "{,/usr,/usr/local,/usr/local/nvidia,/usr/local/cuda,/opt/rocm,/opt/amdgpu}"
#define IN_A_PREFIX                                                                                \
    "/{bin,lib,lib64,libexec,include,etc/OpenCL,share/{pocl,clc,libdrm},amdgcn,*-linux-gnu}"
#define SYSTEM_FILES                                                                               \
    "{/etc/{ld.so.cache,localtime,os-release},/nix/store,/dev/{random,urandom},"                   \
    "/sys/{bus,class,devices,module,kernel/mm,fs/cgroup},"                                         \
    "/proc/{cpuinfo,meminfo,stat,devices,modules,filesystems,version,driver/nvidia,sys/vm}}"
#define SINKS "/dev/{null,zero}"
#define GPUS "/dev/{nvidia*,dri,kfd,dxg}"

struct listing {
    GPtrArray *grants;
    GPtrArray *secrets; // real paths
    GHashTable *seen;
};

static bool is_below(const char *path, const char *folder)
{
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || length == 1);
}

static void add(struct listing *listing, const char *path, enum use use)
{
    const size_t size = strlen(path) + 1;
    struct grant *const grant = g_malloc(sizeof *grant + size);
    grant->use = use;
    memcpy(grant->path, path, size);
    g_ptr_array_add(listing->grants, grant);
}

// Landlock can only allow, so a folder that holds something hidden is granted entry by entry.
static void add_around(struct listing *listing, const char *path, const GPtrArray *hidden)
{
    bool holds_hidden = false;
    EACH (const char, secret, hidden) {
        if (strcmp(secret, path) == 0)
            return;
        holds_hidden |= is_below(secret, path);
    }
    if (!holds_hidden) {
        add(listing, path, USE_READ);
        return;
    }
    g_autoptr(GPtrArray) names = folder_names(path);
    EACH (const char, name, names) {
        g_autofree char *entry = g_build_filename(path, name, NULL);
        if (!g_file_test(entry, G_FILE_TEST_IS_SYMLINK))
            add_around(listing, entry, hidden);
    }
}

// A secret's neighbours are hidden with it: they are other submissions, or the rest of a kit.
static void add_readable(struct listing *listing, const char *path)
{
    char *const real = g_path_is_absolute(path) ? realpath(path, NULL) : NULL;
    if (!real || !g_hash_table_add(listing->seen, real))
        return;
    g_autoptr(GPtrArray) hidden = LIST(g_free);
    EACH (const char, secret, listing->secrets) {
        g_autofree char *parent = g_path_get_dirname(secret);
        g_ptr_array_add(hidden, g_strdup(is_below(parent, real) ? parent : secret));
    }
    add_around(listing, real, hidden);
}

static GStrv matches(const char *pattern)
{
    glob_t found = {0};
    char **const paths = glob(pattern, GLOB_BRACE | GLOB_NOSORT, NULL, &found) == 0
                             ? g_strdupv(found.gl_pathv)
                             : g_new0(char *, 1);
    globfree(&found);
    return paths;
}

static void add_matches(struct listing *listing, const char *pattern, enum use use)
{
    g_auto(GStrv) paths = matches(pattern);
    for (char **path = paths; *path; path++)
        if (use == USE_READ)
            add_readable(listing, *path);
        else
            add(listing, *path, use);
}

static void add_list(struct listing *listing, const char *list, const char *separator)
{
    g_auto(GStrv) paths = g_strsplit(list ? list : "", separator, -1);
    for (char **path = paths; *path; path++)
        add_readable(listing, g_strstrip(*path));
}

// A program or a library, with the software installed beside it: PREFIX/lib/.../libpocl.so needs
// PREFIX/bin and PREFIX/share/pocl.
static void add_installation(struct listing *listing, const char *file)
{
    g_autofree char *real = file && g_path_is_absolute(file) ? realpath(file, NULL) : NULL;
    if (!real)
        return;
    g_autofree char *folder = g_path_get_dirname(real);
    add_readable(listing, folder);
    g_auto(GStrv) parts = g_regex_split_simple("^(.*)/(?:bin|lib|lib64)/", real, 0, 0);
    if (g_strv_length(parts) < 2)
        return;
    g_autofree char *prefix = g_regex_escape_string(parts[1], -1); // as good for glob
    g_autofree char *pattern = g_strconcat(prefix, IN_A_PREFIX, NULL);
    add_matches(listing, pattern, USE_READ);
}

static void add_driver(struct listing *listing, const char *icd_file)
{
    g_autofree char *library = file_read_text(icd_file, NULL);
    g_autofree char *whole = g_canonicalize_filename(icd_file, NULL);
    if (!library)
        return;
    add_readable(listing, whole);
    add_installation(listing, g_strstrip(library));
}

// As for the loader, `vendors` is a folder of .icd files, one such file, or a library.
static void add_drivers(struct listing *listing, const char *vendors)
{
    g_autofree char *whole = g_canonicalize_filename(vendors, NULL);
    if (g_str_has_suffix(vendors, ".icd"))
        add_driver(listing, vendors);
    else if (g_file_test(vendors, G_FILE_TEST_IS_DIR))
        add_readable(listing, whole);
    else
        add_installation(listing, vendors);
    g_autoptr(GPtrArray) names = folder_names(vendors);
    EACH (const char, name, names) {
        g_autofree char *path = g_build_filename(vendors, name, NULL);
        if (g_str_has_suffix(name, ".icd"))
            add_driver(listing, path);
    }
}

static void add_library_folders(struct listing *listing)
{
    static const char *const lists[] = {"LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH",
                                        "C_INCLUDE_PATH"};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        add_list(listing, g_getenv(lists[i]), ":");
    g_auto(GStrv) files = matches("/etc/ld.so.conf{,.d/*.conf}");
    for (char **file = files; *file; file++) {
        g_autofree char *lines = file_read_text(*file, NULL);
        add_list(listing, lines, "\n");
    }
}

static void add_toolchain(struct listing *listing)
{
    static const char *const of_the_kit[] = {"common", "build/lib",
                                             "build/lib/loader/libOpenCL.so.1"};
    for (size_t i = 0; i < G_N_ELEMENTS(of_the_kit); i++) {
        g_autofree char *path = kit_path("%s", of_the_kit[i]);
        add_readable(listing, path);
    }
    g_autofree char *compiler = g_find_program_in_path("gcc");
    add_installation(listing, compiler);
    const char *const loader = g_getenv("FENCELINE_LOADER");
    g_autofree char *whole = loader ? g_canonicalize_filename(loader, NULL) : NULL;
    if (whole)
        add_readable(listing, whole);
    add_drivers(listing, SYSTEM_VENDORS);
    const char *const vendors = g_getenv("OCL_ICD_VENDORS");
    if (vendors && *vendors)
        add_drivers(listing, vendors);
    const char *const named = g_getenv("OCL_ICD_FILENAMES");
    g_auto(GStrv) libraries = g_strsplit(named ? named : "", ":", -1);
    for (char **library = libraries; *library; library++)
        add_installation(listing, *library);
}

static void add_secret(GPtrArray *secrets, const char *path)
{
    char *const real = realpath(path, NULL);
    if (real)
        g_ptr_array_add(secrets, real);
}

GPtrArray *grants_list(const char *const *secrets)
{
    g_autoptr(GPtrArray) real_secrets = LIST(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (; *secrets; secrets++)
        add_secret(real_secrets, *secrets);
    add_secret(real_secrets, g_get_tmp_dir()); // other grades' scratch folders
    struct listing listing = {LIST(g_free), real_secrets, seen};
    add_matches(&listing, PREFIXES IN_A_PREFIX, USE_READ);
    add_matches(&listing, SYSTEM_FILES, USE_READ);
    add_matches(&listing, SINKS, USE_WRITE);
    add_matches(&listing, GPUS, USE_GPU);
    add_library_folders(&listing);
    add_toolchain(&listing);
    return listing.grants;
}
