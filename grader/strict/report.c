// Sites, and the memory of what has been reported; see report.h.
#include "strict/report.h"

#include <execinfo.h>
#include <string.h>

#include "base/protocol.h"

enum { MOST_OF_A_CODE = 32, OWN_FRAMES = 12 };

GMutex strict_lock;
static GHashTable *causes_by_code;

// The linker's names for the bounds of this library's code.
extern const char __ehdr_start[] __attribute__((visibility("hidden")));
extern const char __etext[] __attribute__((visibility("hidden")));

static bool is_own(const void *frame)
{
    return (uintptr_t)frame >= (uintptr_t)__ehdr_start && (uintptr_t)frame < (uintptr_t)__etext;
}

static guint site_hash(const void *key)
{
    const struct site *const site = key;
    uintptr_t hash = (uintptr_t)site->call;
    for (int i = 0; i < site->stack.depth; i++)
        hash = hash * 31 + (uintptr_t)site->stack.frames[i];
    return (guint)hash;
}

static gboolean sites_equal(const void *one, const void *other)
{
    const struct site *const left = one, *const right = other;
    return left->call == right->call &&
           memcmp(left->stack.frames, right->stack.frames, sizeof left->stack.frames) == 0;
}

const struct site *site_here(const char *call)
{
    void *frames[OWN_FRAMES + STACK_DEPTH];
    const int depth = backtrace(frames, G_N_ELEMENTS(frames));
    int first = depth > 0 && !is_own(frames[0]); // a sanitizer's wrapper of backtrace
    while (first < depth && is_own(frames[first]))
        first++;
    struct site site = {.call = call, .stack.depth = MIN(depth - first, STACK_DEPTH)};
    memcpy(site.stack.frames, frames + first, site.stack.depth * sizeof *frames);

    static GMutex interning;
    static GHashTable *sites;
    g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&interning);
    if (!sites)
        sites = g_hash_table_new(site_hash, sites_equal);
    struct site *known = g_hash_table_lookup(sites, &site);
    if (!known)
        g_hash_table_add(sites, known = g_memdup2(&site, sizeof site));
    return known;
}

bool in_lab(void)
{
    static gsize answer; // 1 for no, 2 for yes
    if (g_once_init_enter(&answer))
        g_once_init_leave(&answer, g_getenv(LAB_VARIABLE) ? 2 : 1);
    return answer == 2;
}

bool report_is_new(const char *code, const struct site *cause)
{
    if (!causes_by_code)
        causes_by_code = g_hash_table_new_full(g_str_hash, g_str_equal, NULL,
                                               (GDestroyNotify)g_hash_table_unref);
    GHashTable *causes = g_hash_table_lookup(causes_by_code, code);
    if (!causes)
        g_hash_table_insert(causes_by_code, (char *)code, causes = g_hash_table_new(NULL, NULL));
    return g_hash_table_size(causes) < MOST_OF_A_CODE && g_hash_table_add(causes, (void *)cause);
}

void report_forget(void)
{
    g_clear_pointer(&causes_by_code, g_hash_table_unref);
}

void report_mark(json_t *finding, const struct site *site, const char *label)
{
    if (site)
        news_mark(finding, news_host_mark(&site->stack, "%s", label));
}

void report_as_hygiene(json_t *finding)
{
    news_severity(finding, in_lab() ? "error" : "warning");
}
