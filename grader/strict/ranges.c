// A treap ordered by start, in which each node knows the furthest end below it; see ranges.h.
#include "strict/ranges.h"

#include <stdbool.h>

// A scramble of the serial number (SplitMix64's), which balances the tree as chance would.
static uint64_t priority(const struct range *range)
{
    uint64_t bits = range->serial * UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    return (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
}

static bool goes_after(const struct range *range, const struct range *other)
{
    return range->start != other->start ? range->start > other->start
                                        : range->serial < other->serial;
}

static struct range *refreshed(struct range *node)
{
    node->furthest = node->end;
    for (int side = 0; side < 2; side++)
        if (node->children[side] && node->children[side]->furthest > node->furthest)
            node->furthest = node->children[side]->furthest;
    return node;
}

static struct range *with(struct range *node, struct range *range)
{
    if (!node)
        return refreshed(range);
    const bool side = goes_after(range, node);
    struct range *const child = node->children[side] = with(node->children[side], range);
    if (priority(child) <= priority(node))
        return refreshed(node);
    node->children[side] = child->children[!side];
    child->children[!side] = refreshed(node);
    return refreshed(child);
}

static struct range *joined(struct range *left, struct range *right)
{
    if (!left || !right)
        return left ? left : right;
    if (priority(left) > priority(right)) {
        left->children[1] = joined(left->children[1], right);
        return refreshed(left);
    }
    right->children[0] = joined(left, right->children[0]);
    return refreshed(right);
}

static struct range *without(struct range *node, const struct range *range)
{
    if (node == range)
        return joined(node->children[0], node->children[1]);
    const bool side = goes_after(range, node);
    node->children[side] = without(node->children[side], range);
    return refreshed(node);
}

void ranges_add(struct ranges *set, struct range *range, uintptr_t start, uintptr_t end,
                void *owner)
{
    *range = (struct range){.start = start, .end = end, .owner = owner, .serial = ++set->added};
    set->root = with(set->root, range);
}

void ranges_remove(struct ranges *set, struct range *range)
{
    if (range->owner)
        set->root = without(set->root, range);
    range->owner = NULL;
}

static void collect(const struct range *node, uintptr_t start, uintptr_t end, struct found *found)
{
    for (; node && node->furthest > start; node = node->children[1]) {
        collect(node->children[0], start, end, found);
        if (node->start >= end || found->count == MOST_FOUND)
            return;
        if (node->end > start)
            found->owners[found->count++] = node->owner;
    }
}

void ranges_find(const struct ranges *set, uintptr_t start, uintptr_t end, struct found *found)
{
    found->count = 0;
    if (start < end)
        collect(set->root, start, end, found);
}
