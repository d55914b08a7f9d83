// Steps the logistic map from each of eight starting values.
kernel void logistic(global float8 *values, int steps)
{
    float8 x = values[get_global_id(0)];
    for (int step = 0; step < steps; step++)
        x = 3.5F * x * (1 - x);
    values[get_global_id(0)] = x;
}
