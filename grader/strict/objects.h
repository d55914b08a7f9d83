// The program's OpenCL objects, and the references that it holds to them.
//
// An object is alive while the program holds a reference or a living object depends on it, as a
// kernel does on its program. Its record lasts longer, for as long as anything pins it, and the
// records of the newest dead objects are kept so that a late use can be named.
#ifndef FENCELINE_OBJECTS_H
#define FENCELINE_OBJECTS_H

#include "strict/report.h"

struct call;

enum object_kind {
    OBJECT_CONTEXT,
    OBJECT_QUEUE,
    OBJECT_MEMORY,
    OBJECT_SVM,
    OBJECT_PROGRAM,
    OBJECT_KERNEL,
    OBJECT_SAMPLER,
    OBJECT_EVENT,
};

// The first member of each kind's own record.
struct object {
    enum object_kind kind;
    const void *handle;
    char *name; // what findings call it, or null
    unsigned references, dependants, pins;
    struct object *parent; // what this depends on
    const struct site *created, *retained, *released;
    void (*on_death)(struct object *object);
    void (*on_free)(struct object *object);
};

// A zeroed record of `size` bytes with one reference. `parent` may be null.
void *object_add(const void *handle, enum object_kind kind, size_t size, struct object *parent,
                 const struct site *created);

// The record of a living object, or null.
void *object_find(const void *handle, enum object_kind kind);

// The same, but a dead object is a finding, and refuses the call.
void *object_use(struct call *call, const void *handle, enum object_kind kind);

void object_retain(struct call *call, const void *handle, enum object_kind kind);

// Refuses the call if the program has no reference to give up.
void object_release(struct call *call, const void *handle, enum object_kind kind);

bool object_is_alive(const struct object *object);
void object_depend(struct object *object);
void object_undepend(struct object *object);

// These take any kind's record, or null. object_pin gives it back.
void *object_pin(void *record);
void object_unpin(void *record);

// Its name, or else "a kernel" and the like.
const char *object_name(const struct object *object);

// The program can now make objects behind the layer's back, so a dead handle may live again.
void objects_forget_the_dead(void);

// Calls `visit` on each living object of a kind, which must leave the set of objects as it is.
void objects_visit(enum object_kind kind, void (*visit)(struct object *object));

void objects_report_leaks(void);

#endif
