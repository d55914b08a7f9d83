// Lab 23's oracle. Any of the blocks may be the ones that find the pipe full, so `review` looks at
// which of them came.
#include "judge.h"
#include "problem.h"

enum { BRIGHT = 200, WHITE = 255 };

struct shape {
    size_t width, height;
    size_t side;    // of a block, in pixels
    size_t packets; // in a block
    size_t blocks;
};

static struct shape shape_of(struct judge *judge)
{
    const size_t width = judge_size(judge, "width"), height = judge_size(judge, "height");
    const size_t spots = judge_size(judge, "spots");
    const size_t tiles = (width + TILE - 1) / TILE * ((height + TILE - 1) / TILE);
    return spots ? (struct shape){width, height, 1, SPOT_PACKETS, spots}
                 : (struct shape){width, height, TILE, TILE_PACKETS, tiles};
}

static size_t blocks_that_fit(struct judge *judge, struct shape shape)
{
    const size_t most = judge_size(judge, "room") / shape.packets;
    return most < shape.blocks ? most : shape.blocks;
}

// Zeros that the program changes in place. Gives the values to expect.
static uint32_t *result(struct judge *judge, cl_mem *field, struct array array)
{
    array.flags = CL_MEM_READ_WRITE;
    judge_input(judge, field, array);
    return judge_update(judge, array.name);
}

void pose(struct judge *judge)
{
    const struct shape shape = shape_of(judge);
    size_t spots = judge_size(judge, "spots");
    struct problem *const problem = judge_problem(judge);
    *problem = (struct problem){.kind = spots ? SPOTS : TILES,
                                .width = shape.width,
                                .height = shape.height,
                                .bright = BRIGHT,
                                .room = judge_size(judge, "room")};
    struct array grid = {
        .name = "picture", .type = U32, .width = shape.width, .height = shape.height};
    uint32_t *const picture = judge_input(judge, &problem->picture, grid);
    grid.name = "copy";
    uint32_t *const copy = result(judge, &problem->copy, grid);
    *result(judge, &problem->dropped, (struct array){.name = "dropped", .type = U32, .width = 1}) =
        shape.blocks - blocks_that_fit(judge, shape);

    const size_t pixels = shape.width * shape.height;
    for (size_t i = 0; i < pixels; i++) {
        const bool is_spot = judge_below(judge, pixels - i) < spots;
        spots -= is_spot;
        // The last two spots are only just bright enough.
        picture[i] = !is_spot    ? 1 + judge_below(judge, BRIGHT - 1)
                     : spots < 2 ? BRIGHT
                                 : BRIGHT + judge_below(judge, WHITE - BRIGHT + 1);
        copy[i] = is_spot || problem->kind == TILES ? picture[i] : 0;
    }
}

// Expects zeros in the block whose first pixel is (left, top).
static void expect_nothing(uint32_t *expected, struct shape shape, size_t left, size_t top)
{
    for (size_t y = top; y < top + shape.side && y < shape.height; y++)
        for (size_t x = left; x < left + shape.side && x < shape.width; x++)
            expected[y * shape.width + x] = 0;
}

// Excuses as many missing blocks as cannot have fitted.
void review(struct judge *judge)
{
    const struct shape shape = shape_of(judge);
    const uint32_t *const picture = judge_given(judge, "picture");
    const uint32_t least = shape.side == TILE ? 1 : BRIGHT; // value of a pixel that is sent
    const uint32_t *const actual = judge_actual(judge, "copy");
    uint32_t *const expected = judge_expected(judge, "copy");
    const size_t fitting = blocks_that_fit(judge, shape);
    size_t excuses = shape.blocks - fitting;
    for (size_t top = 0; top < shape.height; top += shape.side) {
        for (size_t left = 0; left < shape.width; left += shape.side) {
            const size_t first = top * shape.width + left;
            if (excuses > 0 && picture[first] >= least && !actual[first]) {
                expect_nothing(expected, shape, left, top);
                excuses--;
            }
        }
    }
    if (excuses > 0)
        judge_reject(judge, "%zu blocks arrived, but only %zu fit in the pipe", fitting + excuses,
                     fitting);
}
