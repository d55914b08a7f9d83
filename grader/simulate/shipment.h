// A launch's memories on their way to the simulator and back. Views whose bytes overlap in this
// process overlap in the cargo too.
#ifndef FENCELINE_SHIPMENT_H
#define FENCELINE_SHIPMENT_H

#include "simulate/view.h"
#include "simulator/door.h"

struct shipment {
    const struct view *views; // one for each argument
    unsigned count;
    size_t *places; // of the views in the cargo
    GArray *pieces;
    size_t size;
    struct cargo cargo; // empty until packed
};

// Lays the cargo out, which tells its size.
struct shipment shipment_plan(const struct view *views, unsigned count);
void shipment_clear(struct shipment *shipment);

// Copies the memories into the cargo. False if there is no room.
bool shipment_pack(struct shipment *shipment);

// Stores the bytes in which `returned` differs from the cargo, and no others: the host or another
// command may be using the rest of a buffer.
void shipment_unpack(const struct shipment *shipment, const struct cargo *returned);

#endif
