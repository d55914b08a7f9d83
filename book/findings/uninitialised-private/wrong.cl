kernel void total(global const int *in, global int *out)
{
    // [show]
    int sum;
    for (int i = 0; i < 4; i++)
        sum += in[i];
    out[get_global_id(0)] = sum; // expect: uninitialised-private
    // [/show]
}
