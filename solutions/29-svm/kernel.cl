// The same layout as the host's struct node in problem.h.
struct node {
    global const struct node *left, *right;
    uint key, value;
};

// Sets answers[i] to the value of the node whose key is queries[i], or to 0 if there is none.
kernel void search(global const struct node *root, global const uint *queries, global uint *answers,
                   uint count)
{
    const size_t i = get_global_id(0);
    if (i >= count)
        return;
    //> // TODO: Walk down from the root, and store this query's answer (about 5 lines).
    // [search]
    const uint key = queries[i];
    global const struct node *node = root;
    while (node && node->key != key)
        node = key < node->key ? node->left : node->right;
    answers[i] = node ? node->value : 0;
    // [/search]
    //<
}
