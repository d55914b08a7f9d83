kernel void copy(global const int *in, global int *out)
{
    out[get_global_id(0)] = in[get_global_id(0)];
}

// One round of a running maximum over the whole array.
kernel void one_round(global const int *in, global int *out, uint reach)
{
    const uint i = get_global_id(0);
    out[i] = i >= reach ? max(in[i - reach], in[i]) : in[i];
}
