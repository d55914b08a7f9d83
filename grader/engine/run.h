// One run of a launch, as the scheduler (run.c), the interpreter (step.c) and the checks share it.
//
// Work-groups run one after another. Within one, each item runs until it ends or must meet the
// others, at a barrier or a group copy. No check depends on that order: each asks what the
// specification promises, not what happened.
#ifndef FENCELINE_RUN_H
#define FENCELINE_RUN_H

#include <string.h>

#include "base/news.h"
#include "engine/code.h"
#include "engine/integer.h"

enum counter {
#define COUNTER(name, ...) COUNT_##name,
#include "engine/counters.def"
#include "pipes/counters.def"
#undef COUNTER
    COUNTERS
};

// How far a release or an acquire reaches.
enum reach { REACH_NONE, REACH_GROUP, REACH_DEVICE, REACHES };

// A variable, a local argument or a memory of the launch.
struct object {
    const char *name;
    const char *other_name; // of a second parameter with the same memory, or null
    enum space space;
    size_t size, element, columns;
    unsigned char *bytes;  // null for a private one...
    size_t private_offset; // ...which lies this far into each item's private bytes
    uint16_t *unset;       // local memory: see unset.h
    const struct engine_memory *memory;
    bool never_written;                        // no parameter that may write reaches its bytes
    bool is_pipe;                              // set by pipes.c
    struct page *page;                         // races.c: the last that it used
    const struct op *image_read, *image_write; // images.c: the first of each
};

// Where an access falls.
struct place {
    struct object *object;
    size_t offset, size;
    unsigned char *bytes;
    uint16_t *unset; // null for global memory
};

// An item's progress through a loop.
struct lap {
    uint64_t path; // a hash of the turns of this loop and those around it
    uint32_t turn;
    uint32_t repeats, meetings; // waiting.c
    uint64_t steering, signature;
};

// What an item is ordered after, and what it has left half done; see order.h.
struct view {
    const struct cause *known[FENCES];
    const struct cause *seen[REACHES][FENCES];    // read, for a later acquire fence
    const struct cause *offered[REACHES][FENCES]; // fenced, for a later atomic write
    const struct op *release;                     // the widest release fence of global memory
    enum reach release_reach;
    uint32_t release_time, image_fence_time;
};

struct item {
    uint32_t number; // unique in the launch, and higher in a later group
    uint32_t index;  // its linear local id
    size_t local_id[3];
    const struct op *at; // the next operation; null once the item has ended
    uint64_t *words;     // by slot
    uint32_t *taints;    // by slot: see unset.h
    unsigned char *private_bytes;
    uint16_t *private_unset;
    struct lap *laps; // by loop
    struct view view;
    uint64_t instructions;
    uint32_t doubt, doubt_block; // unset.c: the taint of a branch, until its ways join there
    uint64_t steering;           // waiting.c: a sum over the values that steer its loops
    const struct op *poll;       // and its last atomic or volatile read among them
    uint64_t poll_address;
};

enum purpose {
    RUN_CHECK, // the launch itself
    RUN_COUNT, // on copies, for the COST counters
    RUN_REPLAY // on copies, for waiting.c
};

struct run {
    enum purpose purpose;
    bool checking; // whether findings are wanted
    const struct engine_settings *settings;
    const struct engine_launch *launch;
    const struct engine_kernel *kernel;
    const char *program;
    const struct code *code;

    struct object *objects;
    size_t object_count, local_bytes, private_bytes;
    struct item *items;
    size_t groups[3], group_count, full_size;

    // The group that is running. Its items' numbers start at `first_item`; the number after them
    // stands for its asynchronous copies.
    size_t group_id[3], group_size[3], item_count;
    uint32_t first_item, meetings, barriers, global_barriers;

    // Time advances at each barrier, fence and atomic.
    uint32_t now, fenced[FENCES], barrier_time, fence_time;
    const struct op *last_barrier, *last_fence;

    uint64_t steps, step_limit;
    bool stopped, gave_up;
    char *unsupported;
    json_t *finding;                   // the launch's first cause
    const struct object *unset_object; // set while that is a read of memory that is not yet written
    bool yields; // it may be the effect of a divergence that the next meeting will show
    uint64_t totals[COUNTERS], (*by_site)[COUNTERS];

    struct origins *origins;
    struct order *order;
    struct pipes *pipes;
    struct races *races;
    struct signals *signals;
    struct waiting *waiting;
    struct waves *waves;
    GHashTable *tallied; // to spoil tiles: the local words that atomic operations have touched
    GHashTable *writers; // to spoil hand-offs: for each word, the one group that wrote it, or 0
    GArray *copies;
    GArray *log;
};

// Fills in a run whose first fields, up to `code`, are set. Unless it is the check itself, it works
// on its own copy of `start`: the bytes of the memories and of the program's variables.
void run_open(struct run *run, const GPtrArray *start);
void run_groups(struct run *run);
void run_close(struct run *run);

// A further run of the launch that `check` has finished, not yet open, with a limit on its steps.
struct run run_like(const struct run *check, enum purpose purpose);

// The present bytes of an open run's memories and variables, for run_open.
GPtrArray *run_snapshot(const struct run *run);

// The id of the group, and the global id of the item, that has this number.
void run_identify(const struct run *run, uint32_t item, size_t group[3], size_t global[3]);

static inline uint32_t run_group_of(const struct run *run, uint32_t item)
{
    return item / (run->full_size + 1);
}

static inline bool run_is_copier(const struct run *run, uint32_t item)
{
    return item % (run->full_size + 1) == run->full_size;
}

// Ends a run that the engine cannot carry on with. Takes `why`.
void run_refuse(struct run *run, char *why);

// Whether engine_stop has been called during this launch.
bool engine_stopping(void);

// Runs an item until it ends, reaches a meeting, or the run stops.
void step_item(struct run *run, struct item *item);

static inline uint64_t operand(const struct item *item, const struct op *op, size_t index)
{
    return item->words[op->in[index]];
}

static inline struct shape operand_shape(const struct run *run, const struct op *op, size_t index)
{
    return run->code->shapes[op->in[index]];
}

static inline uint64_t lane_get(const uint64_t *words, size_t bytes, size_t lane)
{
    uint64_t value = 0;
    memcpy(&value, (const unsigned char *)words + lane * bytes, bytes);
    return value;
}

static inline void lane_set(uint64_t *words, size_t bytes, size_t lane, uint64_t value)
{
    memcpy((unsigned char *)words + lane * bytes, &value, bytes);
}

static inline double lane_real(const uint64_t *words, size_t bytes, size_t lane)
{
    const union {
        uint64_t bits;
        float single;
        double wide;
    } value = {lane_get(words, bytes, lane)};
    return bytes == sizeof(float) ? value.single : value.wide;
}

static inline void run_count(struct run *run, const struct op *op, enum counter counter,
                             uint64_t amount)
{
    run->by_site[op->site][counter] += amount;
}

static inline enum fence fence_of(const struct object *object)
{
    return object->space == SPACE_LOCAL   ? FENCE_LOCAL
           : object->space == SPACE_IMAGE ? FENCE_IMAGE
                                          : FENCE_GLOBAL;
}

// The operations that have files of their own.
void vector_step(struct run *run, struct item *item, const struct op *op);
void atomic_step(struct run *run, struct item *item, const struct op *op);
uint64_t atomic_updated(enum atomic kind, uint64_t old, uint64_t value, unsigned bits);
void image_step(struct run *run, struct item *item, const struct op *op);
void print_step(struct run *run, struct item *item, const struct op *op);

// The description of an image, with 1 for each extent that its type lacks.
cl_image_desc image_extent(const cl_image_desc *image);

// Every item of the group has ended or is at a meeting. Holds it and gives true, if all are at the
// same one.
bool meeting_hold(struct run *run);
void collective_meeting(struct run *run, const struct op *op);

#endif
