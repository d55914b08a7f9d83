// Follows values that nobody has written. Loading and copying one is no fault; deciding by it,
// using it as an address and storing it in global memory are.
//
// A slot's taint is 0, or an origin (where the value was first read) above a bit for each part that
// holds no value: a vector's lanes, or a scalar's bytes. Each byte of local and private memory has
// an origin too, or 0, or NEVER_WRITTEN. Global memory shows POISON_WORD instead.
#ifndef FENCELINE_UNSET_H
#define FENCELINE_UNSET_H

#include "engine/run.h"

enum { ALL_LANES = 0xffff, ORIGIN_SHIFT = 16, NEVER_WRITTEN = 0xffff };

static inline uint32_t taint_join(uint32_t a, uint32_t b)
{
    return a ? a | (b & ALL_LANES) : b;
}

// The same origin, in these lanes.
static inline uint32_t taint_in(uint32_t taint, uint32_t lanes)
{
    return taint && lanes ? (taint & ~(uint32_t)ALL_LANES) | lanes : 0;
}

// How many bytes each bit of a taint stands for.
static inline size_t taint_grain(struct shape shape)
{
    return shape.lanes > 1 ? lane_bytes(shape) : 1;
}

static inline uint32_t taint_everywhere(uint32_t taint, struct shape shape)
{
    return taint_in(taint, (1U << (shape.lanes > 1 ? shape.lanes : lane_bytes(shape))) - 1);
}

// Memory starts as zeros, as on most CPUs, so that the fault has no further effects.
static inline void unset_clear(unsigned char *bytes, uint16_t *unset, size_t size)
{
    memset(bytes, 0, size);
    memset(unset, NEVER_WRITTEN & UINT8_MAX, size * sizeof *unset);
}

// The taint of a scalar integer result. A known operand can settle some or all of its bytes,
// whatever the other holds.
uint32_t unset_integer(const struct op *op, uint64_t a, uint32_t a_taint, uint64_t b,
                       uint32_t b_taint);

// The taint of an OP_COMPUTE.
uint32_t unset_compute(const struct run *run, const struct item *item, const struct op *op);

// The taint of an OP_UNSET.
uint32_t unset_variable(struct run *run, const struct op *op);

// Sets the origin of each byte of `place`, and gives whether any has one.
bool unset_read(struct run *run, const struct item *item, const struct op *op,
                const struct place *place, uint16_t *origins);

// The taint of a value read from `place`, with a bit for every `grain` bytes.
uint32_t unset_load(struct run *run, const struct item *item, const struct op *op,
                    const struct place *place, size_t grain);
void unset_store(struct run *run, const struct item *item, const struct op *op,
                 const struct place *place, size_t grain, uint32_t taint);

// Called as a branch leads to `block`, if its condition has a taint or the item a doubt. A branch
// that only chooses between values, as && and ?: do, passes its taint on to them.
void unset_branch(struct run *run, struct item *item, const struct op *op, uint32_t block);

// Reports a taint that is not 0. `use` completes "work-item 3 ... here".
void unset_use(struct run *run, const struct item *item, const struct op *op, uint32_t taint,
               const char *use);

void unset_free(struct origins *origins);

#endif
