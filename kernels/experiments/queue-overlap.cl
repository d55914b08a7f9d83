// Arithmetic alone, for as long as `rounds` says. It needs nothing from the bus.
kernel void churn(global float *values, uint rounds)
{
    float value = get_global_id(0);
    for (uint round = 0; round < rounds; round++)
        value = value * 0.5f + 1;
    values[get_global_id(0)] = value;
}
