// The parts of a self-contained HTML page, which has no script and loads nothing. Write a page's
// own parts with markup(), which keeps its arguments text; html.css has the classes.
//
//     html_open(page, "Class of 2027");
//     markup(page, "<h1>%s</h1>", name);
//     html_result(page, result, "lab-1");
//     html_close(page);
#ifndef FENCELINE_HTML_H
#define FENCELINE_HTML_H

#include "core/result.h"
#include "figures/canvas.h"
#include "figures/markup.h"

void html_open(GString *page, const char *title);
void html_close(GString *page);

// "pass", "fail" or "incomplete", as a badge.
void html_status(GString *page, enum status status);

// A bar that is `share` full, in the colour of `status`, with a tick at `tick` if that is above 0.
void html_meter(GString *page, enum status status, double share, double tick);

// Frees `canvas`, and does nothing if it is null.
void html_figure(GString *page, struct canvas *canvas);

// Text in which `this` is code.
void html_prose(GString *page, const char *text);

// All of one result, fresh or from result_from_json, as an <article>. It reads no file.
void html_result(GString *page, const struct result *result, const char *id);

// Parts of that article: a finding with its lines and its picture, and the files in full.
void html_finding(GString *page, const struct result *result, const struct finding *finding);
void html_sources(GString *page, const struct result *result);

// The trace that shows what a finding is about, or null.
const json_t *html_trace_of(const struct result *result, const struct finding *finding);

#endif
