kernel void total(global const int *in, global int *out)
{
    // [show]
    int sum = 0;
    for (int i = 0; i < 4; i++)
        sum += in[i];
    out[get_global_id(0)] = sum;
    // [/show]
}
