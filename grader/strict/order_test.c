// Compares command_precedes with the transitive closure of the specification's rules, on random
// graphs of in-order and out-of-order queues, markers, barriers and host waits.
#include "base/suite.h"
#include "strict/commands.h"

enum { GRAPHS = 200, COMMANDS = 64, QUEUES = 4 };

struct model {
    struct command *commands[COMMANDS];
    uint64_t before[COMMANDS]; // a bit for each command that precedes this one
    uint64_t awaited;
    bool is_barrier[COMMANDS];
};

static void follow(struct model *model, int later, int earlier)
{
    model->before[later] |= model->before[earlier] | UINT64_C(1) << earlier;
}

static void add_command(struct model *model, int index, struct queue *queue, GRand *random)
{
    static const struct site site = {.call = "test"};
    const bool is_marker = g_rand_int_range(random, 0, 6) == 0;
    const int events = index ? g_rand_int_range(random, 0, 3) : 0;
    struct command *const command = model->commands[index] =
        command_new(is_marker ? COMMAND_MARKER : COMMAND_FILL, queue, &site);
    model->is_barrier[index] = is_marker && g_rand_boolean(random);
    model->before[index] = model->awaited;
    for (int i = 0; i < events; i++) {
        const int earlier = g_rand_int_range(random, 0, index);
        command_follow(command, model->commands[earlier]);
        follow(model, index, earlier);
    }
    for (int earlier = 0; earlier < index; earlier++)
        if (model->commands[earlier]->queue == queue &&
            (!queue->out_of_order || model->is_barrier[earlier] || (is_marker && !events)))
            follow(model, index, earlier);
    command->follows_all |= is_marker && !events;
    command->holds_back |= model->is_barrier[index];
    command_follow_queue(command);
    command_submit(command);
}

static void check_graph(struct queue *const *queues, GRand *random)
{
    struct model model = {0};
    for (int index = 0; index < COMMANDS; index++) {
        add_command(&model, index, queues[g_rand_int_range(random, 0, QUEUES)], random);
        for (int earlier = 0; earlier < index; earlier++)
            CU_ASSERT_EQUAL_FATAL(command_precedes(model.commands[earlier], model.commands[index]),
                                  model.before[index] >> earlier & 1);
        if (g_rand_int_range(random, 0, 12) == 0) {
            const int awaited = g_rand_int_range(random, 0, index + 1);
            command_retire(model.commands[awaited], BY_CALLBACK, NULL);
            model.awaited |= model.before[awaited] | UINT64_C(1) << awaited;
        }
    }
    for (int index = 0; index < COMMANDS; index++) {
        command_retire(model.commands[index], BY_CALLBACK, NULL);
        command_unpin(model.commands[index]);
    }
}

static void agrees_with_the_closure(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(GRAPHS);
    struct queue *queues[QUEUES];
    for (uintptr_t i = 0; i < QUEUES; i++)
        queues[i] = queue_add((cl_command_queue)(i + 1), NULL, i % 2, NULL);
    for (int graph = 0; graph < GRAPHS; graph++)
        check_graph(queues, random);
    CU_ASSERT_EQUAL(pending_commands()->length, 0);
}

TEST_SUITE("strict order", TEST(agrees_with_the_closure))
