// Lab 30's oracle. The film shows a bright disc that crosses a dark, grainy ground.
#include <stdlib.h>

#include "judge.h"
#include "problem.h"

enum { GROUND = 600, DISC = 3000, GRAIN = 512 };

static void shoot(struct judge *judge, const struct problem *problem, uint16_t *samples)
{
    const int width = problem->width, height = problem->height;
    const int radius = (width < height ? width : height) / 5;
    const float from = judge_uniform(judge, 0.2F, 0.8F), to = judge_uniform(judge, 0.2F, 0.8F);
    for (uint32_t frame = 0; frame < problem->frames; frame++) {
        const float time = ((float)frame + 0.5F) / (float)problem->frames;
        const int centre_x = (int)(time * (float)width);
        const int centre_y = (int)((from + time * (to - from)) * (float)height);
        uint32_t grain = judge_random(judge) | 1;
        for (int y = -centre_y; y < height - centre_y; y++) {
            for (int x = -centre_x; x < width - centre_x; x++) {
                grain *= 0x2c1b3c6dU; // far quicker than a fresh random number for each sample
                *samples++ = (x * x + y * y < radius * radius ? DISC : GROUND) +
                             grain / (UINT32_MAX / GRAIN);
            }
        }
    }
}

// The weighted sum of three pixels in a line.
static int smooth(int before, int middle, int after)
{
    return (before >> SAMPLE_SHIFT) + 2 * (middle >> SAMPLE_SHIFT) + (after >> SAMPLE_SHIFT);
}

static void detect(const struct problem *problem, const uint16_t *samples, uint32_t frame,
                   uint32_t *histogram, uint32_t *trail)
{
    const ptrdiff_t width = problem->width;
    for (int y = 0; y < problem->height; y++) {
        const uint16_t *const row = samples + y * width;
        const uint16_t *const above = y > 0 ? row - width : row;
        const uint16_t *const below = y + 1 < problem->height ? row + width : row;
        for (int x = 0; x < width; x++) {
            const int left = x - (x > 0), right = x + (x + 1 < width);
            const int gx = smooth(above[right], row[right], below[right]) -
                           smooth(above[left], row[left], below[left]);
            const int gy = smooth(below[left], below[x], below[right]) -
                           smooth(above[left], above[x], above[right]);
            if (abs(gx) + abs(gy) >= (int)problem->threshold) {
                histogram[4 * (gy < 0) + 2 * (gx < 0) + (abs(gx) < abs(gy))]++;
                trail[y * width + x] = frame + 1;
            }
        }
    }
}

void pose(struct judge *judge)
{
    struct problem *const problem = judge_problem(judge);
    problem->width = (int)judge_size(judge, "width");
    problem->height = (int)judge_size(judge, "height");
    const size_t width = problem->width, height = problem->height;
    const size_t frames = problem->frames = judge_size(judge, "frames");
    problem->threshold = judge_size(judge, "threshold");

    uint16_t *const samples = judge_input(judge, &problem->samples,
                                          (struct array){.name = "samples",
                                                         .type = U16,
                                                         .place = ON_HOST,
                                                         .width = width,
                                                         .height = frames * height,
                                                         .picture = true});
    uint32_t *const histograms = judge_output(judge, &problem->histograms,
                                              (struct array){.name = "histograms",
                                                             .type = U32,
                                                             .place = ON_HOST,
                                                             .width = DIRECTIONS,
                                                             .height = frames});
    judge_input(judge, &problem->trail,
                (struct array){.name = "trail",
                               .type = U32,
                               .width = width,
                               .height = height,
                               .flags = CL_MEM_READ_WRITE,
                               .picture = true});
    uint32_t *const trail = judge_update(judge, "trail");

    shoot(judge, problem, samples);
    for (size_t frame = 0; frame < frames; frame++)
        detect(problem, samples + frame * width * height, frame, histograms + frame * DIRECTIONS,
               trail);
}
