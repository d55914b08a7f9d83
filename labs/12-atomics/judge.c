// Lab 12's oracle. The image is a bright disc on a grainy slope, in the case's number of `shades`.
// The disc is flat, so that many neighbours want the same bin at once.
#include "judge.h"
#include "problem.h"

enum { GRAIN = 32, WHITE = BINS - 1 };

static bool in_disc(const struct problem *problem, size_t x, size_t y)
{
    const double across = (double)x - 0.6 * problem->width,
                 down = (double)y - 0.4 * problem->height;
    const double radius = 0.25 * problem->height;
    return across * across + down * down < radius * radius;
}

// The slope wraps round from white to black, so every shade is used.
static size_t slope(struct judge *judge, const struct problem *problem, size_t x, size_t y)
{
    return ((x + y) * BINS / (problem->width + problem->height) + judge_below(judge, GRAIN)) % BINS;
}

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    const size_t width = problem->width = judge_size(judge, "width");
    const size_t height = problem->height = judge_size(judge, "height");
    const size_t shades = judge_size(judge, "shades");
    uint8_t *const pixels = judge_input(
        judge, &problem->pixels,
        (struct array){
            .name = "pixels", .type = U8, .width = width, .height = height, .picture = true});
    uint32_t *const counts = judge_output(
        judge, &problem->counts, (struct array){.name = "counts", .type = U32, .width = BINS});
    uint8_t palette[BINS];
    for (size_t value = 0; value < BINS; value++)
        palette[value] = value * shades / BINS * WHITE / (shades - 1);
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            const uint8_t value =
                in_disc(problem, x, y) ? WHITE : palette[slope(judge, problem, x, y)];
            pixels[y * width + x] = value;
            counts[value]++;
        }
    }
}
