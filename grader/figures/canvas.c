// Draws shapes and text as SVG; see canvas.h.
#include "figures/canvas.h"

#include <math.h>
#include <string.h>

#include "core/text.h"
#include "figures/markup.h"
#include "figures/theme.h"

enum { HEAD_LENGTH = 7, HEAD_WIDTH = 7, KEY_WIDTH = 24, KEY_HEIGHT = 12, KEY_GAP = 6 };
static const double baseline_drop = 4.5; // from the middle of a line of text

static void write_wrapped(struct canvas *canvas, const char *style, const char *text);

struct canvas *canvas_new(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    struct canvas *const canvas = g_new(struct canvas, 1);
    *canvas = (struct canvas){g_string_new(""), g_strdup_vprintf(format, arguments),
                              g_string_new(""), CANVAS_MARGIN};
    va_end(arguments);
    write_wrapped(canvas, "title", canvas->title);
    canvas->bottom += 2;
    return canvas;
}

void canvas_free(struct canvas *canvas)
{
    g_string_free(canvas->shapes, TRUE);
    g_string_free(canvas->description, TRUE);
    g_free(canvas->title);
    g_free(canvas);
}

void canvas_box(struct canvas *canvas, const char *style, struct box box)
{
    markup(
        canvas->shapes,
        "<rect class=\"%s\" x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" rx=\"%.1f\"/>\n",
        style, box.x, box.y, box.width, box.height, MIN(2, box.width / 8));
}

void canvas_line(struct canvas *canvas, const char *style, struct spot from, struct spot to)
{
    canvas_path(canvas, style, (struct spot[]){from, to}, 2, false);
}

void canvas_path(struct canvas *canvas, const char *style, const struct spot *spots, size_t count,
                 bool closed)
{
    markup(canvas->shapes, "<path class=\"%s\" d=\"", style);
    for (size_t i = 0; i < count; i++)
        markup(canvas->shapes, "%c%.1f %.1f", i == 0 ? 'M' : 'L', spots[i].x, spots[i].y);
    markup(canvas->shapes, "%s\"/>\n", closed ? "z" : "");
}

void canvas_curve(struct canvas *canvas, const char *style, struct spot from, struct spot to)
{
    const double middle = (from.y + to.y) / 2;
    markup(canvas->shapes, "<path class=\"%s\" d=\"M%.1f %.1fC%.1f %.1f %.1f %.1f %.1f %.1f\"/>\n",
           style, from.x, from.y, from.x, middle, to.x, middle, to.x, to.y);
}

void canvas_arrow(struct canvas *canvas, struct spot from, struct spot to)
{
    const double neck = to.y - HEAD_LENGTH;
    const struct spot head[] = {
        to, {to.x - HEAD_WIDTH / 2.0, neck}, {to.x + HEAD_WIDTH / 2.0, neck}};
    canvas_curve(canvas, "line", from, (struct spot){to.x, neck});
    canvas_path(canvas, "head", head, G_N_ELEMENTS(head), true);
}

void canvas_text(struct canvas *canvas, const char *style, enum anchor anchor, struct spot at,
                 const char *format, ...)
{
    static const char *const anchors[] = {"start", "middle", "end"};
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    markup(canvas->shapes,
           "<text class=\"%s\" x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>\n", style, at.x,
           at.y + baseline_drop, anchors[anchor], text);
}

// In ems.
static double character_width(gunichar character)
{
    if (character > G_MAXINT8)
        return g_unichar_iswide(character) ? 1.05 : 0.75;
    if (strchr(" iljtfr.,:;'|()[]/-", (int)character))
        return 0.35;
    return strchr("mwMW@%", (int)character) ? 0.95 : g_ascii_isupper(character) ? 0.72 : 0.6;
}

double text_width(const char *style, const char *text)
{
    const bool code = strstr(style, "code");
    const double em = strstr(style, "title")    ? 15.5
                      : strstr(style, "small")  ? 12
                      : strstr(style, "strong") ? 14
                      : *style                  ? 13
                                                : 13.5;
    g_autofree char *printable = text_printable(text);
    double width = 0;
    for (const char *at = printable; *at; at = g_utf8_next_char(at))
        width += code && g_ascii_isprint(*at) ? 0.6 : character_width(g_utf8_get_char(at));
    return width * em;
}

char *text_fitted(const char *style, const char *text, double width)
{
    g_autofree char *printable = text_printable(text);
    if (text_width(style, printable) <= width)
        return g_steal_pointer(&printable);
    // No character is narrower than a pixel.
    for (long length = MIN(g_utf8_strlen(printable, -1), (long)MAX(width, 0));; length--) {
        g_autofree char *start = g_utf8_substring(printable, 0, length);
        g_autofree char *cut = g_strconcat(start, "…", NULL);
        if (length == 0 || text_width(style, cut) <= width)
            return g_steal_pointer(&cut);
    }
}

static void write_wrapped(struct canvas *canvas, const char *style, const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word;) {
        g_autofree char *line = text_fitted(style, *word++, CANVAS_INNER);
        for (; *word; word++) {
            g_autofree char *longer = g_strjoin(" ", line, *word, NULL);
            if (text_width(style, longer) > CANVAS_INNER)
                break;
            g_free(line);
            line = g_steal_pointer(&longer);
        }
        canvas_text(canvas, style, ANCHOR_START,
                    (struct spot){CANVAS_MARGIN, canvas->bottom + LINE_HEIGHT / 2.0}, "%s", line);
        canvas->bottom += LINE_HEIGHT;
    }
}

void canvas_paragraph(struct canvas *canvas, const char *style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    write_wrapped(canvas, style, text);
    g_string_append_printf(canvas->description, "%s\n", text);
}

struct box canvas_key(struct canvas *canvas, double *pen, const char *label)
{
    g_autofree char *text = text_fitted("soft", label, CANVAS_INNER - KEY_WIDTH - KEY_GAP);
    const double width = KEY_WIDTH + KEY_GAP + text_width("soft", text);
    if (*pen == 0 || *pen + width > CANVAS_WIDTH - CANVAS_MARGIN) {
        *pen = CANVAS_MARGIN;
        canvas->bottom += LINE_HEIGHT + 2;
    }
    const double middle = canvas->bottom - LINE_HEIGHT / 2.0;
    const struct box symbol = {*pen, middle - KEY_HEIGHT / 2.0, KEY_WIDTH, KEY_HEIGHT};
    canvas_text(canvas, "soft", ANCHOR_START, (struct spot){*pen + KEY_WIDTH + KEY_GAP, middle},
                "%s", text);
    *pen += width + 2 * KEY_GAP;
    return symbol;
}

void canvas_write(const struct canvas *canvas, bool alone, GString *out)
{
    const double height = ceil(canvas->bottom + CANVAS_MARGIN);
    markup(out,
           "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 %d %.0f\" width=\"%d\" "
           "height=\"%.0f\" class=\"palette\" role=\"img\">\n<title>%s</title>\n<desc>%s</desc>\n",
           CANVAS_WIDTH, height, CANVAS_WIDTH, height, canvas->title, canvas->description->str);
    if (alone) {
        g_autoptr(GString) css = g_string_new("");
        theme_for_picture(css);
        markup(out, "<style>%s</style><rect class=\"ground\" width=\"100%%\" height=\"100%%\"/>\n",
               css->str);
    }
    g_string_append_printf(out, "%s</svg>\n", canvas->shapes->str);
}
