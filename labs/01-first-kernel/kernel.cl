// Computes out[i] = a * x[i] + y[i] for every i below n.
kernel void saxpy(float a, global const float *x, global const float *y, global float *out, uint n)
{
    // TODO: Compute the one element that belongs to this work-item, if it has one (3 lines).
}
