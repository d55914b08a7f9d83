kernel void count(global int *total)
{
    total[0] = total[0] + 1; // expect: global-race
}
