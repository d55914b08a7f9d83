// Runs independent scenes of one .cl file, each on a new pipe.
#ifndef FENCELINE_PIPES_SCENES_H
#define FENCELINE_PIPES_SCENES_H

#include <stdio.h>

#include "pipe_example.h"

struct scene {
    const char *producer, *consumer; // kernels; either may be null
    size_t items, group;             // of both launches
    cl_uint packet_bytes, max_packets;
    cl_int result; // what the first int of the data should then be
};

// Gives how many scenes had another result.
#define PLAY(scenes) play(__FILE__, scenes, sizeof(scenes) / sizeof *(scenes))
static inline int play(const char *c_file, const struct scene *scenes, size_t count)
{
    int wrong = 0;
    for (const struct scene *scene = scenes; scene < scenes + count; scene++) {
        const struct pipe_example example =
            pipe_example_open(c_file, scene->packet_bytes, scene->max_packets);
        if (scene->producer)
            pipe_example_launch(&example, scene->producer, scene->items, scene->group);
        if (scene->consumer)
            pipe_example_launch(&example, scene->consumer, scene->items, scene->group);
        const cl_int result = pipe_example_result(&example, 0);
        if (result != scene->result)
            printf("scene %td gave %d, not %d\n", scene - scenes, result, scene->result);
        wrong += result != scene->result;
        pipe_example_close(&example);
    }
    return wrong;
}

#endif
