// The running simulator, as the grader and as clients that are not the layer see it.
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/suite.h"
#include "simulator/client.h"
#include "simulator/door.h"
#include "simulator/testing/rig.h"

enum { WORDS = 4, NO_REPLY = -1 };
enum kernel { ADD, SPIN };

static const char source[] =
    "kernel void add(global uint *data, uint more) { data[get_global_id(0)] += more; }\n"
    "kernel void spin(global uint *data, uint more) {\n"
    "    for (ulong i = more; i != 0; i++) // too long to wait for, but not endless\n"
    "        data[get_global_id(0)] = i;\n"
    "}\n";

static int connect_client(const struct rig *rig)
{
    int ends[2];
    CU_ASSERT_FATAL(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0);
    CU_ASSERT(door_enter(rig->door, ends[1]));
    close(ends[1]);
    return ends[0];
}

// False if the client is not served.
static bool build(int client)
{
    struct cargo none;
    door_send(client, g_variant_new("(^ay^ay^ayau)", source, "", ".", NULL), NULL);
    g_autoptr(GVariant) reply = door_receive(client, &none);
    free(none.bytes);
    return reply;
}

static int ready_client(const struct rig *rig)
{
    const int client = connect_client(rig);
    CU_ASSERT(build(client));
    return client;
}

static void send_launch(int client, enum kernel kernel, uint32_t data[WORDS], uint8_t more)
{
    g_autofree char *text =
        g_strdup_printf("(1, %d, 1, (0,0,0), (%d,1,1), (1,1,1), 0, 0, false, [(2,[],0,0,0,0),"
                        " (0,[%d,0,0,0],4,0,0,0)], [(0,%zu,1,0,0,0,(0,0,0))])",
                        kernel, WORDS, more, WORDS * sizeof *data);
    g_autoptr(GVariant) request =
        g_variant_parse(G_VARIANT_TYPE(LAUNCH_REQUEST), text, NULL, NULL, NULL);
    door_send(client, request, &(struct cargo){(unsigned char *)data, WORDS * sizeof *data});
}

static int await_outcome(int client, uint32_t data[WORDS])
{
    struct cargo back;
    g_autoptr(GVariant) reply = door_receive(client, &back);
    int outcome = NO_REPLY;
    if (reply)
        g_variant_get_child(reply, 0, "u", &outcome);
    if (back.size == WORDS * sizeof *data)
        memcpy(data, back.bytes, back.size);
    free(back.bytes);
    return outcome;
}

static int add(int client, uint32_t data[WORDS], uint8_t more)
{
    send_launch(client, ADD, data, more);
    return await_outcome(client, data);
}

static void ask(struct rig *rig, const char *what)
{
    CU_ASSERT_PTR_NOT_NULL(rig_ask(rig, json_pack("{ss}", "ask", what)));
}

static json_int_t made(struct rig *rig, const uint32_t words[WORDS])
{
    json_t *const list = json_array();
    for (int i = 0; i < WORDS; i++)
        json_array_append_new(list, json_integer(words[i]));
    const json_t *const answer = rig_ask(rig, json_pack("{ss so}", "ask", "origin", "words", list));
    return json_integer_value(json_object_get(answer, "made"));
}

static void tells_made_words_from_handed_ones(void)
{
    struct rig rig = rig_start();
    const int client = ready_client(&rig);
    uint32_t data[WORDS] = {100, 107, 0xfffffff0, 0};
    CU_ASSERT_EQUAL(add(client, data, 7), LAUNCH_RAN);
    // 107 was in the input, and 7 was an argument.
    CU_ASSERT_EQUAL(made(&rig, data), 2);
    CU_ASSERT_EQUAL(made(&rig, (uint32_t[]){114, 114, 0xfffffff7, 999}), 3);

    // A word stays made when a later launch is handed it.
    CU_ASSERT_EQUAL(add(client, data, 0), LAUNCH_RAN);
    CU_ASSERT_EQUAL(made(&rig, data), 2);

    // An answer that the host worked out is not made by passing through a kernel.
    ask(&rig, "begin");
    CU_ASSERT_EQUAL(add(client, data, 0), LAUNCH_RAN);
    CU_ASSERT_EQUAL(made(&rig, data), 0);
    CU_ASSERT_EQUAL(rig_heard(&rig, "from", "simulator"), 1);
    CU_ASSERT_EQUAL(rig_heard(&rig, "type", "counters"), 3);
    CU_ASSERT(rig_finish(&rig));
}

// A `stop` that comes before the launch starts turns it away with no finding, so it is tried again.
static void stops_a_running_launch(void)
{
    struct rig rig = rig_start();
    const int client = ready_client(&rig);
    uint32_t data[WORDS] = {0};
    for (unsigned long pause = G_TIME_SPAN_MILLISECOND; !rig_heard(&rig, "code", "hang");
         pause *= 2) {
        ask(&rig, "begin");
        send_launch(client, SPIN, data, 1);
        g_usleep(pause);
        ask(&rig, "stop");
        CU_ASSERT_EQUAL_FATAL(await_outcome(client, data), LAUNCH_STOPPED);
    }
    CU_ASSERT_EQUAL(add(client, data, 1), LAUNCH_STOPPED);
    ask(&rig, "begin");
    CU_ASSERT_EQUAL(add(client, data, 1), LAUNCH_RAN);

    send_launch(client, SPIN, data, 1);
    CU_ASSERT(rig_finish(&rig));
    CU_ASSERT_EQUAL(await_outcome(client, data), NO_REPLY);
}

static void outlives_bad_clients(void)
{
    struct rig rig = rig_start();
    uint32_t data[WORDS] = {0};
    CU_ASSERT_EQUAL(send(rig.door, "", 0, 0), 0);
    CU_ASSERT_EQUAL(send(rig.door, "no socket", 2, 0), 2);

    const int stalled = connect_client(&rig);
    CU_ASSERT(wire_write(stalled, (uint64_t[]){100, 0, 0}, 3 * sizeof(uint64_t)));
    const int greedy = connect_client(&rig);
    CU_ASSERT(wire_write(greedy, (uint64_t[]){0, UINT64_MAX}, 2 * sizeof(uint64_t)));
    CU_ASSERT_EQUAL(await_outcome(greedy, data), NO_REPLY);
    const int babbling = connect_client(&rig);
    door_send(babbling, g_variant_new_string("hello"), NULL);
    CU_ASSERT_EQUAL(await_outcome(babbling, data), NO_REPLY);
    const int vanishing = ready_client(&rig);
    send_launch(vanishing, ADD, data, 1);
    close(vanishing);

    const int good = ready_client(&rig);
    CU_ASSERT_EQUAL(add(connect_client(&rig), data, 1), LAUNCH_REFUSED); // not its program
    close(stalled);
    CU_ASSERT_EQUAL(add(good, data, 5), LAUNCH_RAN);
    CU_ASSERT_EQUAL(data[WORDS - 1], 5);
    CU_ASSERT(rig_finish(&rig));
}

static void limits_its_clients(void)
{
    struct rig rig = rig_start();
    const int first = connect_client(&rig);
    for (int i = 1; i < MOST_CLIENTS; i++)
        connect_client(&rig);
    CU_ASSERT_FALSE(build(connect_client(&rig)));
    CU_ASSERT(build(first));
    CU_ASSERT(rig_finish(&rig));
}

TEST_SUITE("simulator", TEST(tells_made_words_from_handed_ones), TEST(stops_a_running_launch),
           TEST(outlives_bad_clients), TEST(limits_its_clients))
