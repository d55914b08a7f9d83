// Draws a time against the baseline's and the limit, on one axis of ratios.
#include <math.h>

#include "figures/axis.h"
#include "figures/figures.h"
#include "figures/quantity.h"

enum { LEFT = CANVAS_MARGIN + 66, RIGHT_ROOM = 30, BAR_HEIGHT = 20, ROW_HEIGHT = 27, PAD = 8 };

static void draw_row(struct canvas *canvas, const struct axis *axis, const char *style,
                     const char *name, double ratio)
{
    const double length = fmax(axis_position(axis, ratio) - axis->from, 1);
    canvas_text(canvas, "", ANCHOR_END,
                (struct spot){LEFT - PAD, canvas->bottom + BAR_HEIGHT / 2.0}, "%s", name);
    canvas_box(canvas, style, (struct box){axis->from, canvas->bottom, length, BAR_HEIGHT});
    canvas->bottom += ROW_HEIGHT;
}

struct canvas *draw_timing(const struct timing *timing)
{
    const bool over = timing->ratio > timing->limit;
    struct canvas *const canvas =
        canvas_new("It takes %.2f times as long as the baseline, %s the limit of %g", timing->ratio,
                   over ? "over" : "within", timing->limit);
    struct axis axis = {.most = fmax(fmax(timing->high, timing->limit), 1),
                        .from = LEFT,
                        .to = CANVAS_WIDTH - RIGHT_ROOM};
    double ticks[MOST_TICKS];
    const size_t count = axis_round(&axis, ticks);
    const double top = canvas->bottom + LINE_HEIGHT + PAD;
    const double bottom = top + 2 * ROW_HEIGHT + PAD;
    for (size_t i = 0; i < count; i++) {
        const double x = axis_position(&axis, ticks[i]);
        canvas_line(canvas, "grid", (struct spot){x, top}, (struct spot){x, bottom});
        canvas_text(canvas, "soft small", ANCHOR_MIDDLE, (struct spot){x, bottom + PAD + 2}, "%g×",
                    ticks[i]);
    }
    canvas->bottom = top + PAD;
    draw_row(canvas, &axis, "cell", "baseline", 1);
    const double y = canvas->bottom + BAR_HEIGHT / 2.0;
    draw_row(canvas, &axis, over ? "cell bad" : "cell a", "yours", timing->ratio);
    canvas_line(canvas, "spread", (struct spot){axis_position(&axis, timing->low), y},
                (struct spot){axis_position(&axis, timing->high), y});
    const double limit = axis_position(&axis, timing->limit);
    canvas_line(canvas, "barrier", (struct spot){limit, top}, (struct spot){limit, bottom});
    canvas_text(canvas, "strong", ANCHOR_MIDDLE, (struct spot){limit, top - PAD - 2}, "limit");
    canvas->bottom = bottom + LINE_HEIGHT + PAD;
    canvas_paragraph(canvas, "soft",
                     "%s against %s: the medians of %s of runs. The whisker, from %.2f to %.2f, "
                     "holds the true ratio 19 times in 20.",
                     quantity(timing->seconds, "s").text,
                     quantity(timing->baseline_seconds, "s").text,
                     counted(timing->pairs, "pair", "pairs").text, timing->low, timing->high);
    return canvas;
}
