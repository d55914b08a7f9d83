// Maps. Each has two lives. For the host it lasts from the wait for the map command to the
// *enqueue* of the unmap (map_access.c). For other commands it lasts from the map's place in the
// order of commands to the unmap's (maps.c).
#ifndef FENCELINE_MAPS_H
#define FENCELINE_MAPS_H

#include "strict/accesses.h"
#include "strict/shadow.h"

struct mapping {
    unsigned pins;
    struct memory *memory;
    cl_map_flags flags;
    struct region place, host; // in the root, and where the program sees it
    size_t origin[3], size[3]; // as the program gave them; a buffer uses only the first of each
    bool by_copy;              // the layer reads and writes in place of the driver's map
    struct shadow *shadow;     // null if `host` is the memory that backs the object
    struct command *map;
    const struct site *unmapped; // null while the host may use it
    bool abandoned;              // its object was released first
    bool claimed;                // an unmap call is under way
    bool was_intruded_on;        // a command has been reported for using the object meanwhile

    struct guard guard, margins[2]; // of the shadow
    struct range by_address, by_place, by_object;
    uint64_t digest;        // of contents that must not change; or 0
    unsigned char *written; // of an invalidated map: a bit for each byte that the host has stored
    size_t unwritten;
    size_t swept;  // how far the host has gone from the first byte, leaving none out
    json_t *stray; // the finding, held back, for the first touch of an image's padding
};

// A mapping with one pin, to be filled in and opened.
struct mapping *mapping_new(struct memory *memory, cl_map_flags flags, struct region place);
struct mapping *mapping_pin(struct mapping *mapping);
void mapping_unpin(struct mapping *mapping);
bool mapping_writes(const struct mapping *mapping);

// The driver has taken the map. The command is not yet submitted.
void mapping_open(struct mapping *mapping, struct command *map, bool blocking);

// The two halves of an unmap, around the call of the driver; both take the lock. The first finds
// the open map that gave `pointer`, or refuses the call. The second, whose `mapping` may be null,
// closes it unless the call has failed.
struct mapping *mapping_claim(struct call *call, const struct memory *memory, const void *pointer);
void mapping_settle(const struct call *call, struct mapping *mapping, struct command *unmap);

// commands.c calls these for a map or an unmap. `surely` is whether the driver is certain to be
// done with the mapped memory.
void mapping_admit(struct command *command);
void mapping_finish(struct command *command, bool surely);
void mapping_retire(struct command *command);

// Reports a command's access that a map of the object forbids, and then gives false.
bool maps_allow(const struct access *access);

// Judges a touch of a root's backing memory, as far as open maps cover [*start, end), and moves
// `*start` past them. False after a report.
bool maps_judge(const struct memory *root, const struct touch *touch, uintptr_t *start,
                uintptr_t end);

// Reports and ends the open maps of an object that has been released.
void maps_abandon(struct memory *memory);

// Reports the open maps made after the command with this id, and stores to closed ones.
void maps_report_open(uint64_t after);
void maps_check_closed(void);

// What maps.c needs of map_access.c.
void mapping_guard(struct mapping *mapping);
void mapping_update_guard(struct mapping *mapping);
void mapping_judge_padding(struct mapping *mapping);
bool mapping_permits(struct mapping *mapping, const struct touch *touch, bool reports);

#endif
