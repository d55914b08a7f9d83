// Presents and enforces a modest GPU's limits; see modest.h.
#include "strict/modest.h"

#include "base/protocol.h"
#include "strict/counters.h"
#include "strict/memory.h"

static const size_t most_items[3] = {256, 256, 64};

static _Atomic unsigned kernel_queries, side_queries; // since the program began

static cl_ulong memory_cap(void)
{
    const char *const cap = in_lab() ? g_getenv(MEMORY_CAP_VARIABLE) : NULL;
    const cl_ulong bytes = cap ? g_ascii_strtoull(cap, NULL, 10) : 0;
    return bytes ? bytes : CL_ULONG_MAX;
}

// The program's `value` need not be aligned.
#define LOWER(type, value, limit)                                                                  \
    do {                                                                                           \
        type answer;                                                                               \
        memcpy(&answer, value, sizeof answer);                                                     \
        answer = MIN(answer, limit);                                                               \
        memcpy(value, &answer, sizeof answer);                                                     \
    } while (0)

void limit_device_info(cl_device_info name, void *value, size_t size)
{
    if (!in_lab())
        return;
    side_queries += name == CL_DEVICE_MAX_WORK_ITEM_SIZES;
    if (name == CL_DEVICE_MAX_WORK_GROUP_SIZE)
        LOWER(size_t, value, MOST_GROUP_ITEMS);
    else if (name == CL_DEVICE_LOCAL_MEM_SIZE)
        LOWER(cl_ulong, value, MOST_LOCAL_BYTES);
    else if (name == CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE)
        LOWER(cl_ulong, value, MOST_CONSTANT_BYTES);
    else if (name == CL_DEVICE_GLOBAL_MEM_SIZE || name == CL_DEVICE_MAX_MEM_ALLOC_SIZE)
        LOWER(cl_ulong, value, memory_cap());
    else if (name == CL_DEVICE_MAX_WORK_ITEM_SIZES)
        for (size_t i = 0; i < MIN(size / sizeof(size_t), G_N_ELEMENTS(most_items)); i++)
            LOWER(size_t, (char *)value + i * sizeof(size_t), most_items[i]);
}

void limit_kernel_info(cl_kernel_work_group_info name, void *value)
{
    if (!in_lab() || name != CL_KERNEL_WORK_GROUP_SIZE)
        return;
    kernel_queries++;
    LOWER(size_t, value, MOST_GROUP_ITEMS);
}

void limit_count_queries(void)
{
    count(COUNTER_kernel_limit_queries, kernel_queries, NULL);
    count(COUNTER_side_limit_queries, side_queries, NULL);
}

// Takes `finding`. Like any failed call it is only a cause: a program may try, and then ask for less.
static void refuse(struct call *call, cl_int error, json_t *finding, const char *query)
{
    LOCKED;
    const bool is_first = !call->error && report_is_new("device-limit", call_site(call));
    if (!call->error)
        call_refuse_reported(call, error);
    if (!is_first) {
        json_decref(finding);
        return;
    }
    news_severity(finding, "cause");
    report_mark(finding, call->site, "refused here");
    news_note(finding, "labs are graded with a modest GPU's limits; %s gives this one", query);
    news_fact(finding, "call", json_string(call->name));
    news_send(finding);
}

void limit_allocation(struct call *call, size_t bytes)
{
    g_mutex_lock(&strict_lock);
    const size_t held = device_bytes_held();
    g_mutex_unlock(&strict_lock);
    const cl_ulong cap = memory_cap();
    if (cap == CL_ULONG_MAX || (bytes <= cap && held + bytes <= cap))
        return;
    refuse(call, bytes > cap ? CL_INVALID_BUFFER_SIZE : CL_MEM_OBJECT_ALLOCATION_FAILURE,
           news_finding("device-limit",
                        "%zu more bytes do not fit: the device has %ju, and %zu are in use", bytes,
                        (uintmax_t)cap, held),
           "CL_DEVICE_GLOBAL_MEM_SIZE");
}

void limit_group(struct call *call, const char *kernel, const size_t group[3])
{
    if (!in_lab())
        return;
    const double items = (double)group[0] * (double)group[1] * (double)group[2];
    if (items > MOST_GROUP_ITEMS)
        refuse(call, CL_INVALID_WORK_GROUP_SIZE,
               news_finding("device-limit",
                            "%s is launched with groups of %zu x %zu x %zu = %.0f work-items, and "
                            "the device allows %d",
                            kernel, group[0], group[1], group[2], items, MOST_GROUP_ITEMS),
               "CL_KERNEL_WORK_GROUP_SIZE");
    for (int i = 0; i < 3; i++)
        if (group[i] > most_items[i])
            refuse(call, CL_INVALID_WORK_ITEM_SIZE,
                   news_finding("device-limit",
                                "%s is launched with groups of %zu work-items in dimension %d, and "
                                "the device allows %zu",
                                kernel, group[i], i, most_items[i]),
                   "CL_DEVICE_MAX_WORK_ITEM_SIZES");
}

void limit_local_memory(struct call *call, const char *kernel, size_t declared, size_t passed)
{
    if (in_lab() && declared + passed > MOST_LOCAL_BYTES)
        refuse(call, CL_OUT_OF_RESOURCES,
               news_finding("device-limit",
                            "%s needs %zu bytes of local memory (%zu declared, %zu in arguments), "
                            "and the device has %d",
                            kernel, declared + passed, declared, passed, MOST_LOCAL_BYTES),
               "CL_DEVICE_LOCAL_MEM_SIZE");
}

void limit_constant_memory(struct call *call, const char *kernel, unsigned argument, size_t bytes)
{
    if (in_lab() && bytes > MOST_CONSTANT_BYTES)
        refuse(call, CL_OUT_OF_RESOURCES,
               news_finding("device-limit",
                            "argument %u of %s is %zu bytes of constant memory, and the device "
                            "allows %d",
                            argument, kernel, bytes, MOST_CONSTANT_BYTES),
               "CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE");
}
