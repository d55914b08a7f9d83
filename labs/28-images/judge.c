// Lab 28's oracle.
#include "judge.h"
#include "problem.h"

enum { PATCH_SIDE = 6, NOISE = 48, ALPHA = 3, BRIGHTEST = 255 };

// Patches of colour, so that the blur can be seen, and noise, so that every weight matters.
static void paint(struct judge *judge, uint8_t *picture, size_t width, size_t height)
{
    const uint32_t palette = judge_random(judge);
    for (size_t i = 0; i < width * height * PIXEL_BYTES; i++) {
        const size_t channel = i % PIXEL_BYTES, x = i / PIXEL_BYTES % width;
        const size_t y = i / PIXEL_BYTES / width;
        const size_t colour = palette + x / PATCH_SIDE * 3 + y / PATCH_SIDE * 5;
        const uint32_t noise = judge_below(judge, NOISE);
        picture[i] = channel == ALPHA || colour >> channel & 1 ? BRIGHTEST - noise : noise;
    }
}

// The index `step - 1` places from `at`, kept inside 0 to size - 1.
static size_t neighbour(size_t at, size_t step, size_t size)
{
    return at + step == 0 || at + step > size ? at : at + step - 1;
}

static uint8_t blur(const struct problem *problem, const uint8_t *channel, size_t x, size_t y)
{
    static const unsigned weights[] = {1, 2, 1};
    unsigned sum = 0;
    for (size_t row = 0; row < 3; row++)
        for (size_t column = 0; column < 3; column++) {
            const size_t pixel = neighbour(y, row, problem->height) * problem->width +
                                 neighbour(x, column, problem->width);
            sum += weights[row] * weights[column] * channel[pixel * PIXEL_BYTES];
        }
    return (sum + 8) / 16;
}

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    const size_t width = problem->width = judge_size(judge, "width");
    const size_t height = problem->height = judge_size(judge, "height");
    struct array array = {"picture", U8, ON_HOST, width, height, PIXEL_BYTES, .picture = true};
    uint8_t *const picture = judge_input(judge, &problem->picture, array);
    array.name = "blurred";
    uint8_t *const blurred = judge_output(judge, &problem->blurred, array);
    float *const tolerances = judge_tolerances(judge, "blurred");
    paint(judge, picture, width, height);
    for (size_t i = 0; i < width * height * PIXEL_BYTES; i++) {
        const size_t pixel = i / PIXEL_BYTES;
        blurred[i] = blur(problem, picture + i % PIXEL_BYTES, pixel % width, pixel / width);
        tolerances[i] = 1; // write_imagef need not round to the nearest
    }
}
