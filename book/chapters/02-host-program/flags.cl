kernel void square(global int *v)
{
    size_t i = get_global_id(0);
    v[i] *= v[i]; // expect: access-flags
}
