// The functions that judges call; see judge.h and problem.h. A judge's misuse is noted, and the
// judge gets something harmless to go on with.
#include "grade/problem.h"

#include <CL/cl.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/text.h"
#include "poison.h"

enum { ALIGNMENT = 4096 };

static bool open_arena(struct arena *arena, bool shared, int seals)
{
    arena->fd = shared ? memfd_create("fenceline", MFD_CLOEXEC | MFD_ALLOW_SEALING) : -1;
    if (shared && ftruncate(arena->fd, SHARED_BYTES) != 0)
        return false;
    void *const base =
        mmap(NULL, SHARED_BYTES, PROT_READ | PROT_WRITE,
             MAP_NORESERVE | (shared ? MAP_SHARED : MAP_PRIVATE | MAP_ANONYMOUS), arena->fd, 0);
    arena->base = base == MAP_FAILED ? NULL : base;
    if (shared) // the program can then neither cut the memory from under us nor change the inputs
        fcntl(arena->fd, F_ADD_SEALS, seals);
    return arena->base != NULL;
}

struct judge *judge_new(GError **error)
{
    struct judge *const judge = g_new0(struct judge, 1);
    judge->given.fd = judge->taken.fd = judge->secret.fd = -1;
    if (open_arena(&judge->given, true, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_FUTURE_WRITE) &&
        open_arena(&judge->taken, true, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) &&
        open_arena(&judge->secret, false, 0)) {
        judge->handoff = (struct handoff *)judge->given.base;
        return judge;
    }
    unable(error, "lift the limits on address space and file size (ulimit -v and -f)",
           "cannot reserve memory for the problems: %s", g_strerror(errno));
    judge_free(judge);
    return NULL;
}

void judge_free(struct judge *judge)
{
    const struct arena *const arenas[] = {&judge->given, &judge->taken, &judge->secret};
    for (size_t i = 0; i < G_N_ELEMENTS(arenas); i++) {
        if (arenas[i]->base)
            munmap(arenas[i]->base, SHARED_BYTES);
        if (arenas[i]->fd >= 0)
            close(arenas[i]->fd);
    }
    g_free(judge->rejection);
    g_free(judge->misuse);
    g_free(judge);
}

static void *reserve(struct arena *arena, size_t bytes)
{
    void *const block = arena->base + arena->used;
    arena->used += (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (arena->used > SHARED_BYTES)
        g_error("a judge asked for more than 8 GiB");
    return block;
}

static void *reserve_zeros(struct arena *arena, size_t bytes)
{
    return memset(reserve(arena, bytes), 0, bytes);
}

// SplitMix64.
static uint64_t next_random(struct judge *judge)
{
    uint64_t z = judge->random += UINT64_C(0x9e3779b97f4a7c15);
    z = (z ^ (z >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ (z >> 27)) * UINT64_C(0x94d049bb133111eb);
    return z ^ (z >> 31);
}

// Through a one-way hash, so that one case's inputs give away neither the seed nor another's.
static uint64_t case_seed(guint64 seed, const char *name, unsigned sample)
{
    g_autofree char *text = g_strdup_printf("%" G_GUINT64_FORMAT " %s %u", seed, name, sample);
    return text_hash_number(text);
}

bool problem_pose(struct judge *judge, const struct oracle *oracle, const struct lab_case *one,
                  guint64 seed, unsigned sample, GError **error)
{
    judge->given.used = judge->taken.used = judge->secret.used = 0;
    reserve(&judge->given, sizeof *judge->handoff);
    memset(judge->handoff->problem, 0, sizeof judge->handoff->problem);
    judge->handoff->array_count = 0;
    g_strlcpy(judge->handoff->fault, one->fault ? one->fault : "", sizeof judge->handoff->fault);
    judge->one = one;
    judge->random = case_seed(seed, one->name, sample);
    g_clear_pointer(&judge->rejection, g_free);
    judge->blamed = NULL;
    judge->reviewed = false;
    oracle->pose(judge);
    return !judge->misuse || unable(error, "correct the lab's judge.c or lab.ini",
                                    "on case %s the lab's judge %s", one->name, judge->misuse);
}

static void misuse(struct judge *judge, const char *what, const char *name)
{
    if (!judge->misuse)
        judge->misuse = g_strdup_printf("%s '%s'", what, name);
}

size_t element_size(enum element type)
{
    static const size_t sizes[] = {
        [F32] = 4, [F64] = 8, [I32] = 4, [U32] = 4, [U64] = 8, [U16] = 2, [U8] = 1};
    return sizes[type];
}

double element_value(const void *values, enum element type, size_t index)
{
    switch (type) {
    case F32:
        return ((const float *)values)[index];
    case F64:
        return ((const double *)values)[index];
    case I32:
        return ((const int32_t *)values)[index];
    case U32:
        return ((const uint32_t *)values)[index];
    case U64:
        return (double)((const uint64_t *)values)[index];
    case U16:
        return ((const uint16_t *)values)[index];
    default:
        return ((const uint8_t *)values)[index];
    }
}

void *judge_problem(struct judge *judge)
{
    return judge->handoff->problem;
}

double judge_number(struct judge *judge, const char *name)
{
    const json_t *const value = json_object_get(judge->one->parameters, name);
    if (!value)
        misuse(judge, "asks for a parameter that the case lacks,", name);
    return value ? json_number_value(value) : 1;
}

size_t judge_size(struct judge *judge, const char *name)
{
    return (size_t)judge_number(judge, name);
}

static unsigned add_array(struct judge *judge, const void *field, struct array shape)
{
    struct handoff *const handoff = judge->handoff;
    const size_t offset = (uintptr_t)field - (uintptr_t)handoff->problem;
    if (handoff->array_count == MOST_ARRAYS || offset > LARGEST_PROBLEM - sizeof(void *) ||
        shape.width == 0)
        misuse(judge,
               "has one array too many, an empty one, or one outside the problem:", shape.name);
    const unsigned index = handoff->array_count < MOST_ARRAYS ? handoff->array_count++ : 0;
    shape.height = MAX(shape.height, 1);
    shape.channels = MAX(shape.channels, 1);
    const size_t count = shape.width * shape.height * shape.channels;
    judge->arrays[index] =
        (struct problem_array){.shape = shape, .count = count, .compared = count};
    handoff->arrays[index] = (struct handoff_array){.field = offset,
                                                    .bytes = count * element_size(shape.type),
                                                    .on_device = shape.place == ON_DEVICE};
    g_strlcpy(handoff->arrays[index].name, shape.name, LONGEST_ARRAY_NAME);
    return index;
}

static void *make_output(struct judge *judge, unsigned index)
{
    struct problem_array *const array = &judge->arrays[index];
    struct handoff_array *const sent = &judge->handoff->arrays[index];
    sent->is_output = true;
    sent->flags = array->shape.flags ? array->shape.flags : CL_MEM_READ_WRITE;
    sent->taken_at = judge->taken.used;
    array->actual = reserve(&judge->taken, sent->bytes);
    return array->expected = reserve_zeros(&judge->secret, sent->bytes);
}

void *judge_input(struct judge *judge, void *field, struct array array)
{
    const unsigned index = add_array(judge, field, array);
    struct handoff_array *const sent = &judge->handoff->arrays[index];
    sent->is_input = true;
    sent->flags = array.flags ? array.flags : CL_MEM_READ_ONLY;
    sent->given_at = judge->given.used;
    return judge->arrays[index].given = reserve_zeros(&judge->given, sent->bytes);
}

void *judge_output(struct judge *judge, void *field, struct array array)
{
    return make_output(judge, add_array(judge, field, array));
}

static struct problem_array *named(struct judge *judge, const char *name)
{
    for (unsigned i = 0; i < judge->handoff->array_count; i++)
        if (strcmp(judge->arrays[i].shape.name, name) == 0)
            return &judge->arrays[i];
    g_error("the lab's judge.c names an array '%s' that it has not declared", name);
}

void *judge_update(struct judge *judge, const char *name)
{
    return make_output(judge, (unsigned)(named(judge, name) - judge->arrays));
}

float *judge_tolerances(struct judge *judge, const char *name)
{
    struct problem_array *const array = named(judge, name);
    if (!array->tolerances)
        array->tolerances = reserve_zeros(&judge->secret, array->count * sizeof(float));
    return array->tolerances;
}

void judge_compare_first(struct judge *judge, const char *name, size_t count)
{
    struct problem_array *const array = named(judge, name);
    array->compared = MIN(count, array->count);
}

uint32_t judge_random(struct judge *judge)
{
    const uint32_t word = (uint32_t)(next_random(judge) >> 32);
    return word == POISON_WORD ? ~word : word;
}

uint32_t judge_below(struct judge *judge, uint32_t high)
{
    return (uint32_t)(((next_random(judge) >> 32) * high) >> 32);
}

// From the top 24 bits of `word`.
static float in_range(uint32_t word, float low, float high)
{
    const float value = low + (high - low) * ((float)(word >> 8) * 0x1p-24F);
    return value < high ? value : low;
}

float judge_uniform(struct judge *judge, float low, float high)
{
    return in_range((uint32_t)next_random(judge), low, high);
}

void judge_fill(struct judge *judge, float *values, size_t count, float low, float high)
{
    for (size_t i = 0; i < count; i += 2) {
        const uint64_t bits = next_random(judge);
        values[i] = in_range((uint32_t)bits, low, high);
        values[MIN(i + 1, count - 1)] = in_range((uint32_t)(bits >> 32), low, high);
    }
}

const void *judge_given(struct judge *judge, const char *name)
{
    return named(judge, name)->given;
}

void *judge_expected(struct judge *judge, const char *name)
{
    return named(judge, name)->expected;
}

void *judge_actual(struct judge *judge, const char *name)
{
    // Moved out of the program's reach, so that it cannot change while the judge works on it.
    struct problem_array *const array = named(judge, name);
    const size_t bytes = array->count * element_size(array->shape.type);
    if ((uintptr_t)array->actual - (uintptr_t)judge->taken.base < SHARED_BYTES)
        array->actual = memcpy(reserve(&judge->secret, bytes), array->actual, bytes);
    return array->actual;
}

double judge_counter(struct judge *judge, const char *name)
{
    if (!counter_find(name))
        g_error("the lab's judge.c asks for '%s', which is not a counter", name);
    return judge->tally ? tally_total(judge->tally, name) : NAN;
}

void judge_reject(struct judge *judge, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!judge->rejection)
        judge->rejection = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

void judge_blame(struct judge *judge, const char *text)
{
    judge->blamed = text;
}
