// One JSON object a line over a stream socket: the carrier of protocol.h.
#ifndef FENCELINE_WIRE_H
#define FENCELINE_WIRE_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

// Sends all of `bytes`, or receives exactly that many. False once the other end has gone.
bool wire_write(int fd, const void *bytes, size_t count);
bool wire_read(int fd, void *bytes, size_t count);

// Sends `message` and takes its reference. Any thread may call it.
bool wire_send(int fd, json_t *message);

// Appends to `pending` what one read of `fd` gives. False at the end of the stream.
bool wire_fill(int fd, GString *pending);

// Removes the first whole message from `pending`, passing over lines that are not JSON objects.
// Null if there is none yet.
json_t *wire_take(GString *pending);

// A JSON string from any bytes: what is not UTF-8 becomes U+FFFD.
json_t *wire_text(const char *text);

#endif
