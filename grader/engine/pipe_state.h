// What the files behind pipes.h share.
#ifndef FENCELINE_PIPE_STATE_H
#define FENCELINE_PIPE_STATE_H

#include "engine/pipes.h"
#include "pipes/ring.h"

// Packets that entered a pipe in one piece.
struct batch {
    uint32_t position, count;
    uint32_t rank; // how many batches its work-group had written to the pipe before
};

// A pipe during one launch.
struct ring {
    struct object *object;
    struct fenceline_ring header; // checked once, and written back at the end
    const struct op *first_use;   // which fixes the end that the launch holds
    uint32_t end;
    uint32_t groups, last_group, rank; // how many have used it, the latest, and its batches
    bool wrong_size;
    GArray *batches;
};

struct pipes {
    struct ring *rings; // by object
    size_t ring_count;
    GArray *reservations;
    GHashTable *active; // by holder and ring: an index into the reservations, plus 1
    uint32_t launch;    // tells this run's ids from those of another
    bool reads, resume;
    GHashTable *turns;            // by count: a permutation
    const struct op **last_tried; // by item index: its last call that failed, or asked the count
    json_t *ignored;              // a finding for the first failure whose result nothing reads
    bool ignored_read;
};

// A pipe function as one work-item, or a whole work-group, calls it.
struct pipe_call {
    struct run *run;
    const struct item *item;
    const struct op *op;
    struct ring *ring;
    bool by_group, reading;
    uint64_t id;
    uint32_t number; // a count of packets, or an index
};

enum { NO_SLOT = UINT32_MAX };

static inline unsigned char *ring_slot(const struct ring *ring, uint32_t position)
{
    return ring->object->bytes + FENCELINE_RING_HEADER_BYTES +
           (size_t)(position & ring->header.slot_mask) * ring->header.packet_bytes;
}

// pipes.c: takes `number` packets at the call's end, if the pipe has them or has room.
bool ring_claim(const struct pipe_call *call, uint32_t *position);
struct phrase name_caller(const struct pipe_call *call);

// pipe_reservations.c
void reservations_open(struct pipes *pipes);
uint64_t reservation_make(const struct pipe_call *call);
uint32_t reservation_slot(const struct pipe_call *call);
void reservation_commit(const struct pipe_call *call);
void reservations_check_committed(struct run *run);

// pipe_order.c: deals the launch's batches out so that no group's stay together.
void ring_interleave(struct ring *ring);

#endif
