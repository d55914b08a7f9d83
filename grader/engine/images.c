// Checks each use of an image against its format, its sampler and its size. Oclgrind then does the
// filtering and the conversions, and says which bytes it touched.
#include <math.h>

#include "engine/memory.h"
#include "engine/oclgrind.h"
#include "engine/races.h"
#include "engine/report.h"
#include "engine/sampler.h"
#include "engine/unset.h"
#include "engine/waiting.h"

struct use_of_image {
    struct formula_image image; // first, so that `touched` can find the rest
    struct run *run;
    struct item *item;
    const struct op *op;
    struct object *object;
    size_t coordinates; // which operand
    uint32_t taint;
};

cl_image_desc image_extent(const cl_image_desc *image)
{
    const cl_mem_object_type type = image->image_type;
    cl_image_desc extent = *image;
    if (type != CL_MEM_OBJECT_IMAGE3D)
        extent.image_depth = 1;
    if (type != CL_MEM_OBJECT_IMAGE3D && type != CL_MEM_OBJECT_IMAGE2D &&
        type != CL_MEM_OBJECT_IMAGE2D_ARRAY)
        extent.image_height = 1;
    if (type != CL_MEM_OBJECT_IMAGE1D_ARRAY && type != CL_MEM_OBJECT_IMAGE2D_ARRAY)
        extent.image_array_size = 1;
    return extent;
}

// `kind` is the last letter of the functions that suit the type.
static const char *describe_channels(cl_channel_type type, char *kind)
{
    // clang-format off
#define TYPE(name, letter) case name: *kind = letter; return #name;
    switch (type) {
    TYPE(CL_SIGNED_INT8, 'i') TYPE(CL_SIGNED_INT16, 'i') TYPE(CL_SIGNED_INT32, 'i')
    TYPE(CL_UNSIGNED_INT8, 'u') TYPE(CL_UNSIGNED_INT16, 'u') TYPE(CL_UNSIGNED_INT32, 'u')
    TYPE(CL_UNORM_INT8, 'f') TYPE(CL_UNORM_INT16, 'f') TYPE(CL_SNORM_INT8, 'f')
    TYPE(CL_SNORM_INT16, 'f') TYPE(CL_HALF_FLOAT, 'f') TYPE(CL_FLOAT, 'f')
    default: return NULL;
    }
    // clang-format on
}

static const char *suffix(uint64_t kind)
{
    return kind == 'u' ? "ui" : kind == 'i' ? "i" : "f";
}

static bool suits_format(const struct use_of_image *use)
{
    struct run *const run = use->run;
    const char *const verb = use->op->code == OP_IMAGE_READ ? "read" : "write";
    char kind = 0;
    const char *const type =
        describe_channels(use->image.memory->format.image_channel_data_type, &kind);
    if (!type) {
        run_refuse(run, g_strdup("it uses an image of a packed format"));
    } else if (kind != (char)use->op->number && report_wanted(run)) {
        REPORT(run, "image-format", "%s_image%s does not suit %s, whose channels are %s", verb,
               suffix(use->op->number), use->object->name, type);
        MARK(run, use->op, "called here");
        news_note(run->finding, "that format needs %s_image%s", verb, suffix(kind));
    }
    return kind == (char)use->op->number;
}

static const char *sampler_fault(const struct use_of_image *use)
{
    const uint32_t sampler = use->image.sampler, mode = sampler & ADDRESS_MASK;
    const bool wraps = mode == ADDRESS_REPEAT || mode == ADDRESS_MIRROR;
    const bool whole = !operand_shape(use->run, use->op, use->coordinates).real;
    if (wraps && !(sampler & NORMALISED))
        return "a repeating address mode needs CLK_NORMALIZED_COORDS_TRUE and float coordinates";
    if (whole && (sampler & NORMALISED))
        return "integer coordinates need a sampler with CLK_NORMALIZED_COORDS_FALSE";
    if (whole && (sampler & LINEAR))
        return "integer coordinates need a sampler with CLK_FILTER_NEAREST";
    if (use->op->number != 'f' && (sampler & LINEAR))
        return "read_imagei and read_imageui need a sampler with CLK_FILTER_NEAREST";
    return NULL;
}

// A read's array index is always clamped.
static bool is_inside(const struct use_of_image *use)
{
    struct run *const run = use->run;
    const cl_image_desc *const image = &use->image.memory->image;
    const struct shape shape = operand_shape(run, use->op, use->coordinates);
    const uint64_t *const words = &use->item->words[use->op->in[use->coordinates]];
    const bool layered = image->image_type == CL_MEM_OBJECT_IMAGE1D_ARRAY ||
                         image->image_type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
    const size_t axes = MIN(shape.lanes, 3), writes = use->op->code == OP_IMAGE_WRITE;
    size_t limits[3] = {image->image_width, image->image_height, image->image_depth};
    if (layered)
        limits[axes - 1] = image->image_array_size;
    for (size_t axis = 0; axis < axes - (layered && !writes); axis++) {
        const double given = shape.real ? lane_real(words, sizeof(float), axis)
                                        : (int32_t)lane_get(words, sizeof(int32_t), axis);
        const double at = use->image.sampler & NORMALISED ? given * limits[axis] : given;
        if (at >= 0 && at < limits[axis])
            continue;
        if (report_wanted(run)) {
            REPORT(run, writes ? "out-of-bounds" : "image-sampler",
                   "%c = %g is outside %s, which has %zu pixel%s that way", "xyz"[axis], at,
                   use -> object -> name, limits[axis], limits[axis] == 1 ? "" : "s");
            MARK(run, use->op, "%s %s here", name_item(run, use->item->number).text,
                 writes ? "writes" : "reads");
            if (!writes)
                news_note(run->finding, "only a sampler with an address mode, such as "
                                        "CLK_ADDRESS_CLAMP_TO_EDGE, may be asked for that");
        }
        return false;
    }
    return true;
}

static bool suits_sampler(struct use_of_image *use)
{
    const char *const fault = sampler_fault(use);
    if (fault && report_wanted(use->run)) {
        REPORT(use->run, "image-sampler", "%s", fault);
        MARK(use->run, use->op, "%s is read here", use->object->name);
    }
    if ((use->image.sampler & ADDRESS_MASK) != ADDRESS_NONE)
        return true;
    const bool inside = is_inside(use);
    use->image.sampler |= ADDRESS_EDGE; // the same inside the image, where Oclgrind's "none" is not
    return inside;
}

// Two parameters are two views of the image, with no order between them.
static void check_both_ways(const struct use_of_image *use)
{
    struct run *const run = use->run;
    struct object *const object = use->object;
    *(use->op->code == OP_IMAGE_READ ? &object->image_read : &object->image_write) = use->op;
    if (!object->image_read || !object->image_write || !report_wanted(run) ||
        object->image_read->in[0] == object->image_write->in[0] || !object->other_name)
        return;
    REPORT(run, "image-read-write", "one image is both read and written, as %s and %s",
           object->name, object->other_name);
    MARK(run, object->image_write, "written here");
    MARK(run, object->image_read, "read here");
    news_note(run->finding, "reads go through a cache that writes pass by: use two images");
}

static void touched(struct formula_image *image, size_t offset, size_t size, bool write)
{
    struct use_of_image *const use = (struct use_of_image *)image;
    const struct place place = {use->object, offset, size, use->object->bytes + offset, NULL};
    races_access(use->run, use->item, use->op, &place, write ? ACCESS_WRITE : ACCESS_READ);
    if (!write)
        use->taint = taint_join(use->taint, unset_load(use->run, use->item, use->op, &place, size));
}

// The channels of the colour that the format stores.
static uint32_t stored_lanes(cl_channel_order order)
{
    enum { RED = 1, GREEN = 2, ALPHA = 8 };
    if (order == CL_R || order == CL_Rx || order == CL_INTENSITY || order == CL_LUMINANCE)
        return RED;
    return order == CL_A    ? ALPHA
           : order == CL_RA ? RED | ALPHA
           : order == CL_RG ? RED | GREEN
                            : ALL_LANES;
}

static bool may_access(struct use_of_image *use)
{
    struct run *const run = use->run;
    const struct op *const op = use->op;
    const bool reads = op->code == OP_IMAGE_READ;
    const struct place whole = {.object = use->object};
    const uint32_t where = use->item->taints[op->in[use->coordinates]];
    const uint32_t colour = reads ? 0 : use->item->taints[op->in[2]];
    const uint32_t lanes = stored_lanes(use->image.memory->format.image_channel_order);
    enum { XYZ = 7 };
    const uint32_t axes = operand_shape(run, op, use->coordinates).lanes > 1 ? XYZ : ALL_LANES;
    unset_use(run, use->item, op, taint_in(where, where & axes), "makes a coordinate of it");
    unset_use(run, use->item, op, taint_in(colour, colour & lanes), "stores it in an image");
    run_count(run, op, reads ? COUNT_image_reads : COUNT_image_writes, 1);
    check_both_ways(use);
    return memory_allows(run, use->item, op, &whole, reads ? USE_READ : USE_WRITE) &&
           suits_format(use) && (reads ? suits_sampler(use) : is_inside(use));
}

void image_step(struct run *run, struct item *item, const struct op *op)
{
    const size_t number = operand(item, op, 0) >> OBJECT_SHIFT;
    const bool sampled = op->code == OP_IMAGE_READ && op->in_count > 2;
    if (number >= run->object_count || run->objects[number].space != SPACE_IMAGE ||
        (op->code == OP_IMAGE_READ && op->shape.lanes != 4) ||
        (op->code == OP_IMAGE_WRITE && operand_shape(run, op, 2).lanes != 4)) {
        run_refuse(run, g_strdup("it uses a kind of image that the simulator lacks"));
        return;
    }
    struct object *const object = &run->objects[number];
    struct engine_memory memory = *object->memory;
    memory.bytes = object->bytes;
    memory.image = image_extent(&memory.image);
    struct use_of_image use = {
        {&memory, sampled ? operand(item, op, 1) : NEAREST, touched},
        run,
        item,
        op,
        object,
        sampled ? 2 : 1,
        0,
    };
    uint64_t *const result = &item->words[op->result];
    if (op->result)
        memset(result, 0, shape_bytes(op->shape));
    if (op->code == OP_IMAGE_QUERY || may_access(&use)) {
        char *const why = formula_apply(op->formula, item->words, op->in, result, &use.image);
        if (why)
            run_refuse(run, why);
    }
    if (op->code != OP_IMAGE_READ)
        return;
    item->taints[op->result] = taint_everywhere(use.taint, op->shape);
    if (op->steers)
        waiting_steer(item, op);
    if (run->settings->spoil == SPOIL_IMAGE)
        memory_spoil(result, op->shape, operand(item, op, use.coordinates));
}
