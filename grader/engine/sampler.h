// The bits of a sampler in OpenCL C, as struct engine_argument holds them.
#ifndef FENCELINE_SAMPLER_H
#define FENCELINE_SAMPLER_H

enum {
    NORMALISED = 0x1,
    ADDRESS_MASK = 0xe,
    ADDRESS_NONE = 0x0,
    ADDRESS_EDGE = 0x2,
    ADDRESS_CLAMP = 0x4,
    ADDRESS_REPEAT = 0x6,
    ADDRESS_MIRROR = 0x8,
    NEAREST = 0x10,
    LINEAR = 0x20,
};

#endif
