// Reads lab.ini; see definition.h. Its cases and rules are read by cases.c and rules.c.
#include "labs/definition.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/list.h"
#include "core/text.h"
#include "labs/sections.h"

enum { USUAL_SECONDS = 10, USUAL_MEMORY_MIB = 2048 };

bool read_text(const struct definition *lab, const struct ini_section *section, const char *key,
               const char **text, GError **error)
{
    *text = ini_value(section, key);
    return (*text && **text) ||
           LAB_MISTAKE(lab, section->line, error, "[%s] lacks `%s`", section->name, key);
}

bool ini_number(const struct ini *ini, const struct ini_entry *entry, double *number,
                const char *fix, GError **error)
{
    g_autofree char *mistake = entry ? formula_value(entry->value, NULL, number) : NULL;
    return !entry || (!mistake && isfinite(*number) && *number >= 0) ||
           ini_mistake(ini, entry->line, error, fix,
                       "`%s` must be a number, and not a negative one", entry->key);
}

static bool read_number(const struct definition *lab, const struct ini_section *section,
                        const char *key, double *number, GError **error)
{
    return ini_number(lab->ini, ini_entry(section, key), number, LAB_INI_FIX, error);
}

static bool read_traits(struct definition *lab, const struct ini_entry *entry, GError **error)
{
    const struct {
        const char *word;
        bool *flag;
    } traits[] = {{"own-context", &lab->own_context},
                  {"uninspected", &lab->may_be_uninspected},
                  {"images", &lab->needs_images},
                  {"svm", &lab->needs_svm}};
    g_auto(GStrv) words = text_words(entry ? entry->value : "");
    for (char **word = words; entry && *word; word++) {
        size_t i = 0;
        while (i < G_N_ELEMENTS(traits) && strcmp(traits[i].word, *word) != 0)
            i++;
        if (i == G_N_ELEMENTS(traits))
            return LAB_MISTAKE(lab, entry->line, error,
                               "'%s' is none of own-context, uninspected, images and svm", *word);
        *traits[i].flag = true;
    }
    return true;
}

static bool read_files(struct definition *lab, const struct ini_entry *entry, GError **error)
{
    lab->files = text_words(entry ? entry->value : "host.c kernel.cl");
    const char *const *const files = (const char *const *)lab->files;
    bool plain = g_strv_contains(files, "host.c") && g_strv_contains(files, "kernel.cl");
    for (const char *const *file = files; *file; file++)
        plain &= g_regex_match_simple("^[a-z0-9_-]+\\.(c|h|cl)$", *file, 0, 0);
    return plain ||
           LAB_MISTAKE(
               lab, entry ? entry->line : 0, error,
               "`files` must name host.c, kernel.cl, and otherwise only .c, .h and .cl files");
}

static bool read_header(struct definition *lab, GError **error)
{
    const struct ini_section *const section = ini_section(lab->ini, "lab");
    double format = LAB_FORMAT;
    if (!section)
        return LAB_MISTAKE(lab, 0, error, "there is no [lab] section");
    if (!read_number(lab, section, "format", &format, error))
        return false;
    if (format > LAB_FORMAT)
        return ini_mistake(lab->ini, 0, error, "update Fenceline",
                           "format %g is newer than this grader", format);
    lab->needs = ini_value(section, "needs") ? ini_value(section, "needs") : "";
    return read_text(lab, section, "title", &lab->title, error) &&
           read_text(lab, section, "unit", &lab->unit, error) &&
           read_text(lab, section, "length", &lab->length, error) &&
           read_text(lab, section, "mechanism", &lab->mechanism, error) &&
           read_text(lab, section, "read", &lab->read, error) &&
           read_files(lab, ini_entry(section, "files"), error) &&
           read_traits(lab, ini_entry(section, "traits"), error) &&
           read_number(lab, section, "seconds", &lab->seconds, error) &&
           read_number(lab, section, "memory_mib", &lab->memory_mib, error) &&
           read_number(lab, section, "device_bytes", &lab->device_bytes, error);
}

static bool read_timed_case(struct definition *lab, const struct ini_section *section,
                            enum device_kind kind, GError **error)
{
    static const char *const case_keys[KIND_COUNT] = {"cpu_case", "gpu_case"};
    static const char *const limit_keys[KIND_COUNT] = {"cpu_limit", "gpu_limit"};
    static const char *const work_keys[WORK_COUNT] = {"copy_bytes", "copies", "flops", "bus_bytes"};
    struct time_plan *const plan = &lab->time;
    const char *unused;
    if (!read_text(lab, section, case_keys[kind], &unused, error) ||
        !read_text(lab, section, limit_keys[kind], &unused, error) ||
        !read_number(lab, section, limit_keys[kind], &plan->limits[kind], error) ||
        !(plan->cases[kind] = read_case(lab, ini_entry(section, case_keys[kind]), error)))
        return false;
    for (int i = 0; i < WORK_COUNT; i++) {
        const struct ini_entry *const entry = ini_entry(section, work_keys[i]);
        if (entry && !check_formula(lab, entry, plan->cases[kind], error))
            return false;
        plan->work[i] = entry ? entry->value : NULL;
    }
    return plan->work[WORK_COPY_BYTES] || plan->work[WORK_FLOPS] || plan->work[WORK_BUS_BYTES] ||
           LAB_MISTAKE(lab, section->line, error,
                       "[time] needs `copy_bytes`, `flops` or `bus_bytes`");
}

static bool read_time(struct definition *lab, GError **error)
{
    const struct ini_section *const section = ini_section(lab->ini, "time");
    if (!section)
        return true;
    lab->time.why = ini_value(section, "why");
    lab->time.read = ini_value(section, "read") ? ini_value(section, "read") : lab->read;
    return read_timed_case(lab, section, KIND_CPU, error) &&
           read_timed_case(lab, section, KIND_GPU, error);
}

// The weight of what a lab does not measure goes to its output. `section` may be null.
static bool read_weights(struct definition *lab, const struct ini *ini,
                         const struct ini_section *section, GError **error)
{
    bool measured[ASPECT_COUNT] = {true, true, false, lab->time.cases[KIND_CPU] != NULL};
    EACH (const struct rule, rule, lab->rules)
        measured[ASPECT_COST] |= !rule->required;
    unsigned total = 0;
    memset(lab->weights, 0, sizeof lab->weights);
    for (int i = 0; i < ASPECT_COUNT; i++) {
        if (!ini_number(ini, ini_entry(section, aspect_names[i]), &lab->stated_weights[i],
                        LAB_INI_FIX, error))
            return false;
        lab->weights[measured[i] ? i : ASPECT_OUTPUT] += (unsigned)lab->stated_weights[i];
        total += (unsigned)lab->stated_weights[i];
    }
    return total == FULL_SCORE || ini_mistake(ini, section ? section->line : 0, error,
                                              "make output, rules, cost and time add up to 100",
                                              "the weights add up to %u", total);
}

bool definition_adjust(struct definition *lab, const struct ini *ini,
                       const struct ini_section *section, GError **error)
{
    const struct {
        const char *key;
        double *number;
    } limits[] = {{"seconds", &lab->seconds},
                  {"memory_mib", &lab->memory_mib},
                  {"cpu_limit", &lab->time.limits[KIND_CPU]},
                  {"gpu_limit", &lab->time.limits[KIND_GPU]}};
    for (size_t i = 0; i < G_N_ELEMENTS(limits); i++)
        if (!ini_number(ini, ini_entry(section, limits[i].key), limits[i].number, LAB_INI_FIX,
                        error))
            return false;
    return read_weights(lab, ini, section, error);
}

struct definition *definition_load(const char *folder, GError **error)
{
    g_autoptr(Definition) lab = g_new(struct definition, 1);
    *lab = (struct definition){
        .folder = g_strdup(folder),
        .name = g_path_get_basename(folder),
        .seconds = USUAL_SECONDS,
        .memory_mib = USUAL_MEMORY_MIB,
        .stated_weights =
            {[ASPECT_OUTPUT] = 50, [ASPECT_RULES] = 25, [ASPECT_COST] = 15, [ASPECT_TIME] = 10},
        .cases = LIST(lab_case_free),
        .rules = LIST(rule_free),
    };
    lab->number = (unsigned)atoi(lab->name);
    g_autofree char *path = g_build_filename(folder, "lab.ini", NULL);
    g_autoptr(GError) mistake = NULL;
    if ((lab->ini = ini_read(path, &mistake)) && read_header(lab, &mistake) &&
        read_cases(lab, &mistake) && read_rules(lab, &mistake) && read_time(lab, &mistake) &&
        read_weights(lab, lab->ini, ini_section(lab->ini, "weights"), &mistake) &&
        ini_all_used(lab->ini, LAB_INI_FIX, &mistake))
        return g_steal_pointer(&lab);
    not_the_users(error, mistake);
    return NULL;
}

void definition_free(struct definition *lab)
{
    g_clear_pointer(&lab->ini, ini_free);
    g_free(lab->folder);
    g_free(lab->name);
    g_strfreev(lab->files);
    g_ptr_array_unref(lab->rules);
    g_ptr_array_unref(lab->cases);
    for (int kind = 0; kind < KIND_COUNT; kind++)
        lab_case_free(lab->time.cases[kind]);
    g_free(lab);
}
