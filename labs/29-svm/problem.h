// Lab 29: the application builds a binary search tree, with ordinary pointers, in blocks of memory
// that you supply. For every i below query_count, a kernel must set answers[i] to the value of the
// node whose key is queries[i], or to 0 if the tree has none.
//
// Keys to the left of a node are smaller than its own, and keys to the right larger. The blocks also
// hold deleted nodes, which no pointer leads to and which must not be found.
#ifndef PROBLEM_H
#define PROBLEM_H

#include <CL/cl.h>

enum { MOST_BLOCKS = 16 };

struct node {
    struct node *left, *right; // null where there is no child
    cl_uint key, value;
};

struct problem {
    cl_uint block_count; // from 1 to MOST_BLOCKS
    cl_uint block_nodes; // how many nodes each block must hold; at least 1
    cl_uint query_count; // at least 1
    cl_mem queries;      // query_count uints, on the device
    cl_mem answers;      // uints on the device; leave those past query_count as they are

    // Writes every node of every block, and returns the root. Any node may point into any block.
    struct node *(*build)(const struct problem *problem, struct node *const blocks[]);

    const cl_uint *keys, *values; // what `build` works from
};

#endif
