// Computes the torque on each site of the lattice; problem.h has the formula and the layout.
kernel void torques(constant float3 *terms, global const float *moment, global float *torque,
                    uint nx, uint ny, uint nz)
{
    // TODO: Compute the torque on this work-item's site, if it has one (about 9 lines).
}
