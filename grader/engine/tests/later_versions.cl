// Generic pointers and read-write images. A wrong value shows as a write out of bounds.
#define HERE ((int2)(get_global_id(0), get_global_id(1)))

int space_of(const int *pointer)
{
    return (to_global(pointer) != 0) + 2 * (to_local(pointer) != 0) +
           4 * (to_private(pointer) != 0);
}

kernel void asks_for_the_space(global const int *in, global int *out, global int *zeros,
                               local int *scratch)
{
    const int own = 0;
    if (space_of(in) != 1 || space_of(scratch) != 2 || space_of(&own) != 4 ||
        get_fence(scratch) != CLK_LOCAL_MEM_FENCE || get_fence(out) != CLK_GLOBAL_MEM_FENCE)
        out[-1] = 0;
}

kernel void fenced_pixel(read_write image2d_t image)
{
    for (int turn = 0; turn < 2; turn++) {
        write_imagef(image, HERE, read_imagef(image, HERE) + 0.25F);
        atomic_work_item_fence(CLK_IMAGE_MEM_FENCE, memory_order_acq_rel, memory_scope_work_item);
    }
    write_imagef(image, HERE, read_imagef(image, HERE) + 0.25F);
    work_group_barrier(CLK_IMAGE_MEM_FENCE);
    write_imagef(image, HERE, read_imagef(image, HERE) + 0.25F);
}

kernel void unfenced_pixel(read_write image2d_t image)
{
    write_imagef(image, HERE, (float4)(0.5F));
    mem_fence(CLK_GLOBAL_MEM_FENCE);
    const float4 again = read_imagef(image, HERE); // expect: image-read-write
    write_imagef(image, HERE, again);
}
