// What the simulate layer and the simulator say to each other. A client makes a stream socket pair
// and sends one end in through the door of base/protocol.h. On the other it then sends requests,
// each answered before the next. A message is a GVariant, followed by its cargo of raw bytes.
//
// Memories travel as cargo, not in shared memory, so that a client cannot change them in mid-launch.
#ifndef FENCELINE_DOOR_H
#define FENCELINE_DOOR_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#include "base/footprint.h"

// Source, options, the client's folder, and the ids of programs that it has finished with.
#define BUILD_REQUEST "(ayayayau)"
// An OpenCL error code, the program's id, the log, and the kernels.
#define BUILD_REPLY "(iuaya" KERNEL_TYPE ")"
// The fields of struct engine_kernel and struct engine_parameter, in order; null text is "".
#define KERNEL_TYPE "(ayayay" TRIPLE "tba" PARAMETER_TYPE ")"
#define PARAMETER_TYPE "(ayayuuttbb)"

// Program id, kernel, dimensions, offset, global size, local size, sample_items, most_steps,
// has_svm, arguments and memories. The cargo holds the memories' bytes.
#define LAUNCH_REQUEST "(uuu" TRIPLE TRIPLE TRIPLE "ttba" ARGUMENT_TYPE "a" MEMORY_TYPE ")"
// The fields of struct engine_argument, in order.
#define ARGUMENT_TYPE "(uaytutu)"
// Place in the cargo, size, flags, channel order and type, image type, width, height and layers.
#define MEMORY_TYPE "(tttuuu" TRIPLE ")"
// A launch_outcome, whether an error was found, the instructions that ran, why it is unsupported or
// refused, what the kernel printed, whether the touches are all that it made, and the touches.
// The cargo comes back, as the launch left it, after a whole launch that ran or was stopped.
#define LAUNCH_REPLY "(ubtayayba" STRETCH_TYPE ")"
#define TRIPLE "(ttt)"

enum launch_outcome {
    LAUNCH_RAN,
    LAUNCH_STOPPED,
    LAUNCH_UNSUPPORTED,
    LAUNCH_TOO_SLOW, // given up at most_steps
    LAUNCH_REFUSED,  // the request was not valid
};

enum { MOST_MESSAGE_BYTES = 64 << 20, MOST_CARGO_BYTES = 1 << 30 };

struct cargo {
    unsigned char *bytes; // aligned for any OpenCL type; for free()
    size_t size;
};

// False, with no bytes, if there is no room.
bool cargo_allocate(struct cargo *cargo, size_t size);

// Sends `socket` through the door, or takes the next one that a client sent. door_admit gives
// DOOR_NOBODY for a message with no socket, and DOOR_SHUT once no client can come.
enum { DOOR_NOBODY = -1, DOOR_SHUT = -2 };
bool door_enter(int door, int socket);
int door_admit(int door);

// Takes a floating `message`. `cargo` may be null. False once the other end has gone.
bool door_send(int socket, GVariant *message, const struct cargo *cargo);

// Null, with no cargo, if the other end has gone or sends more than the limits above.
GVariant *door_receive(int socket, struct cargo *cargo);

#endif
