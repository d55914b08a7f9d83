// The geometry of known traces and measurements, and that any trace gives well-formed XML.
#include "figures/figures.h"

#include "base/suite.h"
#include "core/fields.h"
#include "figures/axis.h"
#include "figures/measurements.h"
#include "figures/quantity.h"
#include "figures/testing.h"

enum { LANES = 32, ROUNDS = 300, SEED = 7 };

// Frees `canvas`. Every picture must be well-formed, be described, and keep inside its frame.
static xmlDoc *parsed(struct canvas *canvas)
{
    CU_ASSERT_PTR_NOT_NULL_FATAL(canvas);
    g_autoptr(GString) svg = g_string_new("");
    canvas_write(canvas, true, svg);
    canvas_free(canvas);
    xmlDoc *const document = parse_markup(svg);
    CU_ASSERT_PTR_NOT_NULL_FATAL(document);
    HOLDS(document, "/svg[title != '' and desc != '' and not(contains(style, 'var('))]");
    HOLDS(document, "not(//script | //@*[contains(., 'nan') or contains(., 'inf')])");
    HOLDS(document, "not(//rect[@x < 0 or @width < 0 or @y + @height > /svg/@height])");
    HOLDS(document, "not(//rect[@class != 'head a' and @x + @width > /svg/@width])");
    return document;
}

// These three take the reference of their argument.
static xmlDoc *drawn(json_t *trace)
{
    xmlDoc *const document = parsed(draw_trace(trace));
    json_decref(trace);
    return document;
}

static json_t *timeline(json_t *commands)
{
    return json_pack("{ss so}", "kind", "timeline", "commands", commands);
}

static json_t *race(json_t *accesses, int first, int second)
{
    return json_pack("{ss ss si s[ii] so}", "kind", "race", "name", "tile", "index", 3, "items",
                     first, second, "accesses", accesses);
}

static json_t *strided(const char *space, int stride, int cost, int least)
{
    json_t *const offsets = json_array();
    for (int lane = 0; lane < LANES; lane++)
        json_array_append_new(offsets, json_integer(lane * stride));
    return json_pack("{ss ss ss ss si si so si si}", "kind", "access", "space", space, "name", "in",
                     "op", "load", "line", 5, "element", 4, "offsets", offsets, "cost", cost,
                     "least", least);
}

static json_t *touch(int item, int group, int index, const char *op, int line, int interval)
{
    return json_pack("{si si si ss si si}", "item", item, "group", group, "index", index, "op", op,
                     "line", line, "interval", interval);
}

// `after` is a set of ids, as bits.
static json_t *command(int id, int queue, const char *name, unsigned after)
{
    json_t *const ids = json_array();
    for (int earlier = 0; earlier < LANES; earlier++)
        if (after >> earlier & 1)
            json_array_append_new(ids, json_integer(earlier));
    return json_pack("{si si ss ss so}", "id", id, "queue", queue, "name", name, "class",
                     queue < 0 ? "wait" : "kernel", "after", ids);
}

// Counts of cells include the legend's key.
static void sectors_show_what_is_wasted(void)
{
    g_autoptr(xmlDoc) packed = drawn(strided("global", 4, 4, 4));
    HOLDS(packed, "contains(//title, '4 sectors, the least possible')");
    HOLDS(packed, "count(//rect[@class='divider']) = 4 and not(//rect[@class='cell b'])");
    HOLDS(packed, "count(//path[@class='line a']) = 32");
    g_autoptr(xmlDoc) sparse = drawn(strided("global", 256, 32, 4));
    HOLDS(sparse, "contains(//title, '32 sectors where 4 would do')");
    HOLDS(sparse, "count(//rect[@class='cell b']) = 33");
    HOLDS(sparse, "contains(//desc, 'uses 128 of 1024 bytes')");
    g_autoptr(xmlDoc) shared = drawn(strided("global", 0, 1, 1));
    HOLDS(shared, "contains(//desc, 'uses 4 of 32 bytes')");
}

static void words_queue_at_their_banks(void)
{
    g_autoptr(xmlDoc) column = drawn(strided("local", 128, 32, 1));
    HOLDS(column, "count(//rect[@class='cell b' and @x = //rect[@class='cell a'][1]/@x]) = 31");
    g_autoptr(xmlDoc) padded = drawn(strided("local", 132, 1, 1));
    HOLDS(padded, "count(//rect[@class='cell a']) = 33 and not(//rect[@class='cell b'])");
    g_autoptr(xmlDoc) broadcast = drawn(strided("local", 0, 1, 1));
    HOLDS(broadcast, "count(//rect[@class='cell a']) = 2");
}

static void the_clash_is_between_the_same_barriers(void)
{
    g_autoptr(xmlDoc) picture =
        drawn(race(json_pack("[oooo]", touch(3, 0, 3, "store", 6, 0), touch(3, 0, 3, "store", 9, 1),
                             touch(4, 0, 4, "store", 9, 1), touch(4, 0, 3, "load", 12, 1)),
                   4, 3));
    HOLDS(picture, "//title = 'A race: item 3 writes tile[3] while item 4 reads it'");
    HOLDS(picture, "//text[@class='code bad'][1]/@x = //text[. = 'line 9']/@x");
    HOLDS(picture, "//text[@class='code bad'][2]/@x = //text[. = 'line 12']/@x");
    HOLDS(picture, "//text[@class='code bad'][2]/@y = //text[. = 'item 4']/@y");
    HOLDS(picture, "count(//path[@class='barrier']) = 2");
}

static void a_race_round_a_loop_runs_in_order_of_time(void)
{
    g_autoptr(xmlDoc) picture =
        drawn(race(json_pack("[ooo]", touch(3, 0, 3, "store", 9, 1), touch(4, 0, 3, "load", 12, 1),
                             touch(4, 0, 4, "store", 9, 1)),
                   3, 4));
    HOLDS(picture, "//text[. = 'line 12']/@x < //text[. = 'line 9']/@x");
}

static void a_crowd_does_not_hide_the_clash(void)
{
    json_t *const accesses = json_array();
    for (int item = 0; item < 2 * LANES; item++)
        json_array_append_new(accesses, touch(item, item / LANES, 3, "store", 6, 0));
    g_autoptr(xmlDoc) picture = drawn(race(accesses, 5, 50));
    HOLDS(picture, "count(//rect[@class='band']) = 8 and count(//text[@class='code bad']) = 2");
    HOLDS(picture, "//text = 'item 50' and contains(//desc, 'different work-groups')");
}

static void a_diamond_is_drawn_as_one(void)
{
    g_autoptr(xmlDoc) picture =
        drawn(timeline(json_pack("[ooooo]", command(1, 0, "top", 0), command(2, 0, "left", 1 << 1),
                                 command(3, 1, "right", 1 << 1), command(4, 0, "end", 7 << 1),
                                 command(5, -1, "clFinish", 15 << 1))));
    HOLDS(picture, "starts-with(//title, '2 of these 4 commands are free')");
    HOLDS(picture, "//text[. = 'left']/@y = //text[. = 'right']/@y");
    HOLDS(picture, "//text[. = 'left']/@x = //text[. = 'queue 0']/@x");
    HOLDS(picture, "//text[. = 'clFinish']/@x < //text[. = 'top']/@x");
    HOLDS(picture, "count(//path[@class='head']) = 5"); // implied edges are left out
}

static void a_long_chain_is_cut_short(void)
{
    json_t *const commands = json_array();
    for (int id = 1; id < LANES; id++)
        json_array_append_new(commands, command(id, 0, "step", 1U << (id - 1)));
    g_autoptr(xmlDoc) picture = drawn(timeline(commands));
    HOLDS(picture, "contains(//title, '14 commands must run one after another')");
    HOLDS(picture, "contains(//desc, 'only its start is shown')");
}

// Replaces about one value in `odds` with one that no sender would give.
static void spoil(json_t *value, GRand *random, int odds)
{
    g_autoptr(json_t) junk =
        json_pack("[fffi n[]o]", 1e300, -1e300, 0.5, -1, json_string_nocheck(HOSTILE));
    size_t i;
    const char *key;
    json_t *child;
    json_array_foreach (value, i, child)
        if (g_rand_int_range(random, 0, odds) == 0)
            json_array_set(value, i,
                           json_array_get(junk, g_rand_int(random) % json_array_size(junk)));
        else
            spoil(child, random, odds);
    json_object_foreach (value, key, child)
        if (g_rand_int_range(random, 0, odds) == 0)
            json_object_set(value, key,
                            json_array_get(junk, g_rand_int(random) % json_array_size(junk)));
        else
            spoil(child, random, odds);
}

static json_t *random_trace(GRand *random, int round)
{
    json_t *const list = json_array();
    for (int i = 0; i < LANES; i++)
        json_array_append_new(
            list, round % 2 ? touch(i / 4, i / 16, 3, i % 2 ? "load" : "store", i % 7, i % 3)
                            : command(i, g_rand_int_range(random, -1, 4), "k",
                                      g_rand_int(random) >> g_rand_int_range(random, 0, LANES)));
    if (round % 3 != 0)
        return round % 2 ? race(list, 1, 6) : timeline(list);
    json_decref(list);
    return strided(round % 2 ? "local" : "global", g_rand_int_range(random, 0, 300), 9, 4);
}

static void damaged_traces_are_safe(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED);
    int pictures = 0;
    for (int round = 0; round < ROUNDS; round++) {
        g_autoptr(json_t) trace = random_trace(random, round);
        spoil(trace, random, 12);
        struct canvas *const canvas = draw_trace(trace);
        if (canvas)
            xmlFreeDoc(parsed(canvas));
        pictures += canvas != NULL;
    }
    CU_ASSERT(pictures > ROUNDS / 2);
}

static void names_stay_text(void)
{
    json_t *const traces[] = {
        strided("global", 4, 4, 4),
        race(json_pack("[oo]", touch(0, 0, 3, "store", 6, 0), touch(1, 0, 3, "store", 6, 0)), 0,
             1)};
    for (size_t i = 0; i < G_N_ELEMENTS(traces); i++) {
        json_object_set_new(traces[i], "name", json_string_nocheck(HOSTILE));
        g_autoptr(xmlDoc) picture = drawn(traces[i]);
        HOLDS(picture, "contains(//title, '" HOSTILE_SHOWN "')");
    }
}

// An array of one run, or null if the points are refused.
static json_t *runs_of(const char *points)
{
    g_autoptr(Result) result = result_new("experiment");
    result->device = g_strdup(HOSTILE);
    result->driver = g_strdup("a driver");
    g_autofree char *record = g_strconcat("experiment\tTitle\tSize\tB\tTime\ts\n", points, NULL);
    json_t *const run = measurements_from_record(record, result, NULL);
    return run ? json_pack("[o]", run) : NULL;
}

static void bars_are_in_proportion(void)
{
    g_autoptr(json_t) runs = runs_of("point\t\tslow\t0\t0.004\t0.003\t0.005\t9\n"
                                     "point\t\tquick\t0\t0.001\t0.001\t0.001\t9");
    g_autoptr(xmlDoc) picture = parsed(draw_plot(runs));
    CU_ASSERT_DOUBLE_EQUAL(
        ask(picture, "//rect[@class='cell a'][1]/@width div //rect[@class='cell a'][2]/@width"), 4,
        0.01);
    HOLDS(picture, "//text = '4 ms' and //text[contains(., '" HOSTILE_SHOWN "')]");
}

static void wide_ranges_get_logarithmic_axes(void)
{
    g_autoptr(json_t) runs =
        runs_of("point\ta\t\t1048576\t1\t1\t1\t9\npoint\ta\t\t1\t0.01\t0.01\t0.01\t9\n"
                "point\ta\t\t1024\t0.1\t0.1\t0.1\t9");
    g_autoptr(xmlDoc) picture = parsed(draw_plot(runs));
    CU_ASSERT_DOUBLE_EQUAL(
        ask(picture, "//text[. = '1 B']/@x + //text[. = '1 MiB']/@x - 2 * //text[. = '1 KiB']/@x"),
        0, 0.2);
    HOLDS(picture, "//text = '10 ms' and //text = '100 ms' and //text = '1 s'");
    struct axis axis = {.least = 3, .most = 73};
    double ticks[MOST_TICKS];
    CU_ASSERT(axis_round(&axis, ticks) == 5 && axis.least == 0 && axis.most == 80);
}

static void bad_measurements_are_refused(void)
{
    CU_ASSERT_PTR_NULL(runs_of(""));
    CU_ASSERT_PTR_NULL(runs_of("point\t\t\t1\t1\t2\t3\t9"));
    CU_ASSERT_PTR_NULL(runs_of("point\t\t\t1\t1\t1\t1\t9\npoint\t\t\t1\t2\t2\t2\t9"));
    CU_ASSERT_PTR_NULL(runs_of("point\t\t\t1\t1\t1\t1\t9\npoint\t\tbar\t0\t2\t2\t2\t9"));
    CU_ASSERT_FALSE(measurements_name_is_plain("../gpu", NULL));
}

static void quantities_read_well(void)
{
    CU_ASSERT_STRING_EQUAL(quantity(0.00034, "s").text, "340 µs");
    CU_ASSERT_STRING_EQUAL(quantity(999.9e6, "B/s").text, "1 GB/s");
    CU_ASSERT_STRING_EQUAL(quantity(1000, "B").text, "1000 B");
    CU_ASSERT_STRING_EQUAL(quantity(1 << 26, "B").text, "64 MiB");
    CU_ASSERT_STRING_EQUAL(quantity(2.5e6, "keys/s").text, "2.5M keys/s");
    CU_ASSERT_STRING_EQUAL(quantity(65536, "").text, "65536");
}

static void the_most_telling_trace_is_kept(void)
{
    g_autoptr(json_t) traces = json_array();
    for (int launch = 0; launch < ROUNDS * 2; launch++)
        traces_keep(traces, strided("global", 4, launch == ROUNDS ? 9 : 4, 4));
    traces_keep(traces, timeline(json_array()));
    CU_ASSERT_EQUAL(json_array_size(traces), 2);
    CU_ASSERT_EQUAL(field_number(traces_choose(traces, &(struct trace_choice){.line = 5}), "cost"),
                    9);
    CU_ASSERT_PTR_NULL(traces_choose(traces, &(struct trace_choice){.op = "store"}));
}

TEST_SUITE("figures", TEST(sectors_show_what_is_wasted), TEST(words_queue_at_their_banks),
           TEST(the_clash_is_between_the_same_barriers),
           TEST(a_race_round_a_loop_runs_in_order_of_time), TEST(a_crowd_does_not_hide_the_clash),
           TEST(a_diamond_is_drawn_as_one), TEST(a_long_chain_is_cut_short),
           TEST(damaged_traces_are_safe), TEST(names_stay_text), TEST(bars_are_in_proportion),
           TEST(wide_ranges_get_logarithmic_axes), TEST(bad_measurements_are_refused),
           TEST(quantities_read_well), TEST(the_most_telling_trace_is_kept))
