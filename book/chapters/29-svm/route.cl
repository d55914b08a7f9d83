struct leg {
    global const struct leg *next;
    int miles;
};

kernel void measure(global const struct leg *first, global int *total)
{
    int miles = 0;
    for (global const struct leg *leg = first; leg; leg = leg->next)
        miles += leg->miles;
    *total = miles;
}
