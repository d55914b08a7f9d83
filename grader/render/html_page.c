// The skeleton of a page, and the small parts that all pages share; see html.h.
#include "render/html.h"

#include "figures/theme.h"

EMBED_TEXT(page_css, "grader/render/html.css");

// The markup is well-formed XML too, so that tests can be strict with it.
void html_open(GString *page, const char *title)
{
    markup(page,
           "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"/>\n"
           "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>\n"
           "<meta http-equiv=\"Content-Security-Policy\" "
           "content=\"default-src 'none'; style-src 'unsafe-inline'\"/>\n"
           "<title>%s</title>\n<style>\n",
           title);
    theme_for_page(page);
    g_string_append(page, page_css);
    markup(page, "</style></head>\n<body><main>\n");
}

void html_close(GString *page)
{
    markup(page, "</main></body></html>\n");
}

void html_status(GString *page, enum status status)
{
    markup(page, "<span class=\"badge %s\">%s</span>", status_name(status), status_name(status));
}

static double percent(double share)
{
    return share > 0 ? 100 * MIN(share, 1) : 0;
}

void html_meter(GString *page, enum status status, double share, double tick)
{
    markup(page,
           "<span class=\"meter %s\" aria-hidden=\"true\"><span style=\"width: %.1f%%\"></span>",
           status_name(status), percent(share));
    if (tick > 0)
        markup(page, "<b style=\"left: %.1f%%\"></b>", percent(tick));
    markup(page, "</span>");
}

void html_figure(GString *page, struct canvas *canvas)
{
    if (!canvas)
        return;
    markup(page, "<figure>");
    canvas_write(canvas, false, page);
    markup(page, "</figure>\n");
    canvas_free(canvas);
}

void html_prose(GString *page, const char *text)
{
    g_auto(GStrv) parts = g_strsplit(text, "`", -1);
    for (size_t i = 0; parts[i]; i++)
        if (i % 2 == 1 && parts[i + 1])
            markup(page, "<code>%s</code>", parts[i]);
        else
            markup(page, "%s%s", i % 2 == 1 ? "`" : "", parts[i]);
}
