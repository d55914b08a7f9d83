kernel void early_return(global const int *in)
{
    if (get_local_id(0) == 0)
        return;
    work_group_barrier(CLK_LOCAL_MEM_FENCE); // expect: divergent-barrier
}
