// Chooses the loader, the drivers and the layers; see drivers.h.
#include "run/drivers.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "core/files.h"
#include "core/kit.h"
#include "core/list.h"

#define SYSTEM_VENDORS "/etc/OpenCL/vendors"

void environment_set(char ***environment, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *value = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    *environment = g_environ_setenv(*environment, name, value, TRUE);
}

// Lists of libraries split at colons and spaces, so ours are named through links in `folder`.
static bool link_library(const char *target, const char *folder, const char *name, GError **error)
{
    g_autofree char *link = g_build_filename(folder, name, NULL);
    if (access(target, R_OK) != 0)
        return unable(error, "run `make` again; or, if FENCELINE_LOADER names it, correct that",
                      "cannot read %s: %s", target, g_strerror(errno));
    return symlink(target, link) == 0 || unable(error, "set TMPDIR to a folder that can hold links",
                                                "cannot make %s: %s", link, g_strerror(errno));
}

static bool link_ours(const char *folder, const char *name, GError **error)
{
    g_autofree char *target = kit_path("build/lib/%s", name);
    return link_library(target, folder, name, error);
}

char **drivers_environment(const char *folder, GError **error)
{
    const char *const chosen = g_getenv("FENCELINE_LOADER");
    g_autofree char *loader = chosen ? g_canonicalize_filename(chosen, NULL)
                                     : kit_path("build/lib/loader/libOpenCL.so.1");
    g_autofree char *cache = cache_folder("pocl", error);
    if (!cache || !link_library(loader, folder, "libOpenCL.so.1", error))
        return NULL;
    char **environment = g_get_environ();
    const char *const path = g_getenv("LD_LIBRARY_PATH");
    environment_set(&environment, "LD_LIBRARY_PATH", "%s%s%s", folder, path ? ":" : "",
                    path ? path : "");
    environment_set(&environment, "POCL_CACHE_DIR", "%s", cache);
    environment = g_environ_unsetenv(environment, "OPENCL_LAYERS");
    return g_environ_unsetenv(environment, "OCL_ICD_LAYERS");
}

// The text of PoCL's .icd file in a folder of them, or null.
static char *pocl_entry(const char *vendors)
{
    g_autoptr(GPtrArray) names = folder_names(vendors);
    EACH (const char, name, names) {
        g_autofree char *path = g_build_filename(vendors, name, NULL);
        g_autofree char *entry = g_str_has_suffix(name, ".icd") ? file_read_text(path, NULL) : NULL;
        if (entry && strstr(entry, "libpocl"))
            return g_steal_pointer(&entry);
    }
    return NULL;
}

// Leaves PoCL as the only driver: a GPU's is slow to start, and slower under ASan.
static bool offer_only_pocl(char ***environment, const char *folder, GError **error)
{
    const char *const chosen = g_getenv("OCL_ICD_VENDORS");
    g_autofree char *entry = chosen ? pocl_entry(chosen) : NULL;
    if (!entry)
        entry = pocl_entry(SYSTEM_VENDORS);
    if (!entry)
        return unable(error, "install PoCL (on Debian and Ubuntu: apt-get install pocl-opencl-icd)",
                      "kernels are inspected on PoCL's queues, and no PoCL is registered in %s",
                      chosen ? chosen : SYSTEM_VENDORS);
    g_autofree char *path = g_build_filename(folder, "vendors", "pocl.icd", NULL);
    environment_set(environment, "OCL_ICD_VENDORS", "%s/vendors/", folder);
    *environment = g_environ_unsetenv(*environment, "OCL_ICD_FILENAMES");
    return file_write(path, entry, error);
}

bool drivers_add_layers(char ***environment, enum scrutiny scrutiny, const char *folder,
                        GError **error)
{
    // The loader calls the last one first.
    const char *const layers[] = {
        scrutiny == SCRUTINY_KERNELS ? "libfenceline-simulate.so" : NULL,
        "libfenceline-pipes.so",
        scrutiny != SCRUTINY_NONE ? "libfenceline-strict.so" : NULL,
    };
    g_autoptr(GString) list = g_string_new("");
    for (size_t i = 0; i < G_N_ELEMENTS(layers); i++) {
        if (!layers[i])
            continue;
        if (!link_ours(folder, layers[i], error))
            return false;
        g_string_append_printf(list, "%s%s/%s", list->len ? ":" : "", folder, layers[i]);
    }
    environment_set(environment, "OPENCL_LAYERS", "%s", list->str);
    environment_set(environment, "OCL_ICD_LAYERS", "%s", list->str); // ocl-icd 2.2.14's name for it
    environment_set(environment, "LD_PRELOAD", "libfenceline-probe.so");
    return link_ours(folder, "libfenceline-probe.so", error) &&
           (scrutiny != SCRUTINY_KERNELS || offer_only_pocl(environment, folder, error));
}
