// The pieces of the text format, for commands that print as they go.
#ifndef FENCELINE_RENDER_TEXT_H
#define FENCELINE_RENDER_TEXT_H

#include <stdio.h>

#include "core/result.h"

// The one routine that prints a finding with its lines.
void print_finding(FILE *out, const struct finding *finding);

// The same as a string, for g_free.
char *finding_text(const struct finding *finding);

// The first finding, unless it is `shown` already, and then the verdict.
void print_result(FILE *out, const struct result *result, const struct finding *shown);

// The counters, by kernel and by line.
void print_costs(FILE *out, const struct result *result);

// One line for several labs together; nothing for one.
void print_totals(FILE *out, const GPtrArray *results);

#endif
