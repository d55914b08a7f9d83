// Lists and chooses devices, through fenceline-devices; see devices.h.
#include "run/devices.h"

#include <string.h>

#include "core/fields.h"
#include "core/kit.h"
#include "core/list.h"
#include "run/cleanup.h"
#include "run/drivers.h"
#include "run/process.h"

enum { LISTING_SECONDS = 60 };

// The machine is asked once.
static struct {
    bool asked;
    struct process *lister;
    GPtrArray *devices;
    GError *error;
} listing;

void devices_prefetch(void)
{
    if (listing.asked)
        return;
    listing.asked = true;
    g_autofree char *folder = scratch_folder(&listing.error);
    g_auto(GStrv) environment = folder ? drivers_environment(folder, &listing.error) : NULL;
    g_autofree char *program = kit_path("build/lib/fenceline-devices");
    if (environment)
        listing.lister = process_start(
            &(struct command){.argv = (const char *[]){program, NULL}, .environment = environment},
            &listing.error);
}

static struct device *device_from_json(const json_t *object, size_t index)
{
    struct device *const device = g_new(struct device, 1);
    *device = (struct device){
        .index = (unsigned)index,
        .name = field_copy(object, "name"),
        .platform = field_copy(object, "platform"),
        .driver = field_copy(object, "driver"),
        .type = field_copy(object, "type"),
        .pipes = json_is_true(json_object_get(object, "pipes")),
        .images = json_is_true(json_object_get(object, "images")),
        .svm = json_is_true(json_object_get(object, "svm")),
    };
    return device;
}

static void read_listing(struct process *lister)
{
    process_finish(lister, (struct limits){.seconds = LISTING_SECONDS});
    g_autoptr(json_t) answer = wire_take(lister->output);
    const json_t *const devices = json_object_get(answer, "devices");
    const char *const vendors = g_getenv("OCL_ICD_VENDORS");
    g_autofree char *ending = process_ending(lister);
    if (!answer)
        unable(&listing.error, "run clinfo to see which driver is broken, and remove its .icd file",
               "an OpenCL driver failed while the devices were listed: the lister %s", ending);
    else if (json_array_size(devices) == 0)
        unable(&listing.error,
               vendors ? "unset OCL_ICD_VENDORS, or point it at a folder with a working .icd file"
                       : "install PoCL (on Debian and Ubuntu: apt-get install pocl-opencl-icd)",
               "no OpenCL driver with a device is registered in %s",
               vendors ? vendors : "/etc/OpenCL/vendors");
    else
        listing.devices = g_ptr_array_new();
    for (size_t i = 0; i < json_array_size(devices); i++)
        g_ptr_array_add(listing.devices, device_from_json(json_array_get(devices, i), i));
}

const GPtrArray *devices_list(GError **error)
{
    devices_prefetch();
    g_autoptr(Process) lister = g_steal_pointer(&listing.lister);
    if (lister)
        read_listing(lister);
    if (listing.error)
        g_propagate_error(error, g_error_copy(listing.error));
    return listing.devices;
}

bool device_is_pocl(const struct device *device)
{
    return strcmp(device->platform, "Portable Computing Language") == 0;
}

bool device_is_cpu(const struct device *device)
{
    return strcmp(device->type, "cpu") == 0;
}

static bool matches(const struct device *device, const char *choice, size_t count)
{
    guint64 index;
    if (g_ascii_string_to_unsigned(choice, 10, 0, MAX(count, 99), &index, NULL))
        return index == device->index;
    if (g_ascii_strcasecmp(choice, "pocl") == 0)
        return device_is_pocl(device);
    if (g_regex_match_simple("^(cpu|gpu|accelerator)$", choice, G_REGEX_CASELESS, 0))
        return g_ascii_strcasecmp(choice, device->type) == 0;
    return strcasestr(device->name, choice) || strcasestr(device->platform, choice);
}

const struct device *devices_choose(const char *choice, GError **error)
{
    const GPtrArray *const devices = devices_list(error);
    if (!devices)
        return NULL;
    g_autoptr(GString) fix =
        g_string_new("give --device an index, a type, or part of a name from:");
    EACH (const struct device, device, devices) {
        if (matches(device, choice ? choice : "pocl", devices->len))
            return device;
        g_string_append_printf(fix, "\n    %u  %s  %s (%s)", device->index, device->type,
                               device->name, device->platform);
    }
    if (!choice)
        return devices->pdata[0];
    refuse(error, fix->str, "no device matches '%s'", choice);
    return NULL;
}

void device_record(const struct device *device, const char *choice, struct result *result)
{
    result->device = g_strdup(device->name);
    result->driver = g_strdup_printf("%s %s", device_is_pocl(device) ? "PoCL" : device->platform,
                                     device->driver);
    const struct device *const gpu = devices_choose("gpu", NULL);
    if (!choice && gpu && gpu != device)
        result_notice(result, "this machine has a GPU, %s; add --device gpu to use it", gpu->name);
}
