#define STEPS 128

// Two jobs of equal length, which differ enough that the compiler cannot merge them.
static uint one_job(uint value)
{
    for (int step = 0; step < STEPS; step++)
        value = (value ^ value >> 15) * 2654435761U;
    return value;
}

static uint other_job(uint value)
{
    for (int step = 0; step < STEPS; step++)
        value = (value | value >> 13) * 2246822519U;
    return value;
}

kernel void straight(global uint *out, uint unused)
{
    out[get_global_id(0)] = one_job(get_global_id(0));
}

kernel void guarded(global uint *out, uint n)
{
    const uint i = get_global_id(0);
    if (i < n)
        out[i] = one_job(i);
}

// Runs of `run` work-items, a power of two, take each job in turn.
kernel void split(global uint *out, uint run)
{
    const uint i = get_global_id(0);
    out[i] = i & run ? other_job(i) : one_job(i);
}
