// The [require NAME] and [budget NAME] sections of lab.ini, and formulas over a case.
#include <string.h>

#include "core/fields.h"
#include "core/list.h"
#include "core/text.h"
#include "labs/sections.h"

// What the names in a formula can mean.
struct scope {
    const struct lab_case *one;
    bool counters;
    const json_t *tally;  // null while the formula is only being checked
    struct rule *noticed; // if not null, learns which counters the formula uses
};

// False if the name is no counter's.
static bool notice_counter(const struct scope *scope, const char *name, const char *narrowed_by)
{
    const struct counter *const counter = scope->counters ? counter_find(name) : NULL;
    if (counter && scope->noticed) {
        scope->noticed->source = MAX(scope->noticed->source, counter->source);
        if (!scope->noticed->counter) {
            scope->noticed->counter = g_strdup(name);
            scope->noticed->narrowed_by = g_strdup(narrowed_by);
        }
    }
    return counter != NULL;
}

// A_in_kernels_with_B is the counter A, over only the kernels that spent some of the counter B.
static bool find_narrowed(const struct scope *scope, const char *name, double *value)
{
    g_auto(GStrv) names = g_strsplit(name, "_in_kernels_with_", 2);
    if (!names[1] || !notice_counter(scope, names[0], names[1]) ||
        !notice_counter(scope, names[1], NULL))
        return false;
    g_autoptr(json_t) kernels = json_array();
    size_t i;
    json_t *entry;
    json_array_foreach (scope->tally, i, entry)
        if (field_number(json_object_get(entry, "counters"), names[1]) > 0)
            json_array_append(kernels, entry);
    *value = tally_total(kernels, names[0]);
    return true;
}

static bool find_name(void *context, const char *name, double *value)
{
    const struct scope *const scope = context;
    if (find_narrowed(scope, name, value))
        return true;
    const json_t *const parameter = json_object_get(scope->one->parameters, name);
    const bool is_counter = notice_counter(scope, name, NULL);
    *value = is_counter ? tally_total(scope->tally, name) : json_number_value(parameter);
    return parameter || is_counter;
}

double case_value(const struct lab_case *one, const char *formula)
{
    double value = 0;
    if (formula)
        g_free(formula_value(formula, &(struct names){find_name, &(struct scope){.one = one}},
                             &value));
    return value;
}

bool check_formula(const struct definition *lab, const struct ini_entry *entry,
                   const struct lab_case *one, GError **error)
{
    double value;
    g_autofree char *mistake = formula_value(
        entry->value, &(struct names){find_name, &(struct scope){.one = one}}, &value);
    return !mistake || LAB_MISTAKE(lab, entry->line, error, "%s", mistake);
}

struct comparison rule_compare(const struct rule *rule, const struct lab_case *one,
                               const json_t *tally)
{
    struct comparison comparison;
    struct scope scope = {.one = one, .counters = true, .tally = tally};
    g_free(formula_compare(rule->formula, &(struct names){find_name, &scope}, &comparison));
    return comparison;
}

bool rule_applies(const struct rule *rule, const struct lab_case *one)
{
    return g_ptr_array_find(rule->cases, one, NULL);
}

void rule_free(struct rule *rule)
{
    g_ptr_array_unref(rule->cases);
    g_free(rule->counter);
    g_free(rule->narrowed_by);
    g_free(rule);
}

static bool read_rule_cases(const struct definition *lab, const struct ini_section *section,
                            struct rule *rule, GError **error)
{
    const struct ini_entry *const entry = ini_entry(section, "cases");
    if (!entry) {
        EACH (struct lab_case, one, lab->cases)
            if (!one->fault)
                g_ptr_array_add(rule->cases, one);
        return !rule->spoil || LAB_MISTAKE(lab, section->line, error, "`spoil` needs `cases`");
    }
    g_auto(GStrv) names = text_words(entry->value);
    for (char **name = names; *name; name++) {
        const struct lab_case *const one = definition_case(lab, *name, NULL);
        if (!one)
            return LAB_MISTAKE(lab, entry->line, error, "there is no case '%s'", *name);
        g_ptr_array_add(rule->cases, (struct lab_case *)one);
    }
    return true;
}

static bool check_rule(const struct definition *lab, const struct ini_section *section,
                       struct rule *rule, GError **error)
{
    if (rule->spoil &&
        !g_strv_contains((const char *[]){"local", "tile", "image", "pipe", "hand-off", NULL},
                         rule->spoil))
        return LAB_MISTAKE(lab, ini_entry(section, "spoil")->line, error,
                           "only local, tile, image, pipe and hand-off can be spoilt");
    rule->source = rule->spoil ? COUNTED_KERNEL : COUNTED_HOST;
    bool inspected = false;
    EACH (const struct lab_case, one, rule->cases) {
        struct comparison unused;
        struct scope scope = {.one = one, .counters = true, .noticed = rule};
        g_autofree char *mistake =
            rule->formula
                ? formula_compare(rule->formula, &(struct names){find_name, &scope}, &unused)
                : NULL;
        if (mistake)
            return LAB_MISTAKE(lab, ini_entry(section, "rule")->line, error, "%s (case %s)",
                               mistake, one->name);
        inspected |= !one->large;
    }
    return (rule->cases->len > 0 && (inspected || rule->source == COUNTED_HOST)) ||
           LAB_MISTAKE(lab, section->line, error, "[%s] needs a case that is not large",
                       section->name);
}

static bool read_rule(struct definition *lab, const struct ini_section *section, GError **error)
{
    struct rule *const rule = g_new0(struct rule, 1);
    rule->cases = g_ptr_array_new();
    g_ptr_array_add(lab->rules, rule);
    rule->name = strchr(section->name, ' ') + 1;
    rule->required = g_str_has_prefix(section->name, "require ");
    rule->spoil = rule->required ? ini_value(section, "spoil") : NULL;
    rule->read = ini_value(section, "read") ? ini_value(section, "read") : lab->read;
    return (rule->spoil || read_text(lab, section, "rule", &rule->formula, error)) &&
           read_text(lab, section, "why", &rule->why, error) &&
           read_rule_cases(lab, section, rule, error) && check_rule(lab, section, rule, error);
}

bool read_rules(struct definition *lab, GError **error)
{
    EACH (const struct ini_section, section, lab->ini->sections)
        if ((g_str_has_prefix(section->name, "require ") ||
             g_str_has_prefix(section->name, "budget ")) &&
            !read_rule(lab, section, error))
            return false;
    return true;
}
