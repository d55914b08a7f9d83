// The runtime's ring at its limits: positions past 2^32, crowds, and packets that do not fit.
#include "base/suite.h"
#include "opencl_setup.h"
#include "pipes/testing/rig.h"

enum { GROUP = 8, ITEMS = 1 << 18 };

static cl_kernel ring_kernel(const char *name)
{
    static cl_program program;
    g_autofree char *source = read_source("grader/pipes/testing/ring.cl");
    return rig_kernel(program ? program : (program = rig_program(source)), name);
}

static cl_mem zeros(size_t words)
{
    g_autofree cl_uint *contents = g_new0(cl_uint, words);
    return example_buffer(rig(), 0, words * sizeof *contents, contents);
}

static void positions_wrap_past_32_bits(void)
{
    const cl_uint capacity = 30000001, rounds = CL_UINT_MAX / capacity + 20;
    cl_mem pipe = rig_pipe(1, capacity), tally = zeros(2);
    cl_kernel mark = ring_kernel("mark"), check = ring_kernel("check");
    for (cl_uint round = 0; round < rounds; round++) {
        RIG_LAUNCH(mark, 1, 1, pipe, tally);
        RIG_LAUNCH(check, 1, 1, pipe, tally);
    }
    cl_uint counts[2];
    rig_read(tally, sizeof counts, counts);
    CU_ASSERT_EQUAL(counts[1], rounds);
}

// How many packets the pipe takes from a crowd. Each must come out once, with its whole group.
static cl_uint packets_through(cl_mem pipe)
{
    cl_mem tally = zeros(1), seen = zeros(ITEMS);
    RIG_LAUNCH(ring_kernel("crowd"), ITEMS, GROUP, pipe, tally);
    RIG_LAUNCH(ring_kernel("collect"), ITEMS, GROUP, pipe, seen);
    g_autofree cl_uint *times = g_new(cl_uint, ITEMS);
    cl_uint taken, given = 0, wrong = 0;
    rig_read(tally, sizeof taken, &taken);
    rig_read(seen, ITEMS * sizeof *times, times);
    for (size_t i = 0; i < ITEMS; i++) {
        given += times[i];
        wrong += times[i] > 1 || times[i] != times[i - i % GROUP];
    }
    CU_ASSERT(given == taken && wrong == 0);
    return taken;
}

static void a_crowd_fills_a_pipe_exactly(void)
{
    CU_ASSERT_EQUAL(packets_through(rig_pipe(sizeof(cl_uint), ITEMS)), ITEMS);
    cl_mem small = rig_pipe(sizeof(cl_uint), ITEMS / 2 + GROUP + 3);
    for (int round = 0; round < 5; round++)
        CU_ASSERT_EQUAL(packets_through(small), ITEMS / 2 + GROUP);
}

static void packets_too_large_are_refused(void)
{
    CU_ASSERT_EQUAL(packets_through(rig_pipe(sizeof(cl_ushort), ITEMS)), 0);
}

TEST_SUITE("pipes: ring", TEST(positions_wrap_past_32_bits), TEST(a_crowd_fills_a_pipe_exactly),
           TEST(packets_too_large_are_refused))
