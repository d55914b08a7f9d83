// Sets a run up, and takes its groups and items in turn; see run.h.
#include "engine/run.h"

#include "engine/hand_off.h"
#include "engine/order.h"
#include "engine/pipes.h"
#include "engine/races.h"
#include "engine/unset.h"
#include "engine/waiting.h"
#include "engine/waves.h"

enum { PRIVATE_ALIGNMENT = 16, SPARE_STEPS = 1 << 20 };
static const size_t MOST_GROUP_BYTES = (size_t)1 << 30;

void run_refuse(struct run *run, char *why)
{
    g_free(run->unsupported);
    run->unsupported = why;
    run->stopped = true;
}

static void make_local(struct run *run, struct object *object)
{
    object->bytes = g_malloc(MAX(object->size, 1));
    object->unset = g_new(uint16_t, MAX(object->size, 1));
    run->local_bytes += object->size;
}

static void add_variables(struct run *run)
{
    for (size_t i = 0; i < run->code->variable_count; i++) {
        const struct variable *const variable = &run->code->variables[i];
        struct object *const object = &run->objects[1 + i];
        *object = (struct object){variable->name,    .space = variable->space, variable->size,
                                  variable->element, variable->columns,        variable->bytes};
        if (variable->space == SPACE_PRIVATE) {
            object->private_offset = run->private_bytes;
            run->private_bytes += (variable->size / PRIVATE_ALIGNMENT + 1) * PRIVATE_ALIGNMENT;
        } else if (variable->space == SPACE_LOCAL) {
            object->size = variable->used ? variable->size : 0;
            make_local(run, object);
        }
    }
}

static struct object *memory_object(const struct run *run, size_t memory)
{
    return &run->objects[1 + run->code->variable_count + run->code->parameter_count + memory];
}

static void add_memories(struct run *run)
{
    for (size_t i = 0; i < run->launch->memory_count; i++) {
        const struct engine_memory *const memory = &run->launch->memories[i];
        const cl_image_desc *const image = &memory->image;
        struct object *const object = memory_object(run, i);
        *object = (struct object){.space = image->image_type ? SPACE_IMAGE : SPACE_GLOBAL,
                                  .size = memory->size,
                                  .bytes = memory->bytes,
                                  .memory = memory};
        if (image->image_type) {
            const cl_image_desc extent = image_extent(image);
            object->columns = extent.image_width;
            object->element = memory->size / (extent.image_width * extent.image_height *
                                              extent.image_depth * extent.image_array_size);
        }
    }
}

// Names the object that a parameter points to, and gives the pointer.
static uint64_t bind_pointer(struct run *run, size_t index)
{
    const struct engine_argument *const argument = &run->launch->arguments[index];
    const struct engine_parameter *const parameter = &run->kernel->parameters[index];
    const bool local = argument->kind == ARGUMENT_LOCAL;
    struct object *const object = local ? &run->objects[1 + run->code->variable_count + index]
                                        : memory_object(run, argument->memory);
    if (local) {
        *object = (struct object){.space = SPACE_LOCAL, .size = argument->size};
        make_local(run, object);
    }
    if (object->name) {
        object->other_name = parameter->name;
        if (object->space == SPACE_CONSTANT && parameter->space != CL_KERNEL_ARG_ADDRESS_CONSTANT)
            object->space = SPACE_GLOBAL;
    } else {
        object->name = parameter->name;
        if (object->space != SPACE_IMAGE)
            object->element = MAX(run->code->parameters[index].element, 1);
        if (parameter->space == CL_KERNEL_ARG_ADDRESS_CONSTANT)
            object->space = SPACE_CONSTANT;
    }
    return object_address(object - run->objects) + (local ? 0 : argument->offset);
}

static void bind_arguments(struct run *run, uint64_t *words)
{
    for (size_t i = 0; i < run->code->parameter_count; i++) {
        const struct engine_argument *const argument = &run->launch->arguments[i];
        const struct parameter *const parameter = &run->code->parameters[i];
        const size_t room = shape_words(run->code->shapes[parameter->slot]) * sizeof *words;
        if (parameter->variable)
            words[parameter->slot] = object_address(parameter->variable);
        else if (argument->kind == ARGUMENT_VALUE)
            memcpy(&words[parameter->slot], argument->value, MIN(argument->size, room));
        else if (argument->kind == ARGUMENT_SAMPLER)
            words[parameter->slot] = argument->sampler;
        else if (argument->kind != ARGUMENT_NULL)
            words[parameter->slot] = bind_pointer(run, i);
    }
    for (size_t i = 0; i < run->launch->memory_count; i++)
        if (!memory_object(run, i)->name)
            memory_object(run, i)->name = "an allocation";
}

// Reads of such memory need no history.
static void find_never_written(struct run *run)
{
    const struct engine_launch *const launch = run->launch;
    for (size_t m = 0; m < launch->memory_count; m++) {
        const struct engine_memory *const memory = &launch->memories[m];
        bool written = false;
        for (size_t i = 0; i < run->code->parameter_count; i++) {
            if (launch->arguments[i].kind != ARGUMENT_MEMORY || !run->code->parameters[i].may_write)
                continue;
            const struct engine_memory *const other =
                &launch->memories[launch->arguments[i].memory];
            written |= other->bytes < memory->bytes + memory->size &&
                       memory->bytes < other->bytes + other->size;
        }
        memory_object(run, m)->never_written = !written;
    }
}

static bool can_change(const struct object *object)
{
    return object->bytes && object->space != SPACE_LOCAL && object->space != SPACE_CONSTANT &&
           !(object->memory && (object->memory->flags & CL_MEM_READ_ONLY));
}

// The objects that can change come in the same order in both forms of a kernel.
GPtrArray *run_snapshot(const struct run *run)
{
    GPtrArray *const copies = g_ptr_array_new_with_free_func(g_free);
    for (size_t i = 1; i < run->object_count; i++)
        if (can_change(&run->objects[i]))
            g_ptr_array_add(copies, g_memdup2(run->objects[i].bytes, run->objects[i].size));
    return copies;
}

static void take_copies(struct run *run, const GPtrArray *start)
{
    for (size_t i = 1, taken = 0; i < run->object_count; i++)
        if (can_change(&run->objects[i]))
            run->objects[i].bytes = g_memdup2(start->pdata[taken++], run->objects[i].size);
}

static void make_items(struct run *run, const uint64_t *words)
{
    const size_t slots = run->code->slot_count;
    const size_t each = slots * (sizeof(uint64_t) + sizeof(uint32_t)) + 3 * run->private_bytes;
    run->items = g_new0(struct item, run->full_size);
    if (each > MOST_GROUP_BYTES / run->full_size) {
        run_refuse(run, g_strdup("its work-groups need too much private memory"));
        return;
    }
    for (struct item *item = run->items; item < run->items + run->full_size; item++) {
        item->words = g_memdup2(words, slots * sizeof *words);
        item->taints = g_new0(uint32_t, slots);
        item->private_bytes = g_malloc(run->private_bytes);
        item->private_unset = g_new(uint16_t, run->private_bytes);
        item->laps = g_new0(struct lap, run->code->loop_count);
    }
}

struct run run_like(const struct run *check, enum purpose purpose)
{
    return (struct run){
        .purpose = purpose,
        .settings = check->settings,
        .launch = check->launch,
        .kernel = check->kernel,
        .program = check->program,
        .code = check->code,
        .step_limit = 4 * check->steps + SPARE_STEPS,
    };
}

void run_open(struct run *run, const GPtrArray *start)
{
    const struct engine_launch *const launch = run->launch;
    const struct code *const code = run->code;
    run->checking = run->purpose == RUN_CHECK && run->settings->spoil == SPOIL_NOTHING;
    run->group_count = run->full_size = 1;
    for (size_t d = 0; d < 3; d++) {
        run->groups[d] = (launch->global[d] + launch->local[d] - 1) / launch->local[d];
        run->group_count *= run->groups[d];
        run->full_size *= launch->local[d];
    }
    run->object_count = 1 + code->variable_count + code->parameter_count + launch->memory_count;
    run->objects = g_new0(struct object, run->object_count);
    run->by_site = g_malloc0_n(code->site_count, sizeof *run->by_site);
    add_variables(run);
    add_memories(run);
    g_autofree uint64_t *words = g_memdup2(code->words, code->slot_count * sizeof *words);
    bind_arguments(run, words);
    find_never_written(run);
    if (run->purpose != RUN_CHECK)
        take_copies(run, start);
    make_items(run, words);
    pipes_open(run);
    if (run->object_count > MOST_OBJECTS)
        run_refuse(run, g_strdup("it has too many memory objects"));
}

void run_close(struct run *run)
{
    for (struct item *item = run->items; item < run->items + run->full_size; item++) {
        g_free(item->words);
        g_free(item->taints);
        g_free(item->private_bytes);
        g_free(item->private_unset);
        g_free(item->laps);
    }
    for (struct object *object = run->objects; object < run->objects + run->object_count;
         object++) {
        if (object->unset || (run->purpose != RUN_CHECK && can_change(object)))
            g_free(object->bytes);
        g_free(object->unset);
    }
    g_clear_pointer(&run->origins, unset_free);
    g_clear_pointer(&run->order, order_free);
    g_clear_pointer(&run->pipes, pipes_free);
    g_clear_pointer(&run->races, races_free);
    g_clear_pointer(&run->signals, hand_off_free);
    g_clear_pointer(&run->waiting, waiting_free);
    g_clear_pointer(&run->waves, waves_free);
    g_clear_pointer(&run->tallied, g_hash_table_unref);
    g_clear_pointer(&run->writers, g_hash_table_unref);
    g_clear_pointer(&run->copies, g_array_unref);
    g_clear_pointer(&run->log, g_array_unref);
    json_decref(run->finding);
    g_free(run->unsupported);
    g_free(run->by_site);
    g_free(run->objects);
    g_free(run->items);
}

// A kernel that reads what an atomic returns can tell who came first. It gets the first and then
// the rest backwards, so that relying on ascending order gives a wrong output. One that only
// overwrites atomically runs wholly backwards, since its usual fault is to let the first clear what
// the others update.
static size_t in_turn(const struct run *run, size_t turn, size_t count)
{
    if (run->pipes)
        return pipes_in_turn(run, turn, count);
    if (run->code->sees_order)
        return turn > 0 ? count - turn : turn;
    return run->code->overwrites ? count - 1 - turn : turn;
}

static size_t groups_to_run(const struct run *run)
{
    const size_t sample = run->launch->sample_items;
    return sample ? MIN(run->group_count, MAX(sample / run->full_size, 4)) : run->group_count;
}

static void split_index(size_t index, const size_t extent[3], size_t id[3])
{
    id[0] = index % extent[0];
    id[1] = index / extent[0] % extent[1];
    id[2] = index / extent[0] / extent[1];
}

// A sample is the first groups and the last, so that it holds neighbours as well as both edges.
static void locate_group(const struct run *run, size_t turn, size_t id[3], size_t size[3])
{
    const size_t count = groups_to_run(run), index = in_turn(run, turn, count);
    split_index(index < count / 2 ? index : run->group_count - count + index, run->groups, id);
    for (size_t d = 0; d < 3; d++)
        size[d] =
            MIN(run->launch->local[d], run->launch->global[d] - id[d] * run->launch->local[d]);
}

void run_identify(const struct run *run, uint32_t item, size_t group[3], size_t global[3])
{
    size_t size[3];
    locate_group(run, run_group_of(run, item) - 1, group, size);
    split_index(item % (run->full_size + 1), size, global);
    for (size_t d = 0; d < 3; d++)
        global[d] += run->launch->offset[d] + group[d] * run->launch->local[d];
}

static void start_item(struct run *run, struct item *item, size_t index)
{
    item->index = index;
    item->number = run->first_item + index;
    split_index(index, run->group_size, item->local_id);
    item->at = run->code->ops;
    item->view = (struct view){0};
    item->instructions = 0;
    item->poll = NULL;
    if (run->private_bytes == 0)
        return;
    unset_clear(item->private_bytes, item->private_unset, run->private_bytes);
    for (size_t i = 0; i < run->code->parameter_count; i++) {
        const struct object *const copy = &run->objects[run->code->parameters[i].variable];
        const struct engine_argument *const argument = &run->launch->arguments[i];
        if (copy == run->objects)
            continue;
        memcpy(item->private_bytes + copy->private_offset, argument->value,
               MIN(copy->size, argument->size));
        memset(item->private_unset + copy->private_offset, 0, copy->size * sizeof(uint16_t));
    }
}

static void start_group(struct run *run, size_t turn)
{
    locate_group(run, turn, run->group_id, run->group_size);
    run->item_count = run->group_size[0] * run->group_size[1] * run->group_size[2];
    run->first_item = (turn + 1) * (run->full_size + 1);
    run->barriers = run->global_barriers = run->barrier_time = run->fence_time = 0;
    memset(run->fenced, 0, sizeof run->fenced);
    for (struct object *object = run->objects; object < run->objects + run->object_count; object++)
        if (object->unset)
            unset_clear(object->bytes, object->unset, object->size);
    for (size_t i = 0; i < run->item_count; i++)
        start_item(run, &run->items[i], i);
}

// The lanes of a wave run one after another, so that only one wave's accesses need be kept.
static void run_items(struct run *run)
{
    const size_t width = run->settings->wave, waves = (run->item_count + width - 1) / width;
    for (size_t wave = 0; wave < waves; wave++) {
        const size_t first = in_turn(run, wave, waves) * width;
        const size_t lanes = MIN(width, run->item_count - first);
        do
            for (size_t lane = 0; lane < lanes && !run->stopped; lane++)
                step_item(run, &run->items[first + in_turn(run, lane, lanes)]);
        while (pipes_resume(run));
        if (run->waves)
            waves_flush(run);
    }
}

static void raise_to(struct run *run, enum counter counter, uint64_t amount)
{
    run->totals[counter] = MAX(run->totals[counter], amount);
}

void run_groups(struct run *run)
{
    const size_t count = groups_to_run(run);
    for (size_t turn = 0; turn < count && !run->stopped && !waiting_replayed(run); turn++) {
        start_group(run, turn);
        do
            run_items(run);
        while (!run->stopped && meeting_hold(run));
        raise_to(run, COUNT_barriers_per_group, run->barriers);
        raise_to(run, COUNT_global_barriers_per_group, run->global_barriers);
        for (size_t i = 0; i < run->item_count; i++)
            raise_to(run, COUNT_item_instructions, run->items[i].instructions);
    }
}
