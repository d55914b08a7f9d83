// Works on each value for as long as `rounds` says.
kernel void refine(global float *values, uint rounds)
{
    float value = values[get_global_id(0)];
    for (uint round = 0; round < rounds; round++)
        value = value * 0.5f + 1;
    values[get_global_id(0)] = value;
}
