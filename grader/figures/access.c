// Draws one wave's access: its lanes above, and below them the sectors or banks that they touch.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/fields.h"
#include "figures/figures.h"
#include "figures/quantity.h"

enum { MOST_LANES = 64, LARGEST_ELEMENT = 128, SECTOR_BYTES = 32, BANKS = 32, WORD_BYTES = 4 };
enum { MOST_UNITS = MOST_LANES * (LARGEST_ELEMENT / WORD_BYTES + 1) };
enum { LEFT = CANVAS_MARGIN + 52, SPAN = CANVAS_WIDTH - CANVAS_MARGIN - LEFT };
enum { CELL_HEIGHT = 16, SECTOR_HEIGHT = 26, WIDEST_SECTOR = 120, FAN_HEIGHT = 64, PAD = 8 };
enum { TALLEST_STACK = 160, LABELLED_LANES = 8, THINNEST = 2 };

static const double largest_offset = 0x1p48;
static const double gap_share = 0.4; // of a sector's width, where sectors are left out

struct wave {
    struct canvas *canvas;
    size_t lanes;
    gint64 offsets[MOST_LANES]; // negative for an idle lane
    gint64 element;
    size_t count;
    gint64 units[MOST_UNITS]; // the different sectors or words that are touched, in order
    double lanes_bottom;
};

static int by_value(const void *a, const void *b)
{
    const gint64 first = *(const gint64 *)a;
    const gint64 second = *(const gint64 *)b;
    return (first > second) - (first < second);
}

static void read_wave(struct wave *wave, const json_t *trace, gint64 unit_bytes)
{
    const json_t *const offsets = json_object_get(trace, "offsets");
    wave->lanes = MIN(json_array_size(offsets), MOST_LANES);
    wave->element = (gint64)CLAMP(field_number(trace, "element"), 1, LARGEST_ELEMENT);
    size_t all = 0;
    for (size_t lane = 0; lane < wave->lanes; lane++) {
        const double given = json_number_value(json_array_get(offsets, lane));
        const gint64 offset = wave->offsets[lane] = (gint64)CLAMP(given, -1, largest_offset);
        for (gint64 unit = offset / unit_bytes;
             offset >= 0 && unit * unit_bytes < offset + wave->element; unit++)
            wave->units[all++] = unit;
    }
    qsort(wave->units, all, sizeof *wave->units, by_value);
    for (size_t i = 0; i < all; i++)
        if (i == 0 || wave->units[i] != wave->units[i - 1])
            wave->units[wave->count++] = wave->units[i];
}

static void label_row(struct canvas *canvas, double y, const char *label)
{
    canvas_text(canvas, "soft", ANCHOR_END, (struct spot){LEFT - PAD, y}, "%s", label);
}

static double lane_centre(const struct wave *wave, size_t lane)
{
    return LEFT + ((double)lane + 0.5) * SPAN / (double)wave->lanes;
}

static void draw_lanes(struct wave *wave)
{
    struct canvas *const canvas = wave->canvas;
    const double top = canvas->bottom + PAD + LINE_HEIGHT;
    const double width = SPAN / (double)wave->lanes;
    const size_t step = (wave->lanes + LABELLED_LANES - 1) / LABELLED_LANES;
    label_row(canvas, top + CELL_HEIGHT / 2.0, "lane");
    for (size_t lane = 0; lane < wave->lanes; lane++) {
        const double x = lane_centre(wave, lane);
        canvas_box(canvas, wave->offsets[lane] < 0 ? "cell dim" : "cell",
                   (struct box){x - width / 2 + 1, top, width - 2, CELL_HEIGHT});
        if (lane % step == 0 || lane + 1 == wave->lanes)
            canvas_text(canvas, "soft small", ANCHOR_MIDDLE, (struct spot){x, top - PAD - 1}, "%zu",
                        lane);
    }
    wave->lanes_bottom = top + CELL_HEIGHT;
    canvas->bottom = wave->lanes_bottom + FAN_HEIGHT;
}

static void join(const struct wave *wave, size_t lane, double x)
{
    canvas_curve(wave->canvas, "line a", (struct spot){lane_centre(wave, lane), wave->lanes_bottom},
                 (struct spot){x, wave->lanes_bottom + FAN_HEIGHT});
}

// Global memory ------------------------------------------------------------------------------------

struct strip {
    double width;             // of a sector
    double lefts[MOST_UNITS]; // of each
};

static bool follows_gap(const struct wave *wave, size_t i)
{
    return i > 0 && wave->units[i] != wave->units[i - 1] + 1;
}

static void lay_out_sectors(const struct wave *wave, struct strip *strip)
{
    double place = 0;
    for (size_t i = 0; i < wave->count; i++) {
        place += follows_gap(wave, i) ? gap_share : 0;
        strip->lefts[i] = place++;
    }
    strip->width = fmin(SPAN / place, WIDEST_SECTOR);
    for (size_t i = 0; i < wave->count; i++)
        strip->lefts[i] = LEFT + (SPAN - place * strip->width) / 2 + strip->lefts[i] * strip->width;
}

static double byte_position(const struct wave *wave, const struct strip *strip, gint64 byte)
{
    const gint64 sector = byte / SECTOR_BYTES;
    const gint64 *const found = bsearch(&sector, wave->units, wave->count, sizeof sector, by_value);
    return strip->lefts[found - wave->units] +
           (double)(byte % SECTOR_BYTES) * strip->width / SECTOR_BYTES;
}

static size_t bytes_used(const struct wave *wave)
{
    gint64 sorted[MOST_LANES];
    memcpy(sorted, wave->offsets, sizeof sorted);
    qsort(sorted, wave->lanes, sizeof *sorted, by_value);
    gint64 used = 0;
    gint64 covered = 0;
    for (size_t i = 0; i < wave->lanes; i++)
        if (sorted[i] >= 0) {
            used += sorted[i] + wave->element - MAX(sorted[i], covered);
            covered = sorted[i] + wave->element;
        }
    return (size_t)used;
}

static void label_sectors(const struct wave *wave, const struct strip *strip, double y)
{
    double taken = 0;
    label_row(wave->canvas, y, "byte");
    for (size_t i = 0; i < wave->count; i++) {
        g_autofree char *label =
            g_strdup_printf("%" G_GINT64_FORMAT, wave->units[i] * SECTOR_BYTES);
        const double left = strip->lefts[i];
        const double right = left + text_width("small", label);
        if (left < taken || right > CANVAS_WIDTH)
            continue;
        canvas_line(wave->canvas, "line", (struct spot){left, wave->canvas->bottom},
                    (struct spot){left, wave->canvas->bottom + 4});
        canvas_text(wave->canvas, "soft small", ANCHOR_START, (struct spot){left - 3, y}, "%s",
                    label);
        taken = right + 2 * PAD;
    }
}

static void draw_sectors(const struct wave *wave)
{
    struct canvas *const canvas = wave->canvas;
    g_autofree struct strip *strip = g_new(struct strip, 1);
    lay_out_sectors(wave, strip);
    const double top = canvas->bottom;
    const double bytes_width = (double)wave->element * strip->width / SECTOR_BYTES;
    const bool wasteful = bytes_used(wave) < wave->count * SECTOR_BYTES;
    label_row(canvas, top + SECTOR_HEIGHT / 2.0, "sector");
    for (size_t i = 0; i < wave->count; i++)
        canvas_box(canvas, wasteful ? "cell b" : "cell a",
                   (struct box){strip->lefts[i], top, strip->width, SECTOR_HEIGHT});
    for (size_t lane = 0; lane < wave->lanes; lane++) {
        if (wave->offsets[lane] < 0)
            continue;
        const double x = byte_position(wave, strip, wave->offsets[lane]);
        const double inset = bytes_width > PAD ? 1 : 0; // tells neighbours apart
        canvas_box(
            canvas, "head a",
            (struct box){x + inset, top, fmax(bytes_width - 2 * inset, THINNEST), SECTOR_HEIGHT});
        join(wave, lane, x + bytes_width / 2);
    }
    bool gaps = false;
    for (size_t i = 0; i < wave->count; i++) {
        if (strip->width > CELL_HEIGHT)
            canvas_box(canvas, "divider",
                       (struct box){strip->lefts[i], top, strip->width, SECTOR_HEIGHT});
        gaps |= follows_gap(wave, i);
    }
    canvas->bottom += SECTOR_HEIGHT;
    label_sectors(wave, strip, canvas->bottom + PAD + 5);
    canvas->bottom += LINE_HEIGHT + PAD;
    double pen = 0;
    canvas_box(canvas, "head a", canvas_key(canvas, &pen, "used"));
    if (wasteful)
        canvas_box(canvas, "cell b", canvas_key(canvas, &pen, "moved for nothing"));
    canvas->bottom += PAD / 2.0;
    canvas_paragraph(canvas, "soft",
                     "A sector of %d bytes moves whole: the wave uses %zu of %zu bytes.%s",
                     SECTOR_BYTES, bytes_used(wave), wave->count * SECTOR_BYTES,
                     gaps ? " A gap stands for sectors that no lane touches." : "");
}

// Local memory -------------------------------------------------------------------------------------

static double bank_left(gint64 word)
{
    return LEFT + (double)(word % BANKS) * SPAN / BANKS;
}

static void draw_bank_row(const struct wave *wave)
{
    struct canvas *const canvas = wave->canvas;
    const double width = (double)SPAN / BANKS;
    label_row(canvas, canvas->bottom + CELL_HEIGHT / 2.0, "bank");
    canvas_box(canvas, "cell", (struct box){LEFT, canvas->bottom, SPAN, CELL_HEIGHT});
    for (int bank = 0; bank < BANKS; bank += BANKS / LABELLED_LANES)
        canvas_text(canvas, "soft small", ANCHOR_MIDDLE,
                    (struct spot){bank_left(bank) + width / 2, canvas->bottom + CELL_HEIGHT / 2.0},
                    "%d", bank);
    for (size_t lane = 0; lane < wave->lanes; lane++)
        if (wave->offsets[lane] >= 0)
            join(wave, lane, bank_left(wave->offsets[lane] / WORD_BYTES) + width / 2);
    canvas->bottom += CELL_HEIGHT + PAD / 2.0;
}

// The different words of a bank queue up below it, one for each pass.
static void draw_banks(const struct wave *wave, double least)
{
    struct canvas *const canvas = wave->canvas;
    draw_bank_row(wave);
    int depths[BANKS] = {0};
    int deepest = 1;
    for (size_t i = 0; i < wave->count; i++) {
        const int depth = ++depths[wave->units[i] % BANKS];
        deepest = MAX(deepest, depth);
    }
    const double height = fmin(CELL_HEIGHT, (double)TALLEST_STACK / deepest);
    const double top = canvas->bottom;
    canvas_box(canvas, "band", (struct box){LEFT, top, SPAN, height * deepest});
    for (int bank = 0; bank < BANKS; bank++)
        for (int pass = 0; pass < depths[bank]; pass++)
            canvas_box(canvas, pass < least ? "cell a" : "cell b",
                       (struct box){bank_left(bank) + 1, top + pass * height,
                                    (double)SPAN / BANKS - 2, height});
    canvas->bottom += height * deepest;
    label_row(canvas, top + CELL_HEIGHT / 2.0, "pass 1");
    if (deepest > 1)
        label_row(canvas, canvas->bottom - CELL_HEIGHT / 2.0, quantity(deepest, "").text);
    canvas->bottom += PAD;
    double pen = 0;
    canvas_box(canvas, "cell a", canvas_key(canvas, &pen, "a word of 4 bytes"));
    if (deepest > least)
        canvas_box(canvas, "cell b",
                   canvas_key(canvas, &pen, "a word that must wait for its bank"));
    canvas->bottom += PAD / 2.0;
    canvas_paragraph(canvas, "soft",
                     "Word n is in bank n mod %d, and a bank serves one word in each pass.", BANKS);
}

static struct canvas *open_canvas(const json_t *trace, const struct wave *wave, bool local)
{
    const double cost = field_number(trace, "cost");
    const double least = field_number(trace, "least");
    const struct quantity spent =
        local ? counted(cost, "pass", "passes") : counted(cost, "sector", "sectors");
    g_autofree char *verdict = cost > least ? g_strdup_printf(" where %g would do", least)
                                            : g_strdup(", the least possible");
    struct canvas *const canvas = canvas_new("A wave %s %s[] in %s%s", trace_verb(trace),
                                             field_text(trace, "name"), spent.text, verdict);
    size_t active = 0;
    for (size_t lane = 0; lane < wave->lanes; lane++)
        active += wave->offsets[lane] >= 0;
    g_autofree char *idle = g_strdup_printf("; the %zu dashed are idle", wave->lanes - active);
    canvas_paragraph(canvas, "soft", "Line %.0f of %s: %s, %s each%s.", field_number(trace, "line"),
                     field_text(trace, "kernel"), counted((double)active, "lane", "lanes").text,
                     counted((double)wave->element, "byte", "bytes").text,
                     active < wave->lanes ? idle : "");
    return canvas;
}

struct canvas *draw_access(const json_t *trace)
{
    const bool local = field_is(trace, "space", "local");
    g_autofree struct wave *wave = g_new0(struct wave, 1);
    read_wave(wave, trace, local ? WORD_BYTES : SECTOR_BYTES);
    if (wave->count == 0)
        return NULL;
    wave->canvas = open_canvas(trace, wave, local);
    draw_lanes(wave);
    if (local)
        draw_banks(wave, field_number(trace, "least"));
    else
        draw_sectors(wave);
    return wave->canvas;
}
