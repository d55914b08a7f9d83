// Accesses out of bounds and uses of unwritten memory, one to a kernel.
#define LID get_local_id(0)
#define GID get_global_id(0)

kernel void before_the_start(global const int *in, global int *out)
{
    out[GID] = in[GID - 1]; // expect: out-of-bounds
}

kernel void past_the_row(global const int *in, global int *out)
{
    local int tile[9][8];
    tile[LID / 8][LID % 8 + 1] = 0; // expect: out-of-bounds
}

kernel void past_the_local_argument(global const int *in, global int *out, global int *zeros,
                                    local int *scratch)
{
    scratch[2 * LID] = 0; // expect: out-of-bounds
}

kernel void past_the_private_array(global const int *in, global int *out)
{
    const int four[4] = {1, 2, 3, GID};
    out[GID] = four[LID]; // expect: out-of-bounds
}

kernel void vector_over_the_end(global const int *in, global int *out)
{
    out[GID] = vload4(0, in + GID).x; // expect: out-of-bounds
}

kernel void past_the_image(read_only image2d_t in, write_only image2d_t out)
{
    write_imagef(out, (int2)(GID + 1, get_global_id(1)), 0); // expect: out-of-bounds
}

kernel void filtered_integers(read_only image2d_t in, write_only image2d_t out)
{
    const sampler_t sampler = CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR;
    const int2 at = (int2)(GID, get_global_id(1));
    write_imagef(out, at, read_imagef(in, sampler, at)); // expect: image-sampler
}

kernel void tail_of_the_tile(global const int *in, global int *out)
{
    local int tile[64];
    if (GID < 250)
        tile[LID] = in[GID];
    barrier(CLK_LOCAL_MEM_FENCE);
    int sum = 0;
    for (int i = 0; i < 64; i++)
        sum += tile[i]; // expect: uninitialised-local
    out[GID] = sum;
}

kernel void left_by_the_last_group(global const int *in, global int *out)
{
    local int value;
    if (GID == 0)
        value = 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[GID] = value; // expect: uninitialised-local
}

kernel void atomic_on_garbage(global const int *in, global int *out)
{
    atomic_inc(out); // expect: uninitialised-global
}

kernel void set_in_one_arm(global const int *in, global int *out)
{
    int value;
    if (GID != 7)
        value = 1;
    out[GID] = value; // expect: uninitialised-private
}

kernel void unset_lane(global const int *in, global int *out)
{
    int2 pair;
    pair.x = 1;
    out[GID] = pair.y; // expect: uninitialised-private
}

kernel void greatest_of_garbage(global const int *in, global int *out)
{
    local int tile[64];
    int most = in[GID];
    if (tile[LID] > most) // expect: uninitialised-local
        most = 1000;
    out[GID] = most;
}

kernel void store_decided_by_garbage(global const int *in, global int *out)
{
    if (out[GID] > 0) // expect: uninitialised-global
        out[GID] = 0;
}

kernel void garbage_shuffled_in(global const int *in, global int *out)
{
    int4 v;
    v.xy = 1;
    out[GID] = shuffle(v, (uint4)(3, 2, 1, 0)).x; // expect: uninitialised-private
}

kernel void garbage_crossed_in(global const int *in, global float *out)
{
    float3 v;
    v.xy = 1;
    out[GID] = cross(v, (float3)(1, 2, 3)).x; // expect: uninitialised-private
}

kernel void garbage_normalised_in(global const int *in, global float *out)
{
    float4 v;
    v.xyz = 1;
    out[GID] = normalize(v).x; // expect: uninitialised-private
}

kernel void garbage_carried_up(global const int *in, global int *out)
{
    uchar4 bytes;
    bytes.yzw = 1;
    out[GID] = (as_uint(bytes) + in[GID]) >> 24; // expect: uninitialised-private
}

kernel void garbage_printed(global const int *in, global int *out)
{
    int never;
    if (GID == 0)
        printf("%d\n", never); // expect: uninitialised-private
}

kernel void struct_from_an_odd_place(global const int *in, global int *out)
{
    typedef struct {
        int4 corners;
    } box;
    const box copy = *(global const box *)(in + 1); // expect: misaligned-access
    out[GID] = copy.corners.x;
}

kernel void left_by_the_last_turn(global const int *in, global int *out)
{
    for (int turn = 0; turn < 2; turn++) {
        int value;
        if (turn == 0)
            value = in[GID];
        out[GID] = value; // expect: uninitialised-private
    }
}

int first_of_two(bool set)
{
    int pair[2];
    if (set)
        pair[0] = 1;
    return pair[0]; // expect: uninitialised-private
}

kernel void left_by_the_last_call(global const int *in, global int *out)
{
    for (int turn = 0; turn < 2; turn++)
        out[GID] = first_of_two(turn == 0);
}
