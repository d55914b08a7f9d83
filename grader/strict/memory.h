// Buffers, images, pipes and SVM blocks. A sub-buffer, or an image made from a buffer, is a window
// on its *root*, and all offsets here are the root's. An image's bytes are counted row by row.
#ifndef FENCELINE_MEMORY_H
#define FENCELINE_MEMORY_H

#include <CL/cl.h>

#include "strict/guards.h"
#include "strict/objects.h"
#include "strict/spans.h"

struct call;

struct span {
    size_t start, end;
};

// What a root knows of the host memory behind it: USE_HOST_PTR, or SVM.
struct backing {
    uintptr_t address; // 0 if there is none
    bool cached;       // the driver was given a copy, as a GPU may keep one
    struct guard guard;
    struct memory *rival; // pinned: another object over the same host memory
    bool is_newer;        // than its rival
    struct memory *block; // pinned: the SVM block that this object was made over
    GSList *wrappers;     // of an SVM block: those objects, until the driver is done with them
    struct spans stale;   // bytes that the device has written since the host had them
    bool surely_stale;
    const struct site *staled, *unmapped;
    bool fetched;       // mapped or read since it went stale
    struct spans dirty; // bytes that the host has written with no map
    uint64_t digest;    // of its contents at creation, until the first command; or 0
};

struct memory {
    struct object object;
    struct memory *root;
    size_t offset, size;
    cl_mem_object_type type; // 0 for SVM
    cl_mem_flags flags;      // as the program gave them, with those inherited
    size_t element, row_pitch, slice_pitch, pixels[3]; // of an image
    bool has_given_name;
    unsigned map_count;
    unsigned counted_in_launch, counted_in_use;

    // The rest is a root's only.
    struct ranges readers, writers;  // the accesses of pending commands
    struct ranges open_maps[2];      // by the bytes mapped; [1] holds those for writing
    struct ranges mapped_objects[2]; // the same maps, by the object mapped
    unsigned users;                  // accesses by commands that are not retired
    bool used;                       // by any command yet
    struct backing host;
    struct range svm_range;
    bool free_is_enqueued; // of SVM, with a function that will call clSVMFree
    GHashTable *pointees;  // the SVM blocks that the host has stored pointers to in this one
};

// Records a new object. `parent` is null for a root, which then counts as device memory.
struct memory *memory_add(struct call *call, const void *handle, cl_mem_object_type type,
                          cl_context context, struct memory *parent, size_t offset, size_t size);

// Names an object after a kernel's parameter, unless it has a name from the program.
void memory_name_after(struct memory *memory, const char *parameter);

bool memory_is_image(const struct memory *memory);
bool memory_is_coarse_svm(const struct memory *memory);

// The SVM block that holds an address, or null.
struct memory *memory_at(const void *address);

// Regions of the root. `memory` may be null. An image's box is in pixels.
struct region memory_run(const struct memory *memory, size_t offset, size_t size);
struct region memory_pixels(const struct memory *image, const size_t *origin, const size_t *size);

// The same box of pixels as it lies on the host.
struct region memory_host_pixels(const struct memory *image, const void *pointer,
                                 const size_t *size, size_t row_pitch, size_t slice_pitch);

// Refuses a call that would read or write an object against its CL_MEM_HOST_ flags. Takes the lock.
void memory_check_host_flags(struct call *call, const struct memory *memory, bool reads,
                             bool writes);

// Counts a launch that was given this object.
void memory_count_launch(struct memory *memory, const struct site *site);

size_t device_bytes_held(void);

#endif
