// Each float costs a load, a store and two operations a round. Eight go side by side, so that a
// CPU can use its vector unit.
kernel void churn(global float8 *values, int rounds)
{
    float8 value = values[get_global_id(0)];
    for (int round = 0; round < rounds; round++)
        value = value * 0.5F + 1;
    values[get_global_id(0)] = value;
}
