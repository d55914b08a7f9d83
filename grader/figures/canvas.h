// A picture in the making. It is CANVAS_WIDTH wide, which a phone shows whole, and grows downwards.
// `style` is always classes of book/theme/figure.css, so that pictures follow light and dark.
#ifndef FENCELINE_CANVAS_H
#define FENCELINE_CANVAS_H

#include <glib.h>
#include <stdbool.h>

enum { CANVAS_WIDTH = 540, CANVAS_MARGIN = 8, CANVAS_INNER = CANVAS_WIDTH - 2 * CANVAS_MARGIN };
enum { LINE_HEIGHT = 18 };

struct canvas {
    GString *shapes;
    char *title;
    GString *description; // for those who cannot see it
    double bottom;        // of what has been drawn; whoever draws moves it
};

struct spot {
    double x, y;
};

struct box {
    double x, y, width, height;
};

enum anchor { ANCHOR_START, ANCHOR_MIDDLE, ANCHOR_END };

// A canvas that starts with its title, which is its one claim.
struct canvas *canvas_new(const char *format, ...) G_GNUC_PRINTF(1, 2);
void canvas_free(struct canvas *canvas);
typedef struct canvas Canvas;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Canvas, canvas_free)

void canvas_box(struct canvas *canvas, const char *style, struct box box);
void canvas_line(struct canvas *canvas, const char *style, struct spot from, struct spot to);

// A line through `count` spots; or, if `closed`, a polygon.
void canvas_path(struct canvas *canvas, const char *style, const struct spot *spots, size_t count,
                 bool closed);

// These two leave and arrive straight down.
void canvas_curve(struct canvas *canvas, const char *style, struct spot from, struct spot to);
void canvas_arrow(struct canvas *canvas, struct spot from, struct spot to);

// One line of text, centred on `at.y`.
void canvas_text(struct canvas *canvas, const char *style, enum anchor anchor, struct spot at,
                 const char *format, ...) G_GNUC_PRINTF(5, 6);

// Wrapped text at the bottom, which it moves. It joins the description.
void canvas_paragraph(struct canvas *canvas, const char *style, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

// A legend is a run of keys that wraps. `pen` starts at 0. Gives the room for the key's symbol.
struct box canvas_key(struct canvas *canvas, double *pen, const char *label);

// An estimate that errs on the wide side, since the reader's typeface is not known.
double text_width(const char *style, const char *text);

// `text`, cut short with an ellipsis if it is wider than `width`; for g_free.
char *text_fitted(const char *style, const char *text, double width);

// Appends the <svg> element. One that stands `alone` brings its colours and its background.
void canvas_write(const struct canvas *canvas, bool alone, GString *out);

#endif
