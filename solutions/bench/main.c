// build/bench/NN-name [DEVICE] measures that lab's tuned solution beside a copy kernel and CLBlast,
// on a round size and an awkward one. It fails if an output is wrong, and never for a time.
#include <clblast_c.h>
#include <string.h>

#include "rig.h"

enum { WARM_UPS = 3, ROUNDS = 21, SIZES = 2, MOST_ENTRIES = 3 };

struct contest {
    const char *lab;
    const char *gpu_sizes[SIZES], *cpu_sizes[SIZES];
    contender *clblast;                   // null if it has no such routine
    double (*flops)(struct judge *judge); // null if the work is moving bytes
};

struct entry {
    const char *name;
    contender *run;
    double seconds[ROUNDS];
};

static cl_int clblast_sum(const struct rig *rig)
{
    cl_command_queue queue = rig->lab.queue;
    return CLBlastSsum(judge_size(rig->judge, "n"), rig->buffers[1], 0, rig->buffers[0], 0, 1,
                       &queue, NULL);
}

static cl_int clblast_transpose(const struct rig *rig)
{
    cl_command_queue queue = rig->lab.queue;
    const size_t width = judge_size(rig->judge, "width"), height = judge_size(rig->judge, "height");
    return CLBlastSomatcopy(CLBlastLayoutRowMajor, CLBlastTransposeYes, height, width, 1,
                            rig->buffers[0], 0, width, rig->buffers[1], 0, height, &queue, NULL);
}

static cl_int clblast_product(const struct rig *rig)
{
    cl_command_queue queue = rig->lab.queue;
    const size_t m = judge_size(rig->judge, "m"), n = judge_size(rig->judge, "n");
    const size_t k = judge_size(rig->judge, "k");
    return CLBlastSgemm(CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo, m, n, k, 1,
                        rig->buffers[0], 0, k, rig->buffers[1], 0, n, 0, rig->buffers[2], 0, n,
                        &queue, NULL);
}

static double product_flops(struct judge *judge)
{
    return 2 * judge_number(judge, "m") * judge_number(judge, "n") * judge_number(judge, "k");
}

static const struct contest CONTESTS[] = {
    {.lab = "12-atomics",
     .gpu_sizes = {"width=16384 height=16384 shades=256", "width=15013 height=12007 shades=16"},
     .cpu_sizes = {"width=4096 height=4096 shades=256", "width=3001 height=4999 shades=16"}},
    {.lab = "14-reduction",
     .gpu_sizes = {"n=268435456 group_size=256", "n=200000033 group_size=100"},
     .cpu_sizes = {"n=67108864 group_size=256", "n=50000017 group_size=100"},
     .clblast = clblast_sum},
    {.lab = "15-transpose",
     .gpu_sizes = {"width=16384 height=16384", "width=10007 height=12011"},
     .cpu_sizes = {"width=4096 height=4096", "width=3001 height=4999"},
     .clblast = clblast_transpose},
    {.lab = "18-scan",
     .gpu_sizes = {"n=33554432", "n=30000001"},
     .cpu_sizes = {"n=33554432", "n=30000001"}},
    {.lab = "20-matmul",
     .gpu_sizes = {"m=4096 n=4096 k=4096", "m=3001 n=4999 k=2003"},
     .cpu_sizes = {"m=1024 n=1024 k=1024", "m=1001 n=1203 k=907"},
     .clblast = clblast_product,
     .flops = product_flops},
};

static int by_value(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

// They take turns, so that a change in the machine's load or clock falls on all of them.
static void race(const struct rig *rig, struct entry *entries, size_t count)
{
    for (int round = -WARM_UPS; round < ROUNDS; round++)
        for (size_t i = 0; i < count; i++)
            entries[i].seconds[MAX(round, 0)] = rig_seconds(rig, entries[i].run);
    for (size_t i = 0; i < count; i++)
        qsort(entries[i].seconds, ROUNDS, sizeof(double), by_value);
}

static void print_entry(const struct rig *rig, const struct contest *contest,
                        const struct entry *entry, const struct entry *summit)
{
    const bool computes = contest->flops && entry->run != run_copy;
    const double work = computes ? contest->flops(rig->judge) : (double)rig->bytes;
    const double median = entry->seconds[ROUNDS / 2];
    const double spread = (entry->seconds[3 * ROUNDS / 4] - entry->seconds[ROUNDS / 4]) / 2;
    printf("  %-8s %9.3f ms ± %2.0f%% %9.1f %s", entry->name, 1e3 * median, 100 * spread / median,
           work / median / 1e9, computes ? "GFLOP/s" : "GB/s");
    if (entry != summit && computes == (contest->flops != NULL))
        printf("   the summit is %.2fx as fast", median / summit->seconds[ROUNDS / 2]);
    putchar('\n');
}

static bool measure(struct rig *rig, const struct contest *contest, const char *sizes)
{
    printf("%s, %s, on %s\n", contest->lab, sizes, rig->lab.device_name);
    rig_pose(rig, sizes);
    struct entry entries[MOST_ENTRIES] = {{.name = "summit", .run = run_solution},
                                          {.name = "copy", .run = run_copy},
                                          {.name = "CLBlast", .run = contest->clblast}};
    const size_t count = contest->clblast ? MOST_ENTRIES : MOST_ENTRIES - 1;
    bool right = true;
    for (size_t i = 0; i < count; i++)
        if (entries[i].run != run_copy && !rig_is_right(rig, entries[i].run)) {
            printf("  %-8s gave a wrong output\n", entries[i].name);
            right = false;
        }
    race(rig, entries, count);
    for (size_t i = 0; i < count; i++)
        print_entry(rig, contest, &entries[i], &entries[0]);
    fflush(stdout);
    rig_clear(rig);
    return right;
}

int main(int argc, char **argv)
{
    g_autofree char *name = g_path_get_basename(argv[0]);
    const struct contest *contest = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(CONTESTS); i++)
        if (strcmp(CONTESTS[i].lab, name) == 0)
            contest = &CONTESTS[i];
    if (!contest) {
        fprintf(stderr, "error: add sizes for %s to CONTESTS, in %s\n", name, __FILE__);
        return EXIT_FAILURE;
    }
    struct rig rig = rig_open(name, argc > 1 ? argv[1] : NULL);
    bool right = setup(&rig.lab) == CL_SUCCESS;
    for (size_t i = 0; right && i < SIZES; i++)
        right = measure(&rig, contest, rig.on_cpu ? contest->cpu_sizes[i] : contest->gpu_sizes[i]);
    teardown();
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
