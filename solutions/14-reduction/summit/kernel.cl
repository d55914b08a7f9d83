// A sum that keeps many bytes on their way from memory. host.c defines WIDTH (floats in a load),
// LOADS (loads that need not wait for each other) and RUNS (whether a share is one stretch).

#define PASTE(a, b) a##b
#define FLOATS(width) PASTE(float, width)
typedef FLOATS(WIDTH) vector;

float sum_of_parts(vector whole)
{
    const union {
        vector whole;
        float parts[WIDTH];
    } split = {whole};
    float sum = 0;
#pragma unroll
    for (uint i = 0; i < WIDTH; i++)
        sum += split.parts[i];
    return sum;
}

// [walk]
// Adds up every `step`th vector from `i` to just before `end`.
float sum_of_vectors(global const vector *vectors, uint i, uint end, uint step)
{
    vector sums[LOADS] = {0};
    for (; i + (LOADS - 1) * step < end; i += LOADS * step) {
#pragma unroll
        for (uint load = 0; load < LOADS; load++)
            sums[load] += vectors[i + load * step];
    }
    for (; i < end; i += step)
        sums[0] += vectors[i];
#pragma unroll
    for (uint load = 1; load < LOADS; load++)
        sums[0] += sums[load];
    return sum_of_parts(sums[0]);
}
// [/walk]

// [share]
float sum_of_share(global const float *in, uint n)
{
    const uint count = n / WIDTH, me = get_global_id(0), items = get_global_size(0);
    const uint run = (count + items - 1) / items;
    global const vector *const vectors = (global const vector *)in;
    float sum = RUNS ? sum_of_vectors(vectors, me * run, min(me * run + run, count), 1)
                     : sum_of_vectors(vectors, me, count, items);
    for (uint i = count * WIDTH + me; i < n; i += items)
        sum += in[i];
    return sum;
}
// [/share]

// Work-group g leaves the sum of its share of `in` in out[g]. `scratch` has a float for each item.
kernel void sum(global const float *in, uint n, global float *out, local float *scratch)
{
    const uint me = get_local_id(0);
    scratch[me] = sum_of_share(in, n);
    for (uint live = get_local_size(0); live > 1;) {
        barrier(CLK_LOCAL_MEM_FENCE); // the live sums are all stored before any is read
        const uint kept = (live + 1) / 2;
        if (me + kept < live)
            scratch[me] += scratch[me + kept];
        live = kept;
    }
    if (me == 0)
        out[get_group_id(0)] = scratch[0];
}
