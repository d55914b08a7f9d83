// The text format: the first finding in full, the others in a line each, and the verdict.
#include "render/text.h"

#include <string.h>

#include "core/fields.h"
#include "core/list.h"
#include "render/render.h"
#include "render/terminal.h"

static void print_brief(FILE *out, const struct finding *finding)
{
    const struct mark *const place = finding_place(finding);
    say(out, INK_PLAIN, " also: %s[%s]", finding->warning ? "warning" : "error", finding->code);
    if (place)
        say(out, INK_PLAIN, place->line ? " at %s:%u" : " in %s", place->file, place->line);
    fputc('\n', out);
}

// A grade shows one cause at a time. `check` has no next step to offer, so it shows all.
static void print_findings(FILE *out, const struct result *result, const struct finding *shown)
{
    EACH (const struct finding, finding, result->findings) {
        if (finding == shown)
            continue;
        if (result->title && (shown || finding != result->findings->pdata[0])) {
            print_brief(out, finding);
            continue;
        }
        if (finding != result->findings->pdata[0])
            fputc('\n', out);
        print_finding(out, finding);
    }
    if (result->findings->len > 0)
        fputc('\n', out);
}

static void print_measures(FILE *out, const struct result *result)
{
    EACH (const struct budget_result, budget, result->budgets)
        say(out, INK_PLAIN, "  cost: %s %.8g, budget %s%.8g%s\n", budget->name, budget->spent,
            strstr(budget->rule, ">=") ? "at least " : "", budget->allowed,
            budget->met ? "" : " (missed)");
    const struct timing *const timing = &result->timing;
    if (timing->pairs > 0)
        say(out, INK_PLAIN,
            "  time: %.2fx the baseline (%.2f to %.2f), limit %gx; %.3g ms against %.3g\n",
            timing->ratio, timing->low, timing->high, timing->limit, timing->seconds * 1e3,
            timing->baseline_seconds * 1e3);
}

static void print_verdict(FILE *out, const struct result *result)
{
    say(out, INK_STRONG, "%s: ", result->name);
    say(out, status_ink(result->status), "%s", status_name(result->status));
    if (result->title && result->status != STATUS_INCOMPLETE) {
        say(out, INK_PLAIN, ", %u/%d", result_score(result), FULL_SCORE);
        const char *separator = " (";
        for (int i = 0; i < ASPECT_COUNT; i++)
            if (result->weight[i] > 0) {
                say(out, INK_PLAIN, "%s%s %u/%u", separator, aspect_names[i], result->earned[i],
                    result->weight[i]);
                separator = ", ";
            }
        fputc(')', out);
    }
    fputc('\n', out);
}

void print_result(FILE *out, const struct result *result, const struct finding *shown)
{
    print_findings(out, result, shown);
    print_verdict(out, result);
    if (result->reason)
        say(out, INK_PLAIN, "  why: %s\n", result->reason);
    if (result->fix)
        say(out, INK_PLAIN, "  fix: %s\n", result->fix);
    print_measures(out, result);
    if (result->title && result->device) {
        say(out, INK_PLAIN, "  device: %s (%s)", result->device, result->driver);
        if (result->seed != SECRET_SEED)
            say(out, INK_PLAIN, ", seed %" G_GUINT64_FORMAT, result->seed);
        fputc('\n', out);
    }
    EACH (const char, notice, result->notices)
        say(out, INK_PLAIN, "  note: %s\n", notice);
}

// Prints the counters that are not zero, in lines that fit a terminal.
static void print_counters(FILE *out, json_t *counters, int indent)
{
    enum { WIDTH = 80 };
    int column = 0;
    const char *name;
    const json_t *amount;
    json_object_foreach (counters, name, amount) {
        if (json_number_value(amount) == 0)
            continue;
        g_autofree char *item = g_strdup_printf("%s %.10g", name, json_number_value(amount));
        const bool fits = column > 0 && column + (int)strlen(item) + 3 <= WIDTH;
        say(out, INK_PLAIN, "%s%*s%s",
            column == 0 ? ""
            : fits      ? ","
                        : ",\n",
            fits ? 1 : indent, "", item);
        column = (fits ? column + 2 : indent) + (int)strlen(item);
    }
    if (column > 0)
        fputc('\n', out);
}

void print_costs(FILE *out, const struct result *result)
{
    size_t i;
    const json_t *entry;
    json_array_foreach (result->costs, i, entry) {
        const char *const kernel = field_text(entry, "kernel");
        say(out, INK_STRONG, "%s%s\n", *kernel ? "kernel " : "host", kernel);
        print_counters(out, json_object_get(entry, "counters"), 2);
        size_t j;
        const json_t *line;
        json_array_foreach (json_object_get(entry, "lines"), j, line) {
            g_autofree char *text = g_strdup(field_text(line, "text"));
            say(out, INK_MARGIN, "%4.0f | ", field_number(line, "line"));
            say(out, INK_PLAIN, "%s\n", g_strstrip(text));
            print_counters(out, json_object_get(line, "counters"), 9);
        }
        fputc('\n', out);
    }
}

void print_totals(FILE *out, const GPtrArray *results)
{
    unsigned counts[STATUS_INCOMPLETE + 1] = {0};
    EACH (const struct result, result, results)
        counts[result->status]++;
    if (results->len > 1)
        say(out, INK_STRONG, "%u labs: %u pass, %u fail, %u incomplete\n", results->len,
            counts[STATUS_PASS], counts[STATUS_FAIL], counts[STATUS_INCOMPLETE]);
}

void render_text(FILE *out, const GPtrArray *results)
{
    EACH (const struct result, result, results) {
        print_result(out, result, NULL);
        if (results->len > 1)
            fputc('\n', out);
    }
    print_totals(out, results);
}
