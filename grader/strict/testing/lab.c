// Loads the strict layer into a test and listens to it; see lab.h.
#include "strict/testing/lab.h"

#include <poll.h>
#include <sys/socket.h>

#include "base/protocol.h"

static struct {
    int socket;
    GString *unread, *codes;
    json_t *finding, *counters, *timeline;
} heard;

void lab_load(void)
{
    int ends[2];
    CHECK(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    heard.socket = ends[0];
    heard.unread = g_string_new(NULL);
    heard.codes = g_string_new(NULL);
    g_autofree char *descriptor = g_strdup_printf("%d", ends[1]);
    g_autofree char *cap = g_strdup_printf("%d", LAB_MEMORY_CAP);
    g_setenv(REPORT_FD_VARIABLE, descriptor, true);
    g_setenv(MEMORY_CAP_VARIABLE, cap, true);
    g_setenv(LAB_VARIABLE, "1", true);
    g_setenv(TRACE_VARIABLE, "1", true);
    g_setenv("OPENCL_LAYERS", "build/lib/" WATCH_LIBRARY, true);
}

static void keep(json_t **place, json_t *value)
{
    json_decref(*place);
    *place = json_incref(value);
}

static void take(json_t *news)
{
    const char *const code = json_string_value(json_object_get(news, "code"));
    if (code) {
        g_string_append_printf(heard.codes, "%s%s", heard.codes->len ? " " : "", code);
        keep(&heard.finding, news);
    }
    if (json_object_get(news, "log"))
        g_string_append(heard.codes, "build-log");
    if (json_object_get(news, "values"))
        keep(&heard.counters, json_object_get(news, "values"));
    if (json_object_get(news, "commands"))
        keep(&heard.timeline, json_object_get(news, "commands"));
    json_decref(news);
}

static void listen_to_layer(void)
{
    while (poll(&(struct pollfd){heard.socket, POLLIN, 0}, 1, 0) > 0)
        wire_fill(heard.socket, heard.unread);
    for (json_t *news; (news = wire_take(heard.unread));)
        take(news);
}

void lab_begin(const char *fault)
{
    listen_to_layer();
    g_string_truncate(heard.codes, 0);
    watch_find()->begin(fault);
}

const char *lab_codes(void)
{
    listen_to_layer();
    return heard.codes->str;
}

const char *lab_note(void)
{
    listen_to_layer();
    const json_t *const note = json_array_get(json_object_get(heard.finding, "notes"), 0);
    return note ? json_string_value(note) : "";
}

json_int_t lab_counter(const char *name)
{
    listen_to_layer();
    const json_t *const value = json_object_get(heard.counters, name);
    return value ? json_integer_value(value) : -1;
}

const json_t *lab_timeline(void)
{
    listen_to_layer();
    return heard.timeline;
}
