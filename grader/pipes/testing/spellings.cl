// Many ways to declare and to use a pipe of int. `put` writes the numbers from 0 on, and `get`
// reads them. The comments mention a read_only pipe int p, which must not be respelled.
// clang-format off
#define PACKET int
#define READABLE read_only
#define OUTPUT write_only pipe
#define OUTPUT_OF(type) __write_only pipe type
#define END(access, type, name) access pipe type name
#define PUT write_pipe
#define GET_AT(p, id, i, to) \
    read_pipe(p, id, \
              i, to)

typedef int number;
typedef write_only pipe int output;
typedef pipe number input;

int put_alias(OUTPUT int p, int value) { return PUT(p, &value); }
int put_macro(OUTPUT_OF(PACKET) p, int value) { return write_pipe(p, &value); }
int put_typedef(output p, int value) { return put_macro(p, value); }
int put_parameter(END(write_only, signed int, p), int value) { return write_pipe(p, &value); }
int put_literal(write_only /* pipe */ pipe // of
                    int /* , */ p, int value)
{
    return write_pipe(p, &(int[2]){-1, value}[1]);
}
int get_default(pipe int, global int *);
int get_default(pipe int p, global int *to) { return read_pipe(p, to); }
int get_access(READABLE pipe number p, global int *to) { return read_pipe(p, to++); }

reserve_id_t take_together(input p, uint count) { return work_group_reserve_read_pipe(p, count); }

#if 0
it's no matter what stands here: pipe
#endif

constant int five = 5;

kernel void put(output p)
{
    put_alias(p, 0);
    put_macro(p, 1);
    put_typedef(p, 2);
    put_parameter(p, 3);
    put_literal(p, 4);
    local int staged;
    staged = five;
    write_pipe(p, &staged);
    reserve_id_t id = CLK_NULL_RESERVE_ID;
    if (!is_valid_reserve_id(id))
        id = reserve_write_pipe(p, 2);
    const int pair[] = {6, 7};
    for (int i = 2; i > 0;)
        --i, PUT(p, id, i, &pair[i]);
    commit_write_pipe(p, id);
}

#ifdef __opencl_c_pipes
kernel void get(read_only pipe int p, global int *out)
#else
kernel void get(pipe int p, global int *out)
#endif
{
    out[8] = get_pipe_num_packets(p);
    out[9] = get_pipe_max_packets(p);
    get_default(p, out);
    get_access(p, out + 1);
    const reserve_id_t id = take_together(p, 6);
    for (int i = 0; i < 6; i++)
        GET_AT(p, id, i, &out[2 + i]);
    work_group_commit_read_pipe(p, id);
    out[10] = read_pipe(p, out) < 0;
    out[11] = sizeof("pipe int p");
}
