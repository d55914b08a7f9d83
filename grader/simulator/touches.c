// Turns the engine's record of each byte into runs; see touches.h.
#include "simulator/touches.h"

#include <string.h>

#include "base/footprint.h"

enum { MOST_RUNS_A_MEMORY = 4096, STRIDE = 256 };

void touches_open(struct request *request)
{
    for (unsigned i = 0; i < request->launch.memory_count; i++)
        request->memories[i].touched = g_malloc0(request->memories[i].size);
}

static size_t run_end(const unsigned char *touched, size_t start, size_t size)
{
    size_t end = start + 1;
    while (end + STRIDE <= size && memcmp(touched + end - 1, touched + end, STRIDE) == 0)
        end += STRIDE;
    while (end < size && touched[end] == touched[start])
        end++;
    return end;
}

// False if some were left out.
static bool add_runs(GArray *touches, unsigned argument, const struct engine_memory *memory)
{
    const guint most = touches->len + MOST_RUNS_A_MEMORY;
    size_t start = 0;
    while (start < memory->size && touches->len < most) {
        const struct stretch touch = {start, run_end(memory->touched, start, memory->size),
                                      argument, memory->touched[start]};
        if (touch.use)
            g_array_append_val(touches, touch);
        start = touch.end;
    }
    return start == memory->size;
}

GArray *touches_close(struct request *request, unsigned argument_count, bool *complete)
{
    GArray *const touches = g_array_new(FALSE, FALSE, sizeof(struct stretch));
    for (unsigned i = 0; i < argument_count; i++)
        if (request->arguments[i].kind == ARGUMENT_MEMORY)
            *complete &= add_runs(touches, i, &request->memories[request->arguments[i].memory]);
    for (unsigned i = 0; i < request->launch.memory_count; i++)
        g_clear_pointer(&request->memories[i].touched, g_free);
    return touches;
}
