// A launch request is accepted only if every size and index in it is sound.
#include "simulator/request.h"

#include <string.h>

#include "base/suite.h"
#include "simulator/options.h"

enum { CARGO_BYTES = 256, FUZZ_ROUNDS = 20000 };

static const struct engine_parameter parameters[] = {
    {.type = "int*", .space = CL_KERNEL_ARG_ADDRESS_GLOBAL},
    {.type = "short", .space = CL_KERNEL_ARG_ADDRESS_PRIVATE, .size = 2},
    {.type = "int*", .space = CL_KERNEL_ARG_ADDRESS_LOCAL},
    {.type = "image2d_t", .space = CL_KERNEL_ARG_ADDRESS_GLOBAL},
    {.type = "sampler_t", .space = CL_KERNEL_ARG_ADDRESS_PRIVATE},
};
static const struct engine_kernel kernel = {
    .uniform_groups = true, .parameter_count = G_N_ELEMENTS(parameters), .parameters = parameters};

// The image is 4 by 3 of CL_RGBA (0x10b5) CL_FLOAT (0x10de), a CL_MEM_OBJECT_IMAGE2D (0x10f1).
static const char sound[] = "(1, 0, 2, (5,0,0), (8,6,1), (4,2,1), 0, 0, false,"
                            " [(2,[],0,0,16,0), (0,[7,9],2,0,0,0), (1,[],64,0,0,0),"
                            " (2,[],0,1,0,0), (4,[],0,0,0,0x12)],"
                            " [(0,64,1,0,0,0,(0,0,0)), (64,192,1,0x10b5,0x10de,0x10f1,(4,3,1))])";

static unsigned char bytes[CARGO_BYTES];
static const struct cargo cargo = {bytes, sizeof bytes};
static struct request request;

static GVariant *edited(const char *old, const char *new)
{
    g_autoptr(GString) text = g_string_new(sound);
    CU_ASSERT_EQUAL(g_string_replace(text, old, new, 1), 1);
    return g_variant_parse(G_VARIANT_TYPE(LAUNCH_REQUEST), text->str, NULL, NULL, NULL);
}

static void reads_a_sound_request(void)
{
    g_autoptr(GVariant) message = edited("(1,", "(9,");
    CU_ASSERT_EQUAL(request_program(message), 9);
    CU_ASSERT_PTR_NULL_FATAL(request_read(&request, message, &cargo, &kernel, 1));
    CU_ASSERT_EQUAL(request.launch.offset[0], 5);
    CU_ASSERT_EQUAL(request.launch.arguments[0].offset, 16);
    CU_ASSERT_EQUAL(memcmp(request.launch.arguments[1].value, (char[]){7, 9}, 2), 0);
    CU_ASSERT_PTR_EQUAL(request.launch.memories[1].bytes, bytes + 64);
    CU_ASSERT_EQUAL(request.launch.memories[1].image.image_height, 3);
}

static void refuses_each_fault(void)
{
    static const char *const edits[][2] = {
        {"(1, 0, 2,", "(1, 1, 2,"},
        {"(1, 0, 2,", "(1, 0, 0,"},
        {"(1, 0, 2,", "(1, 0, 1,"},
        {"(1, 0, 2,", "(1, 0, 4,"},
        {"(5,0,0)", "(0xffffffffffffffff,0,0)"},
        {"(8,6,1)", "(0,6,1)"},
        {"(8,6,1)", "(9,6,1)"},
        {"(8,6,1)", "(0x100000000,0x100000000,1)"},
        {"(4,2,1)", "(0,2,1)"},
        {"(8,6,1), (4,2,1)", "(8192,2,1), (8192,2,1)"},
        {"(2,[],0,0,16,0), ", ""},
        {"(2,[],0,0,16,0)", "(2,[],0,2,16,0)"},
        {"(2,[],0,0,16,0)", "(2,[],0,1,0,0)"},
        {"(2,[],0,0,16,0)", "(2,[],0,0,65,0)"},
        {"(2,[],0,0,16,0)", "(0,[1,2,3,4,5,6,7,8],8,0,0,0)"},
        {"(2,[],0,0,16,0)", "(99,[],0,0,16,0)"},
        {"[7,9],2", "[7],2"},
        {"[7,9],2", "[7],1"},
        {"(1,[],64,", "(1,[],0,"},
        {"(1,[],64,", "(1,[],0xffffffffffffffff,"},
        {"(2,[],0,1,0,0)", "(3,[],0,1,0,0)"},
        {"(2,[],0,1,0,0)", "(2,[],0,0,0,0)"},
        {"(2,[],0,1,0,0)", "(2,[],0,1,16,0)"},
        {"0x12", "0x112"},
        {"(0,64,1", "(0,0,1"},
        {"(0,64,1", "(193,64,1"},
        {"(0,64,1", "(0xffffffffffffffe0,64,1"},
        {"(4,3,1)", "(4,4,1)"},
        {"(4,3,1)", "(4,1,3)"},
        {"(4,3,1)", "(0x1000000000000004,3,1)"},
        {"0x10de", "0x1"},
        {"0x10f1", "0x10f2"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(edits); i++) {
        g_autoptr(GVariant) message = edited(edits[i][0], edits[i][1]);
        CU_assertImplementation(request_read(&request, message, &cargo, &kernel, 1) != NULL,
                                __LINE__, edits[i][1], __FILE__, "", CU_FALSE);
    }
}

static void stays_inside_the_cargo_whatever_the_bytes(void)
{
    g_autoptr(GVariant) original = edited("(1,", "(1,");
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    const size_t size = g_variant_get_size(original);
    unsigned accepted = 0;
    for (int round = 0; round < FUZZ_ROUNDS; round++) {
        g_autofree unsigned char *data = g_memdup2(g_variant_get_data(original), size);
        data[g_rand_int(random) % size] = g_rand_int(random);
        g_autoptr(GVariant) message = g_variant_ref_sink(
            g_variant_new_from_data(G_VARIANT_TYPE(LAUNCH_REQUEST), data, size, FALSE, NULL, NULL));
        if (request_read(&request, message, &cargo, &kernel, 1))
            continue;
        accepted++;
        for (unsigned i = 0; i < request.launch.memory_count; i++)
            CU_ASSERT(request.memories[i].bytes >= bytes &&
                      request.memories[i].bytes + request.memories[i].size <= bytes + CARGO_BYTES);
    }
    CU_ASSERT(accepted > 0 && accepted < FUZZ_ROUNDS);
}

static void takes_only_opencl_options(void)
{
    static const char *const good[] = {"", "  ", "-D A=1 -DB -I \"a folder\" -w -cl-std=CL3.0"};
    static const char *const bad[] = {"-cl-fastest",    "-D", "-", "-DA=\"1", "-fpass-plugin=x.so",
                                      "-I 'a\" -o \"b'"};
    for (size_t i = 0; i < G_N_ELEMENTS(good); i++)
        CU_ASSERT_PTR_NULL(options_fault(good[i]));
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
        g_autofree char *log = options_fault(bad[i]);
        CU_ASSERT_PTR_NOT_NULL(log);
    }
}

TEST_SUITE("simulator requests", TEST(reads_a_sound_request), TEST(refuses_each_fault),
           TEST(stays_inside_the_cargo_whatever_the_bytes), TEST(takes_only_opencl_options))
