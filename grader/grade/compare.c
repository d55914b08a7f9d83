// Finds wrong outputs and puts their pattern into words; see compare.h.
#include "grade/compare.h"

#include <math.h>
#include <string.h>

#include "poison.h"

enum { MAP_COLUMNS = 64, MAP_ROWS = 8, LARGEST_SHIFT = 4, TELLING_COUNT = 8 };

struct box {
    size_t left, right, top, bottom; // inclusive; empty while left > right
};

struct survey {
    const struct problem_array *array;
    size_t wrong, unwritten; // elements; the unwritten are among the wrong
    size_t first, gap;       // the first wrong element, and the distance that divides all others'
    struct box wrong_box, right_box; // around such cells
};

static bool value_is_right(const struct problem_array *array, size_t index, size_t expected_index)
{
    const enum element type = array->shape.type;
    const double difference = fabs(element_value(array->actual, type, index) -
                                   element_value(array->expected, type, expected_index));
    const size_t size = element_size(type);
    const bool same = memcmp((const char *)array->actual + index * size,
                             (const char *)array->expected + expected_index * size, size) == 0;
    if (same || (type == U64 && !array->tolerances))
        return same && !isnan(element_value(array->actual, type, index));
    return difference <= (array->tolerances ? array->tolerances[expected_index] : 0);
}

// It still holds the poison, or the input that it should have replaced. A single byte may look like
// poison by chance, so its whole word is asked.
static bool is_untouched(const struct problem_array *array, size_t index)
{
    const size_t size = element_size(array->shape.type);
    const unsigned char *const bytes = array->actual;
    if (array->given)
        return memcmp(bytes + index * size, (const char *)array->given + index * size, size) == 0;
    for (size_t at = index * size / 4 * 4;
         at < MIN((index * size + size + 3) / 4 * 4, array->count * size); at++)
        if (bytes[at] != poison_byte(at))
            return false;
    return true;
}

enum element_state element_state(const struct problem_array *array, size_t index)
{
    if (index >= array->compared || value_is_right(array, index, index))
        return ELEMENT_RIGHT;
    return is_untouched(array, index) ? ELEMENT_UNWRITTEN : ELEMENT_WRONG;
}

// Large outputs are checked after every timed run, so floats get a loop that vectorises.
static bool all_right(const struct problem_array *array)
{
    const enum element type = array->shape.type;
    unsigned faults = 0;
    if (type == F32) {
        const float *const actual = array->actual;
        const float *const expected = array->expected;
        for (size_t i = 0; i < array->compared; i++)
            faults |=
                !(fabsf(actual[i] - expected[i]) <= (array->tolerances ? array->tolerances[i] : 0));
    } else {
        faults = type == F64 ||
                 memcmp(array->actual, array->expected, array->compared * element_size(type)) != 0;
    }
    for (size_t i = 0; faults && i < array->compared; i++)
        if (!value_is_right(array, i, i))
            return false;
    return true;
}

const struct problem_array *first_wrong_array(const struct judge *judge)
{
    for (unsigned i = 0; i < judge->handoff->array_count; i++)
        if (judge->arrays[i].expected && !all_right(&judge->arrays[i]))
            return &judge->arrays[i];
    return NULL;
}

static void enclose(struct box *box, size_t x, size_t y)
{
    *box =
        (struct box){MIN(box->left, x), MAX(box->right, x), MIN(box->top, y), MAX(box->bottom, y)};
}

static enum element_state cell_state(const struct problem_array *array, size_t cell)
{
    enum element_state state = ELEMENT_RIGHT;
    for (size_t i = 0; i < array->shape.channels && state != ELEMENT_WRONG; i++) {
        const enum element_state one = element_state(array, cell * array->shape.channels + i);
        state = one == ELEMENT_RIGHT ? state : one;
    }
    return state;
}

static size_t common_divisor(size_t a, size_t b)
{
    return b == 0 ? a : common_divisor(b, a % b);
}

static struct survey take_survey(const struct problem_array *array)
{
    const struct box empty = {SIZE_MAX, 0, SIZE_MAX, 0};
    struct survey survey = {.array = array, .wrong_box = empty, .right_box = empty};
    for (size_t i = 0; i < array->compared; i++) {
        const enum element_state state = element_state(array, i);
        if (state == ELEMENT_RIGHT)
            continue;
        survey.first = survey.wrong++ == 0 ? i : survey.first;
        survey.unwritten += state == ELEMENT_UNWRITTEN;
        survey.gap = survey.gap == 1 ? 1 : common_divisor(i - survey.first, survey.gap);
    }
    for (size_t cell = 0; cell * array->shape.channels < array->compared; cell++)
        enclose(cell_state(array, cell) == ELEMENT_RIGHT ? &survey.right_box : &survey.wrong_box,
                cell % array->shape.width, cell / array->shape.width);
    return survey;
}

// Whether the right cells fill their box, so that exactly the margins round it are wrong.
static bool only_margins_are_wrong(const struct survey *survey)
{
    const struct box *const box = &survey->right_box;
    for (size_t y = box->top; y <= box->bottom; y++)
        for (size_t x = box->left; x <= box->right; x++)
            if (cell_state(survey->array, y * survey->array->shape.width + x) != ELEMENT_RIGHT)
                return false;
    return true;
}

static void add_margin(GString *words, const char *end, size_t size, const char *unit)
{
    if (size == 0)
        return;
    g_string_append_printf(words, "%s the %s ", words->len ? " and" : ":", end);
    if (size > 1)
        g_string_append_printf(words, "%zu ", size);
    g_string_append_printf(words, "%s%s", unit, size > 1 ? "s" : "");
}

static char *describe_place(const struct survey *survey)
{
    const struct array *const shape = &survey->array->shape;
    const struct box *const good = &survey->right_box;
    const struct box *const bad = &survey->wrong_box;
    const bool flat = shape->height == 1;
    const char *const unit = !flat ? "column" : shape->channels > 1 ? "cell" : "element";
    GString *const words = g_string_new("");
    if (shape->channels > 1 && survey->gap == shape->channels &&
        survey->wrong >= TELLING_COUNT / 2) {
        g_string_printf(words, ": each is element %zu of its cell",
                        survey->first % shape->channels);
    } else if (survey->gap > 1 && survey->wrong >= TELLING_COUNT / 2 &&
               (flat || survey->gap != shape->width * shape->channels)) {
        g_string_printf(words, ": they stand a multiple of %zu apart, from element %zu",
                        survey->gap, survey->first);
    } else if (good->left > good->right) {
        // Every cell is wrong, and the count has said so.
    } else if (only_margins_are_wrong(survey)) {
        add_margin(words, "first", good->top, "row");
        add_margin(words, "last", bad->bottom > good->bottom ? bad->bottom - good->bottom : 0,
                   "row");
        add_margin(words, "first", good->left, unit);
        add_margin(words, "last", bad->right > good->right ? bad->right - good->right : 0, unit);
        if (flat && good->left == 0)
            g_string_append_printf(words, " (the tail, from %zu on)", bad->left);
    } else if (flat) {
        g_string_printf(words, ", between %zu and %zu", bad->left, bad->right);
    } else {
        g_string_printf(words, ", within rows %zu to %zu and columns %zu to %zu", bad->top,
                        bad->bottom, bad->left, bad->right);
    }
    return g_string_free(words, FALSE);
}

// One character for each block of cells.
static char *draw_map(const struct problem_array *array)
{
    const struct array *const shape = &array->shape;
    const size_t columns = MIN(shape->width, MAP_COLUMNS);
    const size_t rows = MIN(shape->height, MAP_ROWS);
    char *const map = g_strnfill(rows * (columns + 1) - 1, '.');
    for (size_t row = 1; row < rows; row++)
        map[row * (columns + 1) - 1] = '\n';
    for (size_t y = 0; y < shape->height; y++)
        for (size_t x = 0; x < shape->width; x++) {
            char *const spot =
                &map[y * rows / shape->height * (columns + 1) + x * columns / shape->width];
            const enum element_state state = cell_state(array, y * shape->width + x);
            if (state != ELEMENT_RIGHT && *spot != 'x')
                *spot = state == ELEMENT_WRONG ? 'x' : '-';
        }
    return map;
}

static void note_first(struct finding *finding, const struct problem_array *array, size_t index)
{
    const struct array *const shape = &array->shape;
    const size_t cell = index / shape->channels;
    g_autoptr(GString) name = g_string_new(shape->name);
    if (shape->height > 1)
        g_string_append_printf(name, "[%zu]", cell / shape->width);
    g_string_append_printf(name, "[%zu]", cell % shape->width);
    if (shape->channels > 1)
        g_string_append_printf(name, "[%zu]", index % shape->channels);
    const int digits = shape->type == F32 ? 8 : 17;
    const double expected = element_value(array->expected, shape->type, index);
    if (element_state(array, index) == ELEMENT_UNWRITTEN && !array->given)
        finding_note(finding, "%s should be %.*g", name->str, digits, expected);
    else
        finding_note(finding, "%s is %.*g, and should be %.*g", name->str, digits,
                     element_value(array->actual, shape->type, index), digits, expected);
}

static void note_shift(struct finding *finding, const struct survey *survey)
{
    const struct problem_array *const array = survey->array;
    if (survey->wrong < MAX(array->compared / 2, TELLING_COUNT))
        return;
    for (long shift = -LARGEST_SHIFT; shift <= LARGEST_SHIFT; shift++) {
        size_t i = LARGEST_SHIFT;
        while (i + LARGEST_SHIFT < array->compared && value_is_right(array, i, i + (size_t)shift))
            i++;
        if (shift != 0 && i > 2 * (size_t)LARGEST_SHIFT && i + LARGEST_SHIFT >= array->compared) {
            finding_note(finding, "element i holds what belongs in element i%+ld", shift);
            return;
        }
    }
}

struct finding *describe_difference(const struct problem_array *array)
{
    const struct survey survey = take_survey(array);
    const char *const name = array->shape.name;
    const char *const fault = survey.unwritten < survey.wrong ? "wrong"
                              : array->given                  ? "unchanged"
                                                              : "never written";
    g_autofree char *place = describe_place(&survey);
    struct finding *finding;
    if (array->compared == 1)
        finding = finding_new("wrong-output", "%s is %s", name, fault);
    else if (survey.wrong == array->compared)
        finding =
            finding_new("wrong-output", "all %zu elements of %s are %s", survey.wrong, name, fault);
    else
        finding =
            finding_new("wrong-output", "%zu of the %zu elements of %s %s %s%s", survey.wrong,
                        array->compared, name, survey.wrong == 1 ? "is" : "are", fault, place);
    note_first(finding, array, survey.first);
    note_shift(finding, &survey);
    const bool uniform = survey.wrong == array->compared &&
                         (survey.unwritten == 0 || survey.unwritten == survey.wrong);
    if (!uniform) {
        g_autofree char *map = draw_map(array);
        finding_note(finding, "a map of %s (. right, x wrong, - not written):\n%s", name, map);
    }
    // clang-format off
    json_object_update_new(finding->facts, json_pack("{ss sI sI sI sI}",
                                                     "array", name,
                                                     "elements", (json_int_t)array->compared,
                                                     "wrong", (json_int_t)survey.wrong,
                                                     "unwritten", (json_int_t)survey.unwritten,
                                                     "first", (json_int_t)survey.first));
    // clang-format on
    return finding;
}
