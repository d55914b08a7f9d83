// Runs a kernel for a test; see trial.h.
#include "engine/testing/trial.h"

#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/news.h"

enum { DEFAULT_ITEMS = 64 };

static struct trial_result result;

static void launch_on_zeros(struct engine_program *program, const struct trial *trial)
{
    struct engine_argument arguments[TRIAL_BUFFERS];
    struct engine_memory memories[TRIAL_BUFFERS];
    for (unsigned i = 0; i < TRIAL_BUFFERS; i++) {
        arguments[i] = (struct engine_argument){.kind = ARGUMENT_MEMORY, .memory = i};
        memories[i] = (struct engine_memory){.bytes = (unsigned char *)result.buffers[i],
                                             .size = sizeof result.buffers[i]};
    }
    if (trial->image) {
        memories[0].format = (cl_image_format){CL_R, CL_SIGNED_INT32};
        memories[0].image =
            (cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE1D, .image_width = TRIAL_WORDS};
    }
    const size_t items = trial->items ? trial->items : DEFAULT_ITEMS;
    const struct engine_launch launch = {
        .dimensions = 1,
        .global = {items, 1, 1},
        .local = {trial->group ? trial->group : items, 1, 1},
        .arguments = arguments,
        .memories = memories,
        .memory_count = TRIAL_BUFFERS,
        .sample_items = trial->sample_items,
        .has_svm = trial->has_svm,
    };
    g_autofree char *why = NULL;
    result.outcome = engine_run(program, &launch, &why);
}

const struct trial_result *trial_run(struct trial trial)
{
    json_decref(result.news);
    result = (struct trial_result){.news = json_array()};
    int ends[2];
    g_autofree char *log = NULL;
    struct engine_program *const program = engine_build(trial.source, trial.options, &log);
    if (!program || socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        g_error("cannot start the trial: %s", log);
    news_use(ends[0]);
    if (!trial.same_case)
        engine_begin(&trial.settings);
    launch_on_zeros(program, &trial);
    engine_release(program);
    close(ends[0]);

    g_autoptr(GString) pending = g_string_new(NULL);
    while (wire_fill(ends[1], pending))
        continue;
    for (json_t *news; (news = wire_take(pending));)
        json_array_append_new(result.news, news);
    close(ends[1]);
    return &result;
}

const json_t *trial_news(const char *key, const char *text)
{
    size_t i;
    const json_t *news;
    json_array_foreach (result.news, i, news)
        if (g_strcmp0(json_string_value(json_object_get(news, key)), text) == 0)
            return news;
    return NULL;
}

json_int_t trial_integer(const json_t *object, const char *key)
{
    const json_t *const value = json_object_get(object, key);
    return value ? json_integer_value(value) : -1;
}

json_int_t trial_counter(const char *name)
{
    return trial_integer(json_object_get(trial_news("type", "counters"), "values"), name);
}
