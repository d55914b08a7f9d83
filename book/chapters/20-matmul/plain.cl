#define N 1
#define K 8

// [kernel]
kernel void product(global const int *a, global int *c, global const int *b)
{
    const uint row = get_global_id(0), column = get_global_id(1);
    int sum = 0;
    for (uint i = 0; i < K; i++)
        sum += a[row * K + i] * b[i * N + column];
    c[row * N + column] = sum;
}
// [/kernel]
