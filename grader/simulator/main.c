// fenceline-simulator: runs kernels for the simulate layer and tells the grader what it finds.
// The grader starts it with the two sockets of base/protocol.h; it ends when the first one closes.
//
// The main thread only reads requests, so that `stop` gets through while a launch runs. A second
// thread answers them in order, and a third lets clients in.
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/news.h"
#include "base/protocol.h"
#include "simulator/bench.h"
#include "simulator/client.h"

enum { WATCH_MILLISECONDS = 20, WRONG_USAGE = 2, NARROW_WAVE = 32, WIDE_WAVE = 64 };

static bool says(const json_t *request, const char *key, const char *text)
{
    return g_strcmp0(json_string_value(json_object_get(request, key)), text) == 0;
}

static void begin(const json_t *request)
{
    const bool wide = json_integer_value(json_object_get(request, "wave")) == WIDE_WAVE;
    bench_begin(&(struct engine_settings){
        .seed = (uint64_t)json_integer_value(json_object_get(request, "seed")),
        .count = json_is_true(json_object_get(request, "count")),
        .trace = json_is_true(json_object_get(request, "trace")),
        .spoil = says(request, "spoil", "local")      ? SPOIL_LOCAL
                 : says(request, "spoil", "tile")     ? SPOIL_TILE
                 : says(request, "spoil", "image")    ? SPOIL_IMAGE
                 : says(request, "spoil", "pipe")     ? SPOIL_PIPE
                 : says(request, "spoil", "hand-off") ? SPOIL_HAND_OFF
                                                      : SPOIL_NOTHING,
        .wave = wide ? WIDE_WAVE : NARROW_WAVE,
    });
}

static void *answer_requests(void *requests)
{
    for (;;) {
        g_autoptr(json_t) request = g_async_queue_pop(requests);
        json_t *const answer = json_pack("{ss}", "type", "answer");
        if (says(request, "ask", "begin")) {
            begin(request);
        } else if (says(request, "ask", "origin")) {
            const size_t made = bench_count_made(json_object_get(request, "words"));
            json_object_set_new(answer, "made", json_integer((json_int_t)made));
        } else {
            // Again, in case a `begin` that was asked for earlier has just lifted it.
            if (says(request, "ask", "stop"))
                bench_stop();
            bench_wait();
        }
        news_send(answer);
    }
    return NULL;
}

static void *keep_door(G_GNUC_UNUSED void *nothing)
{
    bench_warm_up();
    clients_admit(SIMULATOR_DOOR_FD);
    return NULL;
}

static void read_requests(GAsyncQueue *requests)
{
    g_autoptr(GString) pending = g_string_new("");
    struct pollfd control = {.fd = SIMULATOR_CONTROL_FD, .events = POLLIN};
    while (poll(&control, 1, WATCH_MILLISECONDS) <= 0 || wire_fill(control.fd, pending)) {
        for (json_t *request; (request = wire_take(pending));) {
            if (says(request, "ask", "stop"))
                bench_stop();
            g_async_queue_push(requests, request);
        }
        bench_watch();
    }
}

static bool is_socket(int fd)
{
    int type;
    return getsockopt(fd, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type}) == 0;
}

int main(void)
{
    if (!is_socket(SIMULATOR_CONTROL_FD) || !is_socket(SIMULATOR_DOOR_FD)) {
        fputs("fenceline starts this program itself; try `fenceline check PROGRAM`\n", stderr);
        return WRONG_USAGE;
    }
    news_use(SIMULATOR_CONTROL_FD);
    if (!bench_open()) {
        perror("fenceline-simulator: cannot catch the kernels' output");
        return EXIT_FAILURE;
    }
    news_send(json_pack("{ss ss}", "type", "hello", "from", "simulator"));

    GAsyncQueue *const requests = g_async_queue_new();
    g_thread_unref(g_thread_new("door", keep_door, NULL));
    g_thread_unref(g_thread_new("answers", answer_requests, requests));
    read_requests(requests);
    _exit(EXIT_SUCCESS); // a launch may still be running: LLVM's destructors must not
}
