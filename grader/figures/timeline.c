// Draws commands as a graph: a lane for the host and for each queue, and time running down. Each
// command stands one step below the last of those that it must follow.
#include <math.h>
#include <string.h>

#include "core/fields.h"
#include "figures/figures.h"
#include "figures/quantity.h"

// A set of commands is one word. The picture stops at the first command that passes a limit.
enum { MOST_COMMANDS = 64, MOST_STEPS = 14, MOST_COLUMNS = 7 };
enum {
    BOX_HEIGHT = 24,
    STEP_GAP = 24,
    STEP_HEIGHT = BOX_HEIGHT + STEP_GAP,
    WIDEST_BOX = 170,
    PAD = 8
};

static const struct sort {
    const char *name, *box, *text;
} sorts[] = {
    {"kernel", "cell b", "code"}, {"memory command", "cell a", ""}, {"waiting", "cell dim", ""}};

struct lane {
    double queue; // negative for the host
    int columns;  // the most commands that it has in one step
    int filled[MOST_STEPS];
    int first_column;
};

struct node {
    const json_t *command;
    struct lane *lane;
    int step, slot;
    guint64 before; // all that it must follow
    guint64 edges;  // those of them that no other of them follows
};

struct graph {
    struct canvas *canvas;
    struct node nodes[MOST_COMMANDS];
    struct lane lanes[MOST_COLUMNS];
    int count, lane_count, columns, steps;
    double top;
};

static bool holds(guint64 set, int member)
{
    return set >> member & 1;
}

static void link_node(const struct graph *graph, struct node *node)
{
    guint64 indirect = 0;
    size_t i;
    const json_t *id;
    json_array_foreach (json_object_get(node->command, "after"), i, id)
        for (int j = 0; j < graph->count; j++) {
            const struct node *const earlier = &graph->nodes[j];
            if (!json_equal(json_object_get(earlier->command, "id"), id))
                continue;
            node->edges |= (guint64)1 << j;
            node->step = MAX(node->step, earlier->step + 1);
            indirect |= earlier->before;
        }
    node->before = node->edges | indirect;
    node->edges &= ~indirect;
}

// False if the picture is full.
static bool add_node(struct graph *graph, const json_t *command)
{
    struct node node = {.command = command, .lane = graph->lanes};
    link_node(graph, &node);
    const double queue = field_number(command, "queue");
    while (node.lane < graph->lanes + graph->lane_count && node.lane->queue != queue)
        node.lane++;
    if (graph->count == MOST_COMMANDS || node.step == MOST_STEPS ||
        node.lane == graph->lanes + MOST_COLUMNS)
        return false;
    node.slot = node.lane->filled[node.step];
    if (node.slot == node.lane->columns) {
        if (graph->columns == MOST_COLUMNS)
            return false;
        graph->lane_count += node.lane->columns == 0;
        node.lane->queue = queue;
        node.lane->columns++;
        graph->columns++;
    }
    node.lane->filled[node.step]++;
    graph->steps = MAX(graph->steps, node.step + 1);
    graph->nodes[graph->count++] = node;
    return true;
}

static bool does_work(const struct node *node)
{
    return !field_is(node->command, "class", "wait") && !field_is(node->command, "class", "marker");
}

static bool may_overlap(const struct graph *graph, int one)
{
    for (int other = 0; other < graph->count; other++)
        if (other != one && does_work(&graph->nodes[one]) && does_work(&graph->nodes[other]) &&
            !holds(graph->nodes[one].before, other) && !holds(graph->nodes[other].before, one))
            return true;
    return false;
}

static struct canvas *open_canvas(const struct graph *graph)
{
    int working = 0;
    int unordered = 0;
    int waits = 0;
    for (int i = 0; i < graph->count; i++) {
        working += does_work(&graph->nodes[i]);
        unordered += may_overlap(graph, i);
        waits += field_is(graph->nodes[i].command, "class", "wait");
    }
    struct canvas *const canvas =
        unordered > 0
            ? canvas_new("%d of these %d commands are free to overlap another", unordered, working)
        : working > 1
            ? canvas_new("These %d commands must run one after another", working)
            : canvas_new("The host enqueues %s", counted(working, "command", "commands").text);
    static const char *const often[] = {"never waits", "waits once", "waits twice"};
    g_autofree char *waiting = waits < (int)G_N_ELEMENTS(often)
                                   ? g_strdup(often[waits])
                                   : g_strdup_printf("waits %d times", waits);
    canvas_paragraph(canvas, "soft", "An arrow means “must finish before”. The host %s.", waiting);
    return canvas;
}

static double column_width(const struct graph *graph)
{
    return (double)CANVAS_INNER / graph->columns;
}

static int column_of(const struct node *node)
{
    return node->lane->first_column + node->slot;
}

// The middle of its top edge.
static struct spot top_of(const struct graph *graph, const struct node *node)
{
    return (struct spot){CANVAS_MARGIN + (column_of(node) + 0.5) * column_width(graph),
                         graph->top + node->step * STEP_HEIGHT};
}

// Lanes stand in the order of their queues, so the host's is first.
static void draw_lanes(struct graph *graph)
{
    struct canvas *const canvas = graph->canvas;
    const double top = canvas->bottom + PAD;
    graph->top = top + LINE_HEIGHT + 2 * PAD - 2;
    canvas->bottom = graph->top + graph->steps * STEP_HEIGHT - STEP_GAP + PAD;
    for (struct lane *lane = graph->lanes; lane < graph->lanes + graph->lane_count; lane++) {
        for (int i = 0; i < graph->lane_count; i++)
            lane->first_column += graph->lanes[i].queue < lane->queue ? graph->lanes[i].columns : 0;
        const struct box band = {CANVAS_MARGIN + lane->first_column * column_width(graph) + 2, top,
                                 lane->columns * column_width(graph) - 4, canvas->bottom - top};
        g_autofree char *name =
            lane->queue < 0 ? g_strdup("host") : g_strdup_printf("queue %.0f", lane->queue);
        canvas_box(canvas, "band", band);
        canvas_text(canvas, "strong", ANCHOR_MIDDLE,
                    (struct spot){band.x + band.width / 2, top + PAD + 6}, "%s", name);
    }
}

static bool is_clear(const struct graph *graph, int column, const struct node *from,
                     const struct node *to)
{
    for (const struct node *node = graph->nodes; node < graph->nodes + graph->count; node++)
        if (column_of(node) == column && node->step > from->step && node->step < to->step)
            return false;
    return true;
}

// An edge over several steps runs down a column that is clear, or else between two columns.
static void draw_edge(const struct graph *graph, const struct node *from, const struct node *to)
{
    struct spot start = top_of(graph, from);
    struct spot end = top_of(graph, to);
    start.y += BOX_HEIGHT;
    const double across = end.x - start.x;
    const double lean = across == 0 ? 0 : copysign(column_width(graph) / 6, across);
    start.x += lean;
    end.x -= lean;
    if (to->step > from->step + 1) {
        const double x = is_clear(graph, column_of(from), from, to) ? start.x
                         : is_clear(graph, column_of(to), from, to)
                             ? end.x
                             : top_of(graph, from).x + copysign(column_width(graph) / 2, across);
        const struct spot upper = {x, start.y + STEP_GAP};
        const struct spot lower = {x, end.y - STEP_GAP};
        canvas_curve(graph->canvas, "line", start, upper);
        canvas_line(graph->canvas, "line", upper, lower);
        start = lower;
    }
    canvas_arrow(graph->canvas, start, end);
}

static char *label_of(const json_t *command, double width)
{
    const char *const name = field_text(command, "name");
    const char *const class = field_text(command, "class");
    if (strcmp(class, "kernel") == 0)
        return text_fitted("code", name, width);
    const double bytes = field_number(command, "bytes");
    const char *const brief = strstr(name, "Barrier") ? "barrier" : class;
    g_autofree char *full = bytes > 0 ? g_strdup_printf("%s %s", class, quantity(bytes, "B").text)
                            : strcmp(class, "wait") != 0          ? g_strdup(brief)
                            : g_str_has_prefix(name, "clEnqueue") ? g_strdup("blocking call")
                                                                  : g_strdup(name);
    return text_fitted("", text_width("", full) <= width ? full : brief, width);
}

static const struct sort *sort_of(const struct node *node)
{
    return &sorts[field_is(node->command, "class", "kernel") ? 0 : does_work(node) ? 1 : 2];
}

static void draw_legend(const struct graph *graph)
{
    double pen = 0;
    for (const struct sort *sort = sorts; sort < sorts + G_N_ELEMENTS(sorts); sort++) {
        bool used = false;
        for (int i = 0; i < graph->count; i++)
            used |= sort_of(&graph->nodes[i]) == sort;
        if (used)
            canvas_box(graph->canvas, sort->box, canvas_key(graph->canvas, &pen, sort->name));
    }
}

static void draw_node(const struct graph *graph, const struct node *node)
{
    const struct spot top = top_of(graph, node);
    const double width = fmin(column_width(graph) - 2 * PAD, WIDEST_BOX);
    g_autofree char *label = label_of(node->command, width - 4);
    canvas_box(graph->canvas, sort_of(node)->box,
               (struct box){top.x - width / 2, top.y, width, BOX_HEIGHT});
    canvas_text(graph->canvas, sort_of(node)->text, ANCHOR_MIDDLE,
                (struct spot){top.x, top.y + BOX_HEIGHT / 2.0}, "%s", label);
    g_string_append_printf(graph->canvas->description, "Step %d: %s.\n", node->step + 1, label);
}

struct canvas *draw_timeline(const json_t *trace)
{
    const json_t *const commands = json_object_get(trace, "commands");
    g_autofree struct graph *graph = g_new0(struct graph, 1);
    size_t shown = 0;
    while (shown < json_array_size(commands) && add_node(graph, json_array_get(commands, shown)))
        shown++;
    if (shown == 0)
        return NULL;
    struct canvas *const canvas = graph->canvas = open_canvas(graph);
    draw_lanes(graph);
    for (int to = 0; to < graph->count; to++)
        for (int from = 0; from < to; from++)
            if (holds(graph->nodes[to].edges, from))
                draw_edge(graph, &graph->nodes[from], &graph->nodes[to]);
    for (int i = 0; i < graph->count; i++)
        draw_node(graph, &graph->nodes[i]);
    canvas->bottom += PAD;
    draw_legend(graph);
    if (shown < json_array_size(commands))
        canvas_paragraph(canvas, "soft", "The program goes on; only its start is shown.");
    return canvas;
}
