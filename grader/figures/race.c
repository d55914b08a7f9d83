// Draws a race: a row for each work-item, a column for each access in the source, barriers
// between the columns, and a line that joins the two accesses that clash.
#include <math.h>
#include <stdlib.h>

#include "core/fields.h"
#include "figures/figures.h"
#include "figures/quantity.h"

enum { MOST_ACCESSES = 512, MOST_ROWS = 8, MOST_COLUMNS = 5 };
enum { LEFT = CANVAS_MARGIN + 84, SPAN = CANVAS_WIDTH - CANVAS_MARGIN - LEFT, WIDEST_BOX = 130 };
enum { ROW_HEIGHT = 28, BOX_HEIGHT = 22, COLUMN_GAP = 22, SKIP_HEIGHT = 12, PAD = 8 };

struct touch {
    double group, item, index, interval, line;
    const char *verb;
    bool load, store; // an atomic is neither
    bool comes_round; // in its interval, its line is reached after a later one, as in a loop
};

// Rows and columns are each stood for by one of their touches.
struct selection {
    const struct touch *members[MOST_ACCESSES];
    size_t count;
};

struct race {
    struct canvas *canvas;
    const char *name;
    struct touch touches[MOST_ACCESSES];
    size_t count;
    const struct touch *clash[2];
    struct selection rows, columns;
    double tops[MOST_ROWS];
};

static int order(double a, double b)
{
    return (a > b) - (a < b);
}

// These two compare pointers to touches.
static int by_row(const void *a, const void *b)
{
    const struct touch *const first = *(const struct touch *const *)a;
    const struct touch *const second = *(const struct touch *const *)b;
    return first->group != second->group ? order(first->group, second->group)
                                         : order(first->item, second->item);
}

static int by_column(const void *a, const void *b)
{
    const struct touch *const first = *(const struct touch *const *)a;
    const struct touch *const second = *(const struct touch *const *)b;
    return first->interval != second->interval         ? order(first->interval, second->interval)
           : first->comes_round != second->comes_round ? first->comes_round - second->comes_round
           : first->line != second->line               ? order(first->line, second->line)
                                                       : second->load - first->load;
}

// The place of a touch's row or column; the count if it is not shown.
static size_t place_in(const struct selection *selection, const struct touch *touch,
                       GCompareFunc compare)
{
    size_t place = 0;
    while (place < selection->count && compare(&selection->members[place], &touch) != 0)
        place++;
    return place;
}

// Keeps the `most` rows or columns that are nearest to those of the clash.
static void select_near(const struct race *race, GCompareFunc compare, size_t most,
                        struct selection *kept)
{
    struct selection all = {.count = 0};
    for (size_t i = 0; i < race->count; i++)
        if (place_in(&all, &race->touches[i], compare) == all.count)
            all.members[all.count++] = &race->touches[i];
    qsort(all.members, all.count, sizeof *all.members, compare);
    const long first = (long)place_in(&all, race->clash[0], compare);
    const long second = (long)place_in(&all, race->clash[1], compare);
    for (long distance = 0; distance < (long)all.count; distance++)
        for (long i = 0; i < (long)all.count && kept->count < most; i++)
            if (MIN(labs(i - first), labs(i - second)) == distance)
                kept->members[kept->count++] = all.members[i];
    qsort(kept->members, kept->count, sizeof *kept->members, compare);
}

static bool conflict(const struct touch *a, const struct touch *b)
{
    return by_row(&a, &b) != 0 && (a->store || b->store || a->load != b->load);
}

// Of the pairs that the trace allows, one between the same two barriers is the best. The race was
// found when the second item came to what the first had left, so ties go to the first's last touch.
static void find_clash(struct race *race, const json_t *trace)
{
    const json_t *const items = json_object_get(trace, "items");
    const double index = field_number(trace, "index");
    double nearest = INFINITY;
    for (size_t i = race->count; i-- > 0;) {
        const struct touch *const a = &race->touches[i];
        if (a->index != index || a->item != json_number_value(json_array_get(items, 0)))
            continue;
        for (const struct touch *b = race->touches; b < race->touches + race->count; b++) {
            const double apart = a->group == b->group ? fabs(a->interval - b->interval) : 0;
            if (b->index != index || b->item != json_number_value(json_array_get(items, 1)) ||
                !conflict(a, b) || apart >= nearest)
                continue;
            nearest = apart;
            race->clash[0] = by_column(&a, &b) <= 0 ? a : b;
            race->clash[1] = race->clash[0] == a ? b : a;
        }
    }
}

// Whether this is its item's first touch on its line in the interval, and follows a later line.
static bool follows_later_line(const struct race *race, const struct touch *touch)
{
    bool follows = false;
    for (const struct touch *before = race->touches; before < touch; before++) {
        if (before->interval != touch->interval || by_row(&before, &touch) != 0)
            continue;
        if (before->line == touch->line)
            return false;
        follows |= before->line > touch->line;
    }
    return follows;
}

static void find_turns(struct race *race)
{
    struct touch *const end = race->touches + race->count;
    for (const struct touch *touch = race->touches; touch < end; touch++)
        if (!touch->comes_round && follows_later_line(race, touch))
            for (struct touch *other = race->touches; other < end; other++)
                other->comes_round |=
                    other->interval == touch->interval && other->line == touch->line;
}

static void read_race(struct race *race, const json_t *trace)
{
    const json_t *const accesses = json_object_get(trace, "accesses");
    race->name = field_text(trace, "name");
    race->count = MIN(json_array_size(accesses), MOST_ACCESSES);
    for (size_t i = 0; i < race->count; i++) {
        const json_t *const access = json_array_get(accesses, i);
        race->touches[i] = (struct touch){
            .group = field_number(access, "group"),
            .item = field_number(access, "item"),
            .index = field_number(access, "index"),
            .interval = field_number(access, "interval"),
            .line = field_number(access, "line"),
            .verb = trace_verb(access),
            .load = field_is(access, "op", "load"),
            .store = field_is(access, "op", "store"),
        };
    }
    find_turns(race);
    find_clash(race, trace);
}

static double column_width(const struct race *race)
{
    return SPAN / (double)race->columns.count;
}

static double column_left(const struct race *race, size_t column)
{
    return LEFT + (double)column * column_width(race);
}

static struct box box_of(const struct race *race, const struct touch *touch)
{
    const double width = fmin(column_width(race) - COLUMN_GAP, WIDEST_BOX);
    const double left = column_left(race, place_in(&race->columns, touch, by_column));
    const double top = race->tops[place_in(&race->rows, touch, by_row)];
    return (struct box){left + (column_width(race) - width) / 2,
                        top + (ROW_HEIGHT - BOX_HEIGHT) / 2.0, width, BOX_HEIGHT};
}

static void draw_headings(const struct race *race)
{
    struct canvas *const canvas = race->canvas;
    const double y = canvas->bottom + PAD + LINE_HEIGHT / 2.0;
    canvas_text(canvas, "soft", ANCHOR_START, (struct spot){CANVAS_MARGIN, y + LINE_HEIGHT},
                "time →");
    for (size_t i = 0; i < race->columns.count; i++) {
        const struct touch *const column = race->columns.members[i];
        const double x = column_left(race, i) + column_width(race) / 2;
        canvas_text(canvas, "soft", ANCHOR_MIDDLE, (struct spot){x, y}, "line %.0f", column->line);
        canvas_text(canvas, "strong", ANCHOR_MIDDLE, (struct spot){x, y + LINE_HEIGHT}, "%s",
                    column->verb);
    }
    canvas->bottom += PAD + 2 * LINE_HEIGHT + 2;
}

// The engine gives an asynchronous copy a negative number.
static struct quantity actor(const struct touch *touch)
{
    struct quantity name = {"a copy"};
    if (touch->item >= 0)
        g_snprintf(name.text, sizeof name.text, "item %.0f", touch->item);
    return name;
}

static void draw_rows(struct race *race)
{
    struct canvas *const canvas = race->canvas;
    const struct touch *const *const rows = race->rows.members;
    const bool groups = rows[0]->group != rows[race->rows.count - 1]->group;
    for (size_t i = 0; i < race->rows.count; i++) {
        if (groups && (i == 0 || rows[i]->group != rows[i - 1]->group)) {
            canvas->bottom += i > 0 ? PAD : 0;
            canvas_paragraph(canvas, "strong", "Work-group %.0f", rows[i]->group);
        } else if (i > 0 && rows[i]->item != rows[i - 1]->item + 1) {
            const double x = (CANVAS_MARGIN + LEFT) / 2.0;
            canvas_line(canvas, "line series dotted", (struct spot){x, canvas->bottom + 1},
                        (struct spot){x, canvas->bottom + SKIP_HEIGHT});
            canvas->bottom += SKIP_HEIGHT;
        }
        const bool clashes =
            by_row(&rows[i], &race->clash[0]) == 0 || by_row(&rows[i], &race->clash[1]) == 0;
        race->tops[i] = canvas->bottom;
        canvas_box(canvas, "band",
                   (struct box){CANVAS_MARGIN, canvas->bottom + 1, CANVAS_INNER, ROW_HEIGHT - 2});
        canvas_text(canvas, clashes ? "strong" : "soft", ANCHOR_START,
                    (struct spot){CANVAS_MARGIN + PAD, canvas->bottom + ROW_HEIGHT / 2.0}, "%s",
                    actor(rows[i]).text);
        canvas->bottom += ROW_HEIGHT;
    }
}

// A barrier holds one work-group, so its line breaks between groups. Gives whether it drew any.
static bool draw_barriers(const struct race *race)
{
    const struct touch *const *const rows = race->rows.members;
    bool drawn = false;
    for (size_t column = 1; column < race->columns.count; column++) {
        if (race->columns.members[column]->interval == race->columns.members[column - 1]->interval)
            continue;
        const double x = column_left(race, column);
        for (size_t first = 0, last = 0; last < race->rows.count; last++) {
            if (last + 1 < race->rows.count && rows[last + 1]->group == rows[first]->group)
                continue;
            canvas_line(race->canvas, "barrier", (struct spot){x, race->tops[first]},
                        (struct spot){x, race->tops[last] + ROW_HEIGHT});
            first = last + 1;
        }
        drawn = true;
    }
    return drawn;
}

// The line keeps to the gaps between boxes: down beside the first, and along a row's edge.
static void draw_clash(const struct race *race)
{
    const struct box from = box_of(race, race->clash[0]);
    const struct box to = box_of(race, race->clash[1]);
    const double from_y = from.y + BOX_HEIGHT / 2.0;
    const double to_y = to.y + BOX_HEIGHT / 2.0;
    const double beside = from.x + from.width + COLUMN_GAP / 4.0 + 1;
    const bool one_column = to.x == from.x;
    const bool far = to.x - from.x > 1.5 * column_width(race);
    const double before = far ? to.x - COLUMN_GAP / 4.0 - 1 : beside;
    const double edge = far ? to_y + copysign(ROW_HEIGHT / 2.0, from_y - to_y) : to_y;
    const struct spot path[] = {{from.x + from.width, from_y},
                                {beside, from_y},
                                {beside, edge},
                                {before, edge},
                                {before, to_y},
                                {one_column ? to.x + to.width : to.x, to_y}};
    canvas_path(race->canvas, "line bad", path, G_N_ELEMENTS(path), false);
}

static void draw_touch(const struct race *race, const struct touch *touch, bool clashes)
{
    const struct box box = box_of(race, touch);
    g_autofree char *whole = g_strdup_printf("%s[%.0f]", race->name, touch->index);
    g_autofree char *brief = g_strdup_printf("[%.0f]", touch->index);
    g_autofree char *widest = g_strdup_printf("%s[%.0f0]", race->name, race->clash[0]->index);
    const bool fits = fmax(text_width("code", whole), text_width("code", widest)) < box.width - 4;
    g_autofree char *label = text_fitted("code", fits ? whole : brief, box.width);
    canvas_box(race->canvas, clashes ? "cell bad" : touch->load ? "cell a" : "cell b", box);
    canvas_text(race->canvas, clashes ? "code bad" : "code", ANCHOR_MIDDLE,
                (struct spot){box.x + box.width / 2, box.y + box.height / 2}, "%s", label);
}

// Where a loop puts several touches in one place, the clash or else the first is shown.
static void draw_touches(const struct race *race)
{
    bool taken[MOST_ROWS + 1][MOST_COLUMNS + 1] = {0};
    for (size_t i = 0; i < 2 + race->count; i++) {
        const struct touch *const touch = i < 2 ? race->clash[i] : &race->touches[i - 2];
        const size_t row = place_in(&race->rows, touch, by_row);
        const size_t column = place_in(&race->columns, touch, by_column);
        if (row < race->rows.count && column < race->columns.count && !taken[row][column])
            draw_touch(race, touch, i < 2);
        taken[row][column] = true;
    }
}

static const char *reason(const struct race *race)
{
    if (race->clash[0]->group != race->clash[1]->group)
        return "They are in different work-groups, which no barrier can order.";
    if (race->clash[0]->interval != race->clash[1]->interval)
        return "No barrier between them fences this memory, so either may come first.";
    return "No barrier lies between them, so either may come first.";
}

struct canvas *draw_race(const json_t *trace)
{
    g_autofree struct race *race = g_new0(struct race, 1);
    read_race(race, trace);
    const struct touch *const first = race->clash[0];
    const struct touch *const second = race->clash[1];
    if (!first)
        return NULL;
    select_near(race, by_row, MOST_ROWS, &race->rows);
    select_near(race, by_column, MOST_COLUMNS, &race->columns);
    race->canvas =
        canvas_new("A race: %s %s %s[%.0f] while %s %s it", actor(first).text, first->verb,
                   race->name, first->index, actor(second).text, second->verb);
    canvas_paragraph(race->canvas, "soft", "%s", reason(race));
    draw_headings(race);
    draw_rows(race);
    const bool barriers = draw_barriers(race);
    draw_clash(race);
    draw_touches(race);
    race->canvas->bottom += PAD;
    double pen = 0;
    canvas_box(race->canvas, "cell bad", canvas_key(race->canvas, &pen, "the two that clash"));
    if (barriers) {
        const struct box key = canvas_key(race->canvas, &pen, "a barrier");
        const double y = key.y + key.height / 2;
        canvas_line(race->canvas, "barrier", (struct spot){key.x, y},
                    (struct spot){key.x + key.width, y});
    }
    canvas_paragraph(race->canvas, "soft small", "Only accesses near element %.0f are shown.",
                     first->index);
    return race->canvas;
}
