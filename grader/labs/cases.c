// The [cases] of lab.ini:  NAME = regular|awkward [large] [example] [part=P] [fault=F] KEY=NUMBER...
#include <string.h>

#include "core/list.h"
#include "core/text.h"
#include "labs/sections.h"

void lab_case_free(struct lab_case *one)
{
    if (!one)
        return;
    g_free(one->name);
    g_free(one->part);
    g_free(one->fault);
    g_free(one->shown);
    json_decref(one->parameters);
    g_free(one);
}

static void set_text(char **field, const char *text)
{
    g_free(*field);
    *field = g_strdup(text);
}

// Gives null, or what is wrong.
static char *take_setting(struct lab_case *one, const char *key, const char *text)
{
    if (strcmp(key, "part") == 0 || strcmp(key, "fault") == 0) {
        set_text(strcmp(key, "part") == 0 ? &one->part : &one->fault, text);
        return NULL;
    }
    if (counter_find(key))
        return g_strdup_printf("'%s' is a counter, so it cannot name a parameter", key);
    double value;
    char *const mistake = formula_value(text, NULL, &value);
    json_object_set_new(one->parameters, key, json_real(value));
    g_autofree char *before = one->shown;
    one->shown = g_strdup_printf("%s%s%s=%.10g", before, *before ? ", " : "", key, value);
    return mistake;
}

static char *take_word(struct lab_case *one, char *word)
{
    char *const equals = strchr(word, '=');
    if (equals) {
        *equals = '\0';
        return take_setting(one, word, equals + 1);
    }
    one->awkward |= strcmp(word, "awkward") == 0;
    one->large |= strcmp(word, "large") == 0;
    one->example |= strcmp(word, "example") == 0;
    return g_strv_contains((const char *[]){"regular", "awkward", "large", "example", NULL}, word)
               ? NULL
               : g_strdup_printf("'%s' is none of regular, awkward, large, example and KEY=NUMBER",
                                 word);
}

struct lab_case *read_case(const struct definition *lab, const struct ini_entry *entry,
                           GError **error)
{
    struct lab_case *const one = g_new(struct lab_case, 1);
    *one = (struct lab_case){.name = g_strdup(entry->key),
                             .part = g_strdup(""),
                             .shown = g_strdup(""),
                             .parameters = json_object()};
    g_auto(GStrv) words = text_words(entry->value);
    for (char **word = words; *word; word++) {
        g_autofree char *mistake = take_word(one, *word);
        if (mistake) {
            LAB_MISTAKE(lab, entry->line, error, "%s", mistake);
            lab_case_free(one);
            return NULL;
        }
    }
    return one;
}

// Marks for the output are given by part and kind, so each needs a case that is always run.
static bool has_small_case(const struct definition *lab, const char *part, bool awkward)
{
    EACH (const struct lab_case, one, lab->cases)
        if (!one->large && !one->fault && one->awkward == awkward && strcmp(one->part, part) == 0)
            return true;
    return false;
}

bool read_cases(struct definition *lab, GError **error)
{
    const struct ini_section *const section = ini_section(lab->ini, "cases");
    if (!section)
        return LAB_MISTAKE(lab, 0, error, "there is no [cases] section");
    EACH (struct ini_entry, entry, section->entries) {
        entry->used = true;
        struct lab_case *const one = read_case(lab, entry, error);
        if (!one)
            return false;
        g_ptr_array_add(lab->cases, one);
    }
    EACH (const struct lab_case, one, lab->cases)
        if (!has_small_case(lab, one->part, false) || !has_small_case(lab, one->part, true))
            return LAB_MISTAKE(lab, section->line, error,
                               "%s%s needs a regular and an awkward case that are not large",
                               *one->part ? "part " : "the lab", one->part);
    return true;
}

const struct lab_case *definition_case(const struct definition *lab, const char *name,
                                       GError **error)
{
    const struct lab_case *regular = NULL;
    g_autoptr(GString) fix = g_string_new("choose one of:");
    EACH (const struct lab_case, one, lab->cases) {
        if (name ? strcmp(one->name, name) == 0 : one->example)
            return one;
        if (!regular && !one->awkward)
            regular = one;
        g_string_append_printf(fix, " %s", one->name);
    }
    for (int kind = 0; name && kind < KIND_COUNT && lab->time.cases[kind]; kind++)
        if (strcmp(lab->time.cases[kind]->name, name) == 0)
            return lab->time.cases[kind];
    if (!name)
        return regular;
    refuse(error, fix->str, "%s has no case '%s'", lab->name, name);
    return NULL;
}
