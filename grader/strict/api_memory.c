// Creates and describes buffers, images and pipes.
//
// The driver is not always asked for what the program asked for. A new object starts as a copy of
// poison. CL_MEM_HOST_WRITE_ONLY is enforced here, since a map by copy has to read. In a lab, a
// USE_HOST_PTR buffer is a copy, so that a missing map spoils the output as it does on a GPU.
#include "poison.h"
#include "strict/backing.h"
#include "strict/counters.h"
#include "strict/install.h"
#include "strict/modest.h"
#include "strict/sanitizer.h"

enum {
    KERNEL_FLAGS = CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY,
    HOST_FLAGS = CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS,
    POINTER_FLAGS = CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR,
    LARGEST_POISONED = 64 << 20,
    LARGEST_PIXEL = 16,
};

struct creation {
    struct call call;
    cl_context context;
    struct memory *parent;     // pinned
    cl_mem_flags asked, flags; // by the program, and of the driver
    void *asked_pointer, *pointer, *poison;
};

static void explain_pointer(struct call *call, cl_mem_flags flags, const void *pointer)
{
    const bool needs_pointer = flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR);
    if (needs_pointer && !pointer)
        call_explain(call, "the flags need a host pointer, but it is null");
    if (!needs_pointer && pointer)
        call_explain(call, "a host pointer needs CL_MEM_COPY_HOST_PTR or CL_MEM_USE_HOST_PTR");
}

// `parent` may be null. `bytes` is at least the object's size, or 0 if it must not be poisoned.
static struct creation creation_start(const char *name, cl_context context, cl_mem parent,
                                      cl_mem_flags flags, void *pointer, size_t bytes)
{
    struct creation it = {call_start(name), context, NULL, flags, flags, pointer, pointer, NULL};
    explain_pointer(&it.call, flags, pointer);
    if (!parent && !pointer && bytes > 0 && bytes <= LARGEST_POISONED &&
        !(flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR))) {
        poison_fill(it.pointer = it.poison = g_malloc(bytes), bytes);
        it.flags |= CL_MEM_COPY_HOST_PTR;
    }
    LOCKED;
    if (context || !parent)
        object_use(&it.call, context, OBJECT_CONTEXT);
    if (parent)
        it.parent = object_pin(object_use(&it.call, parent, OBJECT_MEMORY));
    const cl_mem_flags inherited = it.parent ? it.parent->flags & HOST_FLAGS : 0;
    if ((flags & HOST_FLAGS) == CL_MEM_HOST_WRITE_ONLY && !(inherited & ~CL_MEM_HOST_WRITE_ONLY))
        it.flags &= ~CL_MEM_HOST_WRITE_ONLY;
    if ((flags & CL_MEM_HOST_READ_ONLY) && inherited == CL_MEM_HOST_WRITE_ONLY)
        call_refuse(&it.call, CL_INVALID_VALUE);
    return it;
}

static cl_mem_flags flags_with_inherited(const struct creation *it)
{
    cl_mem_flags inherited = POINTER_FLAGS;
    inherited |= it->asked & KERNEL_FLAGS ? 0 : KERNEL_FLAGS;
    inherited |= it->asked & HOST_FLAGS ? 0 : HOST_FLAGS;
    return it->asked | (it->parent ? it->parent->flags & inherited : 0);
}

// `shape` has the type, offset, size and image layout of the record to make.
static void record(struct creation *it, cl_mem handle, const struct memory *shape)
{
    struct memory *const memory = memory_add(&it->call, handle, shape->type, it->context,
                                             it->parent, shape->offset, shape->size);
    memory->flags = flags_with_inherited(it);
    memory->element = shape->element;
    memory->row_pitch = shape->row_pitch;
    memory->slice_pitch = shape->slice_pitch;
    memcpy(memory->pixels, shape->pixels, sizeof memory->pixels);
    if (it->asked & CL_MEM_COPY_HOST_PTR) {
        count(COUNTER_bytes_written, memory->size, it->call.site);
        guards_allow(&(struct touch){region_run((uintptr_t)it->asked_pointer, memory->size),
                                     HOST_READ, NULL});
    }
    if (!(it->asked & CL_MEM_USE_HOST_PTR) || it->parent)
        return;
    memory->host.cached = !(it->flags & CL_MEM_USE_HOST_PTR);
    backing_begin(memory, it->asked_pointer);
}

static cl_mem creation_end(struct creation *it, cl_mem handle, const struct memory *shape,
                           cl_int *error)
{
    g_free(it->poison);
    {
        LOCKED;
        if (handle)
            record(it, handle, shape);
        object_unpin(it->parent);
    }
    return call_end_create(&it->call, handle, error);
}

static struct creation buffer_start(const char *name, cl_context context, cl_mem_flags flags,
                                    size_t size, void *pointer)
{
    struct creation it = creation_start(name, context, NULL, flags, pointer, size);
    if (size == 0)
        call_explain(&it.call, "the size is 0");
    limit_allocation(&it.call, size);
    LOCKED;
    if (in_lab() && (flags & POINTER_FLAGS) == CL_MEM_USE_HOST_PTR && !memory_at(pointer))
        it.flags ^= CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR;
    return it;
}

static cl_mem buffer_end(struct creation *it, cl_mem buffer, size_t size, cl_int *error)
{
    if (it->call.error == CL_INVALID_BUFFER_SIZE)
        call_explain(&it->call, "%zu bytes are more than CL_DEVICE_MAX_MEM_ALLOC_SIZE", size);
    if (buffer)
        sanitize(it->asked_pointer, size, HOST_READ);
    return creation_end(it, buffer, &(struct memory){.type = CL_MEM_OBJECT_BUFFER, .size = size},
                        error);
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *pointer,
                            cl_int *error)
{
    struct creation it = buffer_start("clCreateBuffer", context, flags, size, pointer);
    cl_mem buffer = FORWARD_CREATE(
        &it.call, below.clCreateBuffer(context, it.flags, size, it.pointer, &it.call.error));
    return buffer_end(&it, buffer, size, error);
}

static cl_mem create_buffer_with(cl_context context, const cl_mem_properties *properties,
                                 cl_mem_flags flags, size_t size, void *pointer, cl_int *error)
{
    struct creation it =
        buffer_start("clCreateBufferWithProperties", context, flags, size, pointer);
    if (properties && *properties) { // the contents may come from elsewhere
        it.flags = (it.flags & ~POINTER_FLAGS) | (flags & POINTER_FLAGS);
        it.pointer = pointer;
    }
    cl_mem buffer = FORWARD_CREATE(
        &it.call, below.clCreateBufferWithProperties(context, properties, it.flags, size,
                                                     it.pointer, &it.call.error));
    return buffer_end(&it, buffer, size, error);
}

static cl_mem create_sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                                const void *info, cl_int *error)
{
    struct creation it = creation_start("clCreateSubBuffer", NULL, parent, flags, NULL, 0);
    cl_mem buffer = FORWARD_CREATE(
        &it.call, below.clCreateSubBuffer(parent, it.flags, type, info, &it.call.error));
    const cl_buffer_region part = info && type == CL_BUFFER_CREATE_TYPE_REGION
                                      ? *(const cl_buffer_region *)info
                                      : (cl_buffer_region){0};
    if (it.call.error == CL_MISALIGNED_SUB_BUFFER_OFFSET)
        call_explain(&it.call,
                     "the origin, %zu, is no multiple of CL_DEVICE_MEM_BASE_ADDR_ALIGN / 8",
                     part.origin);
    if (it.parent && part.origin + part.size > it.parent->size)
        call_explain(&it.call, "it would end at byte %zu, but the parent holds %zu",
                     part.origin + part.size, it.parent->size);
    const struct memory shape = {
        .type = CL_MEM_OBJECT_BUFFER, .offset = part.origin, .size = part.size};
    return creation_end(&it, buffer, &shape, error);
}

// An image's extent in each coordinate of an origin.
static struct memory image_shape(const cl_image_desc *image)
{
    const cl_mem_object_type type = image->image_type;
    const bool is_flat = type == CL_MEM_OBJECT_IMAGE1D || type == CL_MEM_OBJECT_IMAGE1D_BUFFER;
    const size_t rows = type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? image->image_array_size
                        : is_flat                           ? 1
                                                            : image->image_height;
    const size_t slices = type == CL_MEM_OBJECT_IMAGE3D         ? image->image_depth
                          : type == CL_MEM_OBJECT_IMAGE2D_ARRAY ? image->image_array_size
                                                                : 1;
    return (struct memory){.type = type, .pixels = {image->image_width, rows, slices}};
}

static struct creation image_start(const char *name, cl_context context, cl_mem_flags flags,
                                   const cl_image_desc *image, void *pointer, bool may_poison)
{
    if (!image)
        return creation_start(name, context, NULL, flags, pointer, 0);
    const struct memory shape = image_shape(image);
    const double bytes = (double)LARGEST_PIXEL * (double)shape.pixels[0] * (double)shape.pixels[1] *
                         (double)shape.pixels[2];
    may_poison &= bytes <= LARGEST_POISONED && !image->image_row_pitch &&
                  !image->image_slice_pitch && !image->num_mip_levels && !image->num_samples;
    return creation_start(name, context, image->buffer, flags, pointer,
                          may_poison ? (size_t)bytes : 0);
}

static cl_mem image_end(struct creation *it, cl_mem handle, const cl_image_desc *image,
                        cl_int *error)
{
    if (!handle)
        return creation_end(it, NULL, NULL, error);
    struct memory shape = image_shape(image);
    below.clGetImageInfo(handle, CL_IMAGE_ELEMENT_SIZE, sizeof shape.element, &shape.element, NULL);
    const struct region all = memory_host_pixels(&shape, NULL, shape.pixels, image->image_row_pitch,
                                                 image->image_slice_pitch);
    shape.row_pitch = all.row_pitch;
    shape.slice_pitch = all.slice_pitch;
    shape.size = region_end(&all);
    if (!it->parent)
        limit_allocation(&it->call, shape.size);
    if (it->call.error)
        below.clReleaseMemObject(g_steal_pointer(&handle));
    return creation_end(it, handle, &shape, error);
}

static cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                           const cl_image_desc *image, void *pointer, cl_int *error)
{
    struct creation it = image_start("clCreateImage", context, flags, image, pointer, true);
    cl_mem made = FORWARD_CREATE(&it.call, below.clCreateImage(context, it.flags, format, image,
                                                               it.pointer, &it.call.error));
    return image_end(&it, made, image, error);
}

static cl_mem create_image_with(cl_context context, const cl_mem_properties *properties,
                                cl_mem_flags flags, const cl_image_format *format,
                                const cl_image_desc *image, void *pointer, cl_int *error)
{
    struct creation it = image_start("clCreateImageWithProperties", context, flags, image, pointer,
                                     !properties || !*properties);
    cl_mem made = FORWARD_CREATE(
        &it.call, below.clCreateImageWithProperties(context, properties, it.flags, format, image,
                                                    it.pointer, &it.call.error));
    return image_end(&it, made, image, error);
}

static cl_mem create_image_2d(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                              size_t width, size_t height, size_t row_pitch, void *pointer,
                              cl_int *error)
{
    const cl_image_desc image = {CL_MEM_OBJECT_IMAGE2D, width, height,
                                 .image_row_pitch = row_pitch};
    struct creation it = image_start("clCreateImage2D", context, flags, &image, pointer, true);
    cl_mem made =
        FORWARD_CREATE(&it.call, below.clCreateImage2D(context, it.flags, format, width, height,
                                                       row_pitch, it.pointer, &it.call.error));
    return image_end(&it, made, &image, error);
}

static cl_mem create_image_3d(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                              size_t width, size_t height, size_t depth, size_t row_pitch,
                              size_t slice_pitch, void *pointer, cl_int *error)
{
    const cl_image_desc image = {
        CL_MEM_OBJECT_IMAGE3D,           width, height, depth, .image_row_pitch = row_pitch,
        .image_slice_pitch = slice_pitch};
    struct creation it = image_start("clCreateImage3D", context, flags, &image, pointer, true);
    cl_mem made = FORWARD_CREATE(
        &it.call, below.clCreateImage3D(context, it.flags, format, width, height, depth, row_pitch,
                                        slice_pitch, it.pointer, &it.call.error));
    return image_end(&it, made, &image, error);
}

static cl_mem create_pipe(cl_context context, cl_mem_flags flags, cl_uint packet_size,
                          cl_uint packets, const cl_pipe_properties *properties, cl_int *error)
{
    const struct memory shape = {.type = CL_MEM_OBJECT_PIPE, .size = (size_t)packet_size * packets};
    struct creation it = creation_start("clCreatePipe", context, NULL, flags, NULL, 0);
    limit_allocation(&it.call, shape.size);
    cl_mem pipe = FORWARD_CREATE(&it.call, below.clCreatePipe(context, flags, packet_size, packets,
                                                              properties, &it.call.error));
    if (it.call.error == CL_INVALID_PIPE_SIZE)
        call_explain(&it.call, "it asks for %u packets of %u bytes", packets, packet_size);
    it.asked |= CL_MEM_HOST_NO_ACCESS;
    return creation_end(&it, pipe, &shape, error);
}

// Puts right the parts of the driver's answer that show what the layer did.
static void correct_info(cl_mem handle, cl_mem_info name, void *value)
{
    LOCKED;
    const struct memory *const memory = object_find(handle, OBJECT_MEMORY);
    if (!memory || memory->type == CL_MEM_OBJECT_PIPE)
        return;
    if (name == CL_MEM_FLAGS) {
        const cl_mem_flags ours = POINTER_FLAGS | HOST_FLAGS;
        cl_mem_flags flags;
        memcpy(&flags, value, sizeof flags);
        flags = (flags & ~ours) | (memory->flags & ours);
        memcpy(value, &flags, sizeof flags);
    } else if (name == CL_MEM_MAP_COUNT) {
        memcpy(value, &memory->map_count, sizeof(cl_uint));
    } else if (name == CL_MEM_HOST_PTR && memory->root->host.cached) {
        const uintptr_t address = memory->root->host.address + memory->offset;
        memcpy(value, &address, sizeof address);
    }
}

static cl_int get_memory_info(cl_mem memory, cl_mem_info name, size_t capacity, void *value,
                              size_t *size)
{
    struct call call = call_start("clGetMemObjectInfo");
    call_uses(&call, memory, OBJECT_MEMORY);
    FORWARD(&call, below.clGetMemObjectInfo(memory, name, capacity, value, size));
    if (!call.error && value)
        correct_info(memory, name, value);
    return call_end(&call);
}

struct destructor {
    void(CL_CALLBACK *function)(cl_mem, void *);
    void *data;
    struct memory *memory; // pinned, or null
};

// The driver is done with the object, so the program may free the memory behind it.
static void CL_CALLBACK on_destruction(cl_mem handle, void *data)
{
    g_autofree struct destructor *destructor = data;
    {
        LOCKED;
        if (destructor->memory)
            backing_end(destructor->memory);
        object_unpin(destructor->memory);
    }
    destructor->function(handle, destructor->data);
}

static cl_int set_destructor(cl_mem handle, void(CL_CALLBACK *function)(cl_mem, void *), void *data)
{
    struct call call = call_start("clSetMemObjectDestructorCallback");
    struct destructor *const destructor = g_new(struct destructor, 1);
    {
        LOCKED;
        *destructor = (struct destructor){function, data,
                                          object_pin(object_use(&call, handle, OBJECT_MEMORY))};
    }
    FORWARD(&call, below.clSetMemObjectDestructorCallback(handle, function ? on_destruction : NULL,
                                                          destructor));
    if (call.error) {
        LOCKED;
        object_unpin(destructor->memory);
        g_free(destructor);
    }
    return call_end(&call);
}

void install_memory(cl_icd_dispatch *table)
{
    table->clCreateBuffer = create_buffer;
    table->clCreateBufferWithProperties = create_buffer_with;
    table->clCreateSubBuffer = create_sub_buffer;
    table->clCreateImage = create_image;
    table->clCreateImageWithProperties = create_image_with;
    table->clCreateImage2D = create_image_2d;
    table->clCreateImage3D = create_image_3d;
    table->clCreatePipe = create_pipe;
    table->clGetMemObjectInfo = get_memory_info;
    table->clSetMemObjectDestructorCallback = set_destructor;
}
