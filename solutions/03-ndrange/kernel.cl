// Computes the torque on each site of the lattice; problem.h has the formula and the layout.
kernel void torques(constant float3 *terms, global const float *moment, global float *torque,
                    uint nx, uint ny, uint nz)
{
    //> // TODO: Compute the torque on this work-item's site, if it has one (about 9 lines).
    const size_t x = get_global_id(0);
    const size_t y = get_global_id(1);
    const size_t z = get_global_id(2);
    if (x >= nx || y >= ny || z >= nz)
        return;
    const size_t site = (z * ny + y) * nx + x;
    const float3 field = terms[0] + (float)x * terms[1] + (float)y * terms[2] + (float)z * terms[3];
    vstore3(cross(vload3(site, moment), field), site, torque);
    //<
}
