// The readers of lab.ini's sections, for definition.c. Each is false, with an error, at a mistake.
#ifndef FENCELINE_SECTIONS_H
#define FENCELINE_SECTIONS_H

#include "labs/definition.h"

#define LAB_INI_FIX "correct it; book/manual/writing-labs.md describes lab.ini"
#define LAB_MISTAKE(lab, line, error, ...)                                                         \
    ini_mistake((lab)->ini, line, error, LAB_INI_FIX, __VA_ARGS__)

bool read_cases(struct definition *lab, GError **error);
bool read_rules(struct definition *lab, GError **error);

// Reads "n=251 part=sums ...". Null at a mistake.
struct lab_case *read_case(const struct definition *lab, const struct ini_entry *entry,
                           GError **error);

// Whether a formula of the case's parameters can be evaluated.
bool check_formula(const struct definition *lab, const struct ini_entry *entry,
                   const struct lab_case *one, GError **error);

// A setting that must be there.
bool read_text(const struct definition *lab, const struct ini_section *section, const char *key,
               const char **text, GError **error);

void lab_case_free(struct lab_case *one);
void rule_free(struct rule *rule);

#endif
