// The HTML format: for each result the verdict, the findings, what it cost, and the details.
#include "render/html.h"

#include "core/counters.h"
#include "core/fields.h"
#include "core/list.h"
#include "figures/figures.h"
#include "figures/quantity.h"
#include "render/render.h"

enum { MOST_ACCESS_FIGURES = 3 };
static const double meter_headroom = 1.15; // so that a budget's tick is never at the very end

static bool has_score(const struct result *result)
{
    return result->title && result->status != STATUS_INCOMPLETE;
}

static void write_marks(GString *page, const struct result *result)
{
    markup(page, "<div class=\"marks\">\n");
    for (int i = 0; i < ASPECT_COUNT; i++) {
        const unsigned earned = result->earned[i];
        const unsigned weight = result->weight[i];
        if (weight == 0)
            continue;
        markup(
            page,
            "<div><p><span>%s</span> <span><b>%u</b><span class=\"soft\"> / %u</span></span></p>",
            aspect_names[i], earned, weight);
        html_meter(page, earned == weight ? STATUS_PASS : STATUS_INCOMPLETE,
                   (double)earned / weight, 0);
        markup(page, "</div>\n");
    }
    markup(page, "</div>\n");
}

static void write_verdict(GString *page, const struct result *result)
{
    markup(page, "<header><p class=\"kicker\">Fenceline · %s</p><h1>%s</h1>\n<p class=\"verdict\">",
           result->title ? result->name : "check", result->title ? result->title : result->name);
    html_status(page, result->status);
    if (has_score(result))
        markup(page, " <span class=\"score soft\"><b>%u</b> / %d</span>", result_score(result),
               FULL_SCORE);
    else if (result->status != STATUS_INCOMPLETE)
        markup(page, " <span class=\"soft\">%s</span>",
               counted(result->findings->len, "finding", "findings").text);
    markup(page, "</p>\n");
    if (has_score(result))
        write_marks(page, result);
    markup(page, "</header>\n");
}

// `text` may be null.
static void write_entry(GString *page, const char *term, const char *text)
{
    if (!text)
        return;
    markup(page, "<dt>%s</dt><dd>", term);
    html_prose(page, text);
    markup(page, "</dd>\n");
}

static void write_obstacle(GString *page, const struct result *result)
{
    if (result->status != STATUS_INCOMPLETE)
        return;
    markup(page, "<section class=\"card incomplete\"><header><h3>A check could not run, so there "
                 "is no verdict yet</h3></header><dl>");
    write_entry(page, "Why", result->reason);
    write_entry(page, "Fix", result->fix);
    markup(page, "</dl></section>\n");
}

static void write_notices(GString *page, const struct result *result)
{
    markup(page, "<dl>");
    EACH (const char, notice, result->notices)
        write_entry(page, "Note", notice);
    markup(page, "</dl>\n");
}

static void write_budget(GString *page, const struct budget_result *budget)
{
    const double scale = meter_headroom * MAX(MAX(budget->spent, budget->allowed), 1);
    markup(page,
           "<div class=\"budget\"><p><span><b>%s</b>%s</span> <span><b>%.8g</b> against "
           "%.8g</span></p>",
           budget->name, budget->met ? "" : ": missed", budget->spent, budget->allowed);
    html_meter(page, budget->met ? STATUS_PASS : STATUS_FAIL, budget->spent / scale,
               MAX(budget->allowed / scale, G_MINDOUBLE));
    markup(page, "<div class=\"soft\"><code>%s</code> in the case “%s”</div></div>\n", budget->rule,
           budget->case_name);
}

static bool is_beside_a_finding(const struct result *result, const json_t *trace)
{
    EACH (const struct finding, finding, result->findings)
        if (html_trace_of(result, finding) == trace)
            return true;
    return false;
}

// The accesses that waste most; or, if none wastes anything, one that shows what is right.
static void write_accesses(GString *page, const struct result *result)
{
    g_autoptr(json_t) left = json_copy(result->traces);
    for (int rank = 0, shown = 0; shown < MOST_ACCESS_FIGURES; rank++) {
        const json_t *const trace = traces_choose(left, &(struct trace_choice){.kind = "access"});
        if (!trace || (rank > 0 && trace_waste(trace) <= 0))
            return;
        if (!is_beside_a_finding(result, trace)) {
            if (shown++ == 0)
                markup(page, "<h2>How a GPU would reach memory</h2>\n");
            html_figure(page, draw_access(trace));
        }
        size_t place = 0;
        while (json_array_get(left, place) != trace)
            place++;
        json_array_remove(left, place);
    }
}

static void write_timing(GString *page, const struct result *result)
{
    if (result->timing.pairs == 0)
        return;
    markup(page, "<h2>Time against the baseline</h2>\n");
    html_figure(page, draw_timing(&result->timing));
}

// One command has no order to show.
static void write_timeline(GString *page, const struct result *result)
{
    const json_t *const trace =
        traces_choose(result->traces, &(struct trace_choice){.kind = "timeline"});
    size_t enqueued = 0;
    size_t i;
    const json_t *command;
    json_array_foreach (json_object_get(trace, "commands"), i, command)
        enqueued += !field_is(command, "class", "wait");
    if (enqueued < 2)
        return;
    markup(page, "<h2>The order of commands</h2>\n");
    html_figure(page, draw_timeline(trace));
}

static void write_cases(GString *page, const struct result *result)
{
    if (result->cases->len == 0)
        return;
    markup(page, "<details><summary>The output in each case</summary><dl>");
    const char *stage = NULL;
    EACH (const struct case_result, one, result->cases) {
        if (g_strcmp0(stage, one->stage) != 0) {
            g_string_append(page, stage ? "</dd>" : "");
            markup(page, "<dt>%s</dt><dd class=\"cases\">", stage = one->stage);
        }
        markup(page, "<span class=\"badge %s\" title=\"%s\">%s</span>",
               status_name(one->right ? STATUS_PASS : STATUS_FAIL), one->right ? "right" : "wrong",
               one->name);
    }
    markup(page, "</dd></dl></details>\n");
}

// The line that spent the most is named, since that is where to look.
static void write_tally(GString *page, json_t *entry)
{
    const char *const kernel = field_text(entry, "kernel");
    g_autoptr(json_t) tally = json_pack("[O]", entry);
    markup(page,
           "<div class=\"table\"><table><caption>%s%s</caption>\n<tr><th>Counter</th><th "
           "class=\"number\">Total</th><th class=\"number\">Most on line</th><th>What it "
           "counts</th></tr>\n",
           *kernel ? "Kernel " : "Host", kernel);
    const char *name;
    const json_t *amount;
    json_object_foreach (json_object_get(entry, "counters"), name, amount) {
        if (json_number_value(amount) == 0)
            continue;
        const struct counter *const counter = counter_find(name);
        struct mark *const spender = tally_spender(tally, name, "");
        markup(page,
               "<tr><td><code>%s</code></td><td class=\"number\">%.10g</td><td "
               "class=\"number\">%.0u</td><td class=\"soft\">%s</td></tr>\n",
               name, json_number_value(amount), spender ? spender->line : 0,
               counter ? counter->meaning : "");
        if (spender)
            mark_free(spender);
    }
    markup(page, "</table></div>\n");
}

static void write_details(GString *page, const struct result *result)
{
    if (result->cases->len + json_array_size(result->costs) + json_object_size(result->sources) > 0)
        markup(page, "<h2>Details</h2>\n");
    write_cases(page, result);
    if (json_array_size(result->costs) > 0) {
        markup(page, "<details><summary>Counters</summary>\n");
        for (size_t i = 0; i < json_array_size(result->costs); i++)
            write_tally(page, json_array_get(result->costs, i));
        markup(page, "</details>\n");
    }
    html_sources(page, result);
    markup(page, "<footer>");
    if (result->device)
        markup(page, "%s (%s) · ", result->device, result->driver ? result->driver : "");
    if (result->title && result->seed != SECRET_SEED)
        markup(page, "seed %" G_GUINT64_FORMAT " · ", result->seed);
    markup(page, "Fenceline %s</footer>\n", result->grader ? result->grader : "");
}

void html_result(GString *page, const struct result *result, const char *id)
{
    markup(page, "<article id=\"%s\">\n", id);
    write_verdict(page, result);
    write_obstacle(page, result);
    if (result->notices->len > 0)
        write_notices(page, result);
    if (result->findings->len > 0)
        markup(page, "<h2>%s</h2>\n",
               result->findings->len > 1 ? "What to mend, first things first" : "What to mend");
    EACH (const struct finding, finding, result->findings)
        html_finding(page, result, finding);
    if (result->budgets->len > 0)
        markup(page, "<h2>Cost against budget</h2>\n");
    EACH (const struct budget_result, budget, result->budgets)
        write_budget(page, budget);
    write_timing(page, result);
    write_accesses(page, result);
    write_timeline(page, result);
    write_details(page, result);
    markup(page, "</article>\n");
}

static void write_overview(GString *page, const GPtrArray *results)
{
    markup(
        page,
        "<p class=\"kicker\">Fenceline</p><h1>%u labs</h1>\n<div class=\"table\"><table>\n"
        "<tr><th>Lab</th><th>Status</th><th class=\"number\">Score</th><th>First error</th></tr>\n",
        results->len);
    for (guint i = 0; i < results->len; i++) {
        const struct result *const result = results->pdata[i];
        const struct finding *const first = result_first_error(result);
        markup(page, "<tr><td><a href=\"#result-%u\">%s</a></td><td>", i + 1, result->name);
        html_status(page, result->status);
        markup(page, "</td><td class=\"number\">%s</td><td><code>%s</code></td></tr>\n",
               has_score(result) ? quantity(result_score(result), "").text : "",
               first ? first->code : "");
    }
    markup(page, "</table></div>\n");
}

void render_html(FILE *out, const GPtrArray *results)
{
    const struct result *const first = results->len > 0 ? results->pdata[0] : NULL;
    g_autofree char *title =
        g_strdup_printf("%s: %s", results->len == 1 ? first->name : "Fenceline",
                        status_name(results_status(results)));
    g_autoptr(GString) page = g_string_new("");
    html_open(page, title);
    if (results->len != 1)
        write_overview(page, results);
    for (guint i = 0; i < results->len; i++) {
        g_autofree char *id = g_strdup_printf("result-%u", i + 1);
        html_result(page, results->pdata[i], id);
    }
    html_close(page);
    fputs(page->str, out);
}
