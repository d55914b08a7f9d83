// The yardsticks of the time stage. They solve no lab: one only moves bytes, and the other only
// computes, so a ratio to them says how near a program is to what the device can do.

kernel void copy(global const float4 *in, global float4 *out)
{
    out[get_global_id(0)] = in[get_global_id(0)];
}

// Eight independent chains keep the multipliers busy. The store never happens, but the compiler
// cannot know that.
kernel void arithmetic(global const float4 *in, global float4 *out)
{
    const float4 step = in[0];
    float4 a = (float4)(get_global_id(0)), b = a + 1, c = a + 2, d = a + 3;
    float4 e = a + 4, f = a + 5, g = a + 6, h = a + 7;
    for (int i = 0; i < STEPS; i++) {
        a = mad(a, step, step), b = mad(b, step, step), c = mad(c, step, step);
        d = mad(d, step, step), e = mad(e, step, step), f = mad(f, step, step);
        g = mad(g, step, step), h = mad(h, step, step);
    }
    const float4 sum = a + b + c + d + e + f + g + h;
    if (sum.x + sum.y + sum.z + sum.w < 0)
        out[0] = sum;
}
