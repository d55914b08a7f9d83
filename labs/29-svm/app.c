// Lab 29's application: plain C that builds a tree in whatever memory it is given.
#include "app.h"
#include "problem.h"

enum { DELETED_EVERY = 4 };

static struct node *build(const struct problem *problem, struct node *const blocks[])
{
    struct node *root = NULL;
    for (cl_uint i = 0; i < problem->block_count * problem->block_nodes; i++) {
        // The nodes are dealt out like cards, last block first, so most links cross between blocks.
        struct node *const block = blocks[problem->block_count - 1 - i % problem->block_count];
        struct node *const node = &block[problem->block_nodes - 1 - i / problem->block_count];
        *node = (struct node){.key = problem->keys[i], .value = problem->values[i]};
        if (i % DELETED_EVERY == DELETED_EVERY - 1)
            continue;
        struct node **link = &root;
        while (*link)
            link = node->key < (*link)->key ? &(*link)->left : &(*link)->right;
        *link = node;
    }
    return root;
}

cl_int app_before(const struct lab *lab, struct problem *problem)
{
    (void)lab;
    problem->build = build;
    return CL_SUCCESS;
}
