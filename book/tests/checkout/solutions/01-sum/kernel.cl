kernel void sum(global int *values, int count)
{
    int running_total = 0;
    //> // TODO: add the values.
    for (int i = 0; i < count; i++)
        running_total += values[i];
    //<
    values[0] = running_total;
}
