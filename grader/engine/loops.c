// Finds a kernel's loops, and where its branches join.
//
// A search of the blocks meets each loop's header again along an edge that
// goes back; the loop is whatever reaches that edge from below the header.
#include "engine/code.h"

struct node {
    uint32_t entered, left; // the search's clock; 0 for a block that nothing reaches
    uint32_t next_edge;
    GSList *predecessors;
};

// Gives the blocks in the order in which the search entered them.
static GArray *search(const struct code *code, struct node *nodes)
{
    GArray *const order = g_array_new(false, false, sizeof(uint32_t));
    g_autofree uint32_t *stack = g_new0(uint32_t, code->block_count);
    uint32_t clock = 0;
    nodes[0].entered = ++clock;
    for (size_t depth = 1; depth > 0;) {
        const uint32_t at = stack[depth - 1];
        const struct op *const end = &code->ops[code->blocks[at].last];
        if (nodes[at].next_edge == end->list_count) {
            nodes[at].left = ++clock;
            depth--;
            continue;
        }
        const uint32_t to = end->list[nodes[at].next_edge++];
        nodes[to].predecessors = g_slist_prepend(nodes[to].predecessors, GUINT_TO_POINTER(at));
        if (!nodes[to].entered) {
            nodes[to].entered = ++clock;
            g_array_append_val(order, to);
            stack[depth++] = to;
        }
    }
    return order;
}

// Outer loops come first, so an inner one takes its blocks over.
static void claim_loop(struct code *code, const struct node *nodes, uint32_t header)
{
    const uint32_t loop = code->loop_count;
    GSList *pending = g_slist_copy(nodes[header].predecessors);
    while (pending) {
        const uint32_t at = GPOINTER_TO_UINT(pending->data);
        pending = g_slist_delete_link(pending, pending);
        if (nodes[at].entered < nodes[header].entered || nodes[at].left > nodes[header].left)
            continue;
        if (!code->blocks[header].heads_loop) {
            code->loop_parents[code->loop_count++] = code->blocks[header].loop;
            code->blocks[header].heads_loop = true;
            code->blocks[header].loop = loop;
        }
        if (code->blocks[at].loop != loop) {
            code->blocks[at].loop = loop;
            pending = g_slist_concat(g_slist_copy(nodes[at].predecessors), pending);
        }
    }
}

static bool only_computes(const struct code *code, const struct block *block)
{
    for (size_t i = block->first; i < block->last; i++)
        if (code->ops[i].code >= OP_FENCE && code->ops[i].code != OP_LOAD)
            return false;
    return !block->heads_loop && code->ops[block->last].list_count > 0;
}

// Clang lays the arms of a branch out after it and before their join, so one sweep is enough.
// `open` has a bit for each block, from the one in hand on, that some way leads to.
static uint32_t find_join(const struct code *code, uint32_t start)
{
    enum { FURTHEST = 64 };
    uint64_t open = 1;
    for (uint32_t at = start;; at++, open >>= 1) {
        if (!(open & 1))
            continue;
        if (at != start && open == 1)
            return code->blocks[at].heads_loop ? 0 : at;
        if (at != start && !only_computes(code, &code->blocks[at]))
            return 0;
        const struct op *const end = &code->ops[code->blocks[at].last];
        for (size_t i = 0; i < end->list_count; i++) {
            if (end->list[i] <= at || end->list[i] - at >= FURTHEST)
                return 0;
            open |= UINT64_C(1) << (end->list[i] - at);
        }
    }
}

void loops_find(struct code *code)
{
    g_autofree struct node *nodes = g_new0(struct node, code->block_count);
    g_autoptr(GArray) order = search(code, nodes);
    code->loop_parents = g_new0(uint32_t, code->block_count + 1);
    g_ptr_array_add(code->owned, code->loop_parents);
    code->loop_count = 1;
    for (size_t i = 0; i < order->len; i++)
        claim_loop(code, nodes, g_array_index(order, uint32_t, i));
    for (size_t i = 0; i < code->block_count; i++) {
        g_slist_free(nodes[i].predecessors);
        for (size_t op = code->blocks[i].first; op <= code->blocks[i].last; op++)
            code->ops[op].loop = code->blocks[i].loop;
        struct op *const end = &code->ops[code->blocks[i].last];
        if (end->code == OP_BRANCH)
            end->number = find_join(code, i);
    }
}
