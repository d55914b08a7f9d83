// Lab 29: has the application build its tree where a kernel can search it; see problem.h.
#include "lab.h"
#include "problem.h"

struct tree {
    struct node *blocks[MOST_BLOCKS]; // null until allocated
    struct node *root;
};

static cl_program program;
static cl_kernel search;

cl_int setup(const struct lab *lab)
{
    CHECK(lab_build(lab, NULL, &program));
    cl_int error;
    search = clCreateKernel(program, "search", &error);
    return error;
}

static cl_int plant(const struct lab *lab, const struct problem *problem, struct tree *tree)
{
    // TODO: Allocate the blocks in coarse-grained SVM, have problem->build fill them, and leave
    // them ready for a kernel (about 12 lines).
    return CL_SUCCESS;
}

static cl_int show_tree(const struct problem *problem, const struct tree *tree)
{
    // TODO: Make the root the kernel's argument 0, and let it reach every node (2 calls).
    CHECK(clSetKernelArg(search, 0, sizeof(cl_mem), NULL));
    return CL_SUCCESS;
}

static cl_int launch(cl_command_queue queue, const struct problem *problem, const struct tree *tree)
{
    CHECK(show_tree(problem, tree));
    CHECK(clSetKernelArg(search, 1, sizeof problem->queries, &problem->queries));
    CHECK(clSetKernelArg(search, 2, sizeof problem->answers, &problem->answers));
    CHECK(clSetKernelArg(search, 3, sizeof problem->query_count, &problem->query_count));
    const size_t local = 64;
    const size_t global = (problem->query_count + local - 1) / local * local;
    CHECK(clEnqueueNDRangeKernel(queue, search, 1, NULL, &global, &local, 0, NULL, NULL));
    return CL_SUCCESS;
}

static cl_int free_blocks(const struct lab *lab, const struct problem *problem, struct tree *tree)
{
    // TODO: Free the blocks, when that is safe (about 3 lines).
    return CL_SUCCESS;
}

cl_int run(const struct lab *lab, const struct problem *problem)
{
    struct tree tree = {0};
    cl_int error = plant(lab, problem, &tree);
    if (error == CL_SUCCESS)
        error = launch(lab->queue, problem, &tree);
    CHECK(free_blocks(lab, problem, &tree));
    return error;
}

void teardown(void)
{
    clReleaseKernel(search);
    clReleaseProgram(program);
}
