// Draws measurements: a panel for each device, with bars for categories and lines for numbers.
#include <math.h>

#include "core/fields.h"
#include "figures/axis.h"
#include "figures/figures.h"
#include "figures/measurements.h"
#include "figures/quantity.h"

enum { PANEL_HEIGHT = 170, PANEL_GAP = 14, BAR_HEIGHT = 17, BAR_GAP = 3, GROUP_GAP = 7, PAD = 8 };
enum { WIDEST_SIDE_LABEL = 190, VALUE_ROOM = 76, RIGHT_ROOM = 30 };

// An axis is logarithmic if its values span more than this factor.
static const double x_span = 12, y_span = 40;

// Series differ in lightness as bars, and in their dashes and markers as lines.
static const struct look {
    const char *bar, *line, *marker;
    int corners;
    double turn; // of the marker's first corner from the top, in corners
} looks[MOST_SERIES] = {
    {"cell a", "line a series", "head a", 12, 0},
    {"cell b", "line b series dashed", "head b", 4, 0.5},
    {"cell c", "line c series", "head c", 3, 0},
    {"cell", "line series dashed", "head", 4, 0},
    {"cell bad", "line bad series dotted", "head bad", 3, 0.5},
};

struct plot {
    struct canvas *canvas;
    json_t *series, *places; // of all runs, so that a series looks the same in each panel
    const char *unit;        // of the panel being drawn
};

static const struct look *look_of(size_t series)
{
    return &looks[series % MOST_SERIES];
}

static void draw_marker(struct canvas *canvas, const struct look *look, struct spot at)
{
    enum { MOST_CORNERS = 12 };
    const double radius = 3 + 6.0 / look->corners;
    struct spot corners[MOST_CORNERS];
    for (int i = 0; i < look->corners; i++) {
        const double angle = 2 * G_PI * (i + look->turn) / look->corners;
        corners[i] = (struct spot){at.x + radius * sin(angle), at.y - radius * cos(angle)};
    }
    canvas_path(canvas, look->marker, corners, (size_t)look->corners, true);
}

static void draw_legend(const struct plot *plot, bool bars)
{
    double pen = 0;
    for (size_t i = 0; i < json_array_size(plot->series); i++) {
        const char *const name = json_string_value(json_array_get(plot->series, i));
        if (!name || !*name)
            continue;
        const struct box key = canvas_key(plot->canvas, &pen, name);
        const double y = key.y + key.height / 2;
        if (bars) {
            canvas_box(plot->canvas, look_of(i)->bar, key);
            continue;
        }
        canvas_line(plot->canvas, look_of(i)->line, (struct spot){key.x, y},
                    (struct spot){key.x + key.width, y});
        draw_marker(plot->canvas, look_of(i), (struct spot){key.x + key.width / 2, y});
    }
}

// From the least of one field of a run's points to the most of another.
static struct axis extent(const json_t *run, const char *low, const char *high)
{
    struct axis axis = {.least = INFINITY, .most = -INFINITY};
    size_t i;
    const json_t *point;
    json_array_foreach (json_object_get(run, "points"), i, point) {
        axis.least = fmin(axis.least, field_number(point, low));
        axis.most = fmax(axis.most, field_number(point, high));
    }
    return axis;
}

static void describe(const struct plot *plot, const json_t *point, const char *place)
{
    g_string_append_printf(plot->canvas->description, "%s %s: %s.\n", field_text(point, "series"),
                           place, quantity(field_number(point, "median"), plot->unit).text);
}

static void draw_bar(const struct plot *plot, const struct axis *axis, const json_t *point,
                     const struct look *look)
{
    struct canvas *const canvas = plot->canvas;
    const double median = field_number(point, "median");
    const double y = canvas->bottom + BAR_HEIGHT / 2.0;
    const double high = axis_position(axis, field_number(point, "high"));
    const double length = fmax(axis_position(axis, median) - axis->from, 1);
    canvas_box(canvas, look->bar, (struct box){axis->from, canvas->bottom, length, BAR_HEIGHT});
    canvas_line(canvas, "spread", (struct spot){axis_position(axis, field_number(point, "low")), y},
                (struct spot){high, y});
    canvas_text(canvas, "", ANCHOR_START, (struct spot){high + PAD, y}, "%s",
                quantity(median, plot->unit).text);
    describe(plot, point, field_text(point, "category"));
    canvas->bottom += BAR_HEIGHT + BAR_GAP;
}

// Its name goes beside the bars if the axis leaves room there, and otherwise above them.
static void draw_category(const struct plot *plot, const json_t *run, const struct axis *axis,
                          const json_t *category)
{
    struct canvas *const canvas = plot->canvas;
    const bool beside = axis->from > CANVAS_MARGIN;
    const double top = canvas->bottom;
    canvas->bottom += beside ? 0 : LINE_HEIGHT + 1;
    bool measured = false;
    for (size_t i = 0; i < json_array_size(plot->series); i++) {
        const json_t *const point =
            measurements_find(run, json_array_get(plot->series, i), category);
        if (point)
            draw_bar(plot, axis, point, look_of(i));
        measured |= point != NULL;
    }
    if (!measured) {
        canvas->bottom = top;
        return;
    }
    g_autofree char *name = text_fitted("", json_string_value(category), CANVAS_INNER);
    const struct spot side = {axis->from - PAD, (top + canvas->bottom - BAR_GAP) / 2};
    const struct spot above = {CANVAS_MARGIN, top + LINE_HEIGHT / 2.0};
    canvas_text(canvas, "", beside ? ANCHOR_END : ANCHOR_START, beside ? side : above, "%s", name);
    canvas->bottom += json_array_size(plot->series) > 1 ? GROUP_GAP : BAR_GAP;
}

static void draw_bars(const struct plot *plot, const json_t *run)
{
    double widest = 0;
    size_t i;
    const json_t *category;
    json_array_foreach (plot->places, i, category)
        if (json_is_string(category))
            widest = fmax(widest, text_width("", json_string_value(category)));
    const double most = extent(run, "low", "high").most;
    const struct axis axis = {
        .most = most,
        .from = CANVAS_MARGIN + (widest > WIDEST_SIDE_LABEL ? 0 : widest + PAD),
        .to = CANVAS_WIDTH - CANVAS_MARGIN - VALUE_ROOM - text_width("", plot->unit) / 2,
    };
    json_array_foreach (plot->places, i, category)
        if (json_is_string(category))
            draw_category(plot, run, &axis, category);
}

// Draws the grid and its labels, and gives the left edge that they leave.
static double draw_y_axis(const struct plot *plot, struct axis *y)
{
    double ticks[MOST_TICKS];
    const size_t count = axis_round(y, ticks);
    const double left =
        CANVAS_MARGIN + text_width("small", "100 M") + text_width("small", plot->unit);
    for (size_t i = 0; i < count; i++) {
        const double at = axis_position(y, ticks[i]);
        canvas_line(plot->canvas, i == 0 ? "line" : "grid", (struct spot){left + PAD, at},
                    (struct spot){CANVAS_WIDTH - CANVAS_MARGIN, at});
        canvas_text(plot->canvas, "soft small", ANCHOR_END, (struct spot){left, at}, "%s",
                    quantity(ticks[i], ticks[i] == 0 ? "" : plot->unit).text);
    }
    return left + PAD;
}

// The ticks are the values that were measured, labelled where there is room.
static void draw_x_axis(const struct plot *plot, const json_t *run, const struct axis *x)
{
    struct canvas *const canvas = plot->canvas;
    double taken = 0;
    size_t i;
    const json_t *place;
    json_array_foreach (plot->places, i, place) {
        const double value = json_number_value(place);
        if (value < x->least || value > x->most)
            continue;
        const struct quantity label = quantity(value, field_text(run, "x_unit"));
        const double at = axis_position(x, value);
        const double half = text_width("small", label.text) / 2;
        canvas_line(canvas, "line", (struct spot){at, canvas->bottom},
                    (struct spot){at, canvas->bottom + 4});
        if (at - half < taken)
            continue;
        canvas_text(canvas, "soft small", ANCHOR_MIDDLE, (struct spot){at, canvas->bottom + 14},
                    "%s", label.text);
        taken = at + half + PAD;
    }
    g_autofree char *name = text_fitted("soft", field_text(run, "x"), x->to - x->from);
    canvas_text(canvas, "soft", ANCHOR_MIDDLE,
                (struct spot){(x->from + x->to) / 2, canvas->bottom + 14 + LINE_HEIGHT}, "%s",
                name);
    canvas->bottom += 2 * LINE_HEIGHT + 4;
}

static void draw_series(const struct plot *plot, const json_t *run, size_t series,
                        const struct axis *x, const struct axis *y)
{
    g_autoptr(GArray) spots = g_array_new(FALSE, FALSE, sizeof(struct spot));
    size_t i;
    const json_t *place;
    json_array_foreach (plot->places, i, place) {
        const json_t *const point =
            measurements_find(run, json_array_get(plot->series, series), place);
        if (!point)
            continue;
        const struct spot at = {axis_position(x, json_number_value(place)),
                                axis_position(y, field_number(point, "median"))};
        canvas_line(plot->canvas, "spread",
                    (struct spot){at.x, axis_position(y, field_number(point, "low"))},
                    (struct spot){at.x, axis_position(y, field_number(point, "high"))});
        draw_marker(plot->canvas, look_of(series), at);
        describe(plot, point, quantity(json_number_value(place), field_text(run, "x_unit")).text);
        g_array_append_val(spots, at);
    }
    if (spots->len > 1)
        canvas_path(plot->canvas, look_of(series)->line, (struct spot *)spots->data, spots->len,
                    false);
}

static void draw_lines(const struct plot *plot, const json_t *run)
{
    struct axis y = extent(run, "low", "high");
    y.logarithmic = y.most > y_span * y.least;
    y.to = plot->canvas->bottom + PAD;
    y.from = plot->canvas->bottom = y.to + PANEL_HEIGHT;
    struct axis x = extent(run, "x", "x");
    x.logarithmic = x.least > 0 && x.most > x_span * x.least;
    x.from = draw_y_axis(plot, &y) + 2 * PAD;
    x.to = CANVAS_WIDTH - RIGHT_ROOM;
    draw_x_axis(plot, run, &x);
    for (size_t i = 0; i < json_array_size(plot->series); i++)
        draw_series(plot, run, i, &x, &y);
}

static void draw_heading(struct canvas *canvas, const json_t *run)
{
    canvas->bottom += PANEL_GAP;
    canvas_paragraph(canvas, "strong", "%s%s", field_is(run, "label", "") ? "Yours: " : "",
                     field_text(run, "device"));
    g_autofree char *text = measurements_setting(run);
    canvas_paragraph(canvas, "soft small", "%s", text);
    canvas->bottom += PAD;
}

static void sort_numbers(json_t *numbers)
{
    for (size_t i = 1; i < json_array_size(numbers); i++) {
        json_t *const number = json_array_get(numbers, i);
        size_t place = 0;
        while (json_number_value(json_array_get(numbers, place)) < json_number_value(number))
            place++;
        json_array_insert(numbers, place, number);
        json_array_remove(numbers, i + 1);
    }
}

struct canvas *draw_plot(const json_t *runs)
{
    const json_t *const first = json_array_get(runs, 0);
    g_autoptr(json_t) series = measurements_distinct(runs, "series");
    g_autoptr(json_t) places = measurements_distinct(runs, measurements_place(runs));
    const bool bars = json_is_string(json_array_get(places, 0));
    if (!bars)
        sort_numbers(places);
    struct plot plot = {canvas_new("%s", field_text(first, "title")), series, places, NULL};
    canvas_paragraph(plot.canvas, "soft", "%s; %s is better.", field_text(first, "y"),
                     field_is(first, "unit", "s") ? "less" : "more");
    draw_legend(&plot, bars);
    size_t i;
    const json_t *run;
    json_array_foreach (runs, i, run) {
        plot.unit = field_text(run, "unit");
        draw_heading(plot.canvas, run);
        (bars ? draw_bars : draw_lines)(&plot, run);
    }
    plot.canvas->bottom += PAD;
    canvas_paragraph(plot.canvas, "soft small", "Medians, with whiskers to the quartiles.%s",
                     json_array_size(runs) > 1 ? " Each device has its own scale." : "");
    return plot.canvas;
}
