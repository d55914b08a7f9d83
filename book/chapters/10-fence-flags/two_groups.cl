kernel void shuffle(global const int *cards, global int *twice, global int *once)
{
    const size_t i = get_global_id(0);
    // [exchange]
    once[i] = (5 * cards[i] + 1) % get_global_size(0);
    barrier(CLK_GLOBAL_MEM_FENCE);
    twice[i] = once[once[i]]; // expect: global-race
    // [/exchange]
}
