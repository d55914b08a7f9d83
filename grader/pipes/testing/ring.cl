// The kernels of ring_test.c.

// `mark` and `check` move a whole pipe's worth in one reservation, touching only its two ends.
// tally[0] counts the rounds, and tally[1] those that came out right.
kernel void mark(write_only pipe uchar p, global uint *tally)
{
    const uint count = get_pipe_max_packets(p);
    const uchar first = ++tally[0], last = ~first;
    const reserve_id_t id = reserve_write_pipe(p, count);
    write_pipe(p, id, 0, &first);
    write_pipe(p, id, count - 1, &last);
    commit_write_pipe(p, id);
    if (write_pipe(p, &first) == 0)
        tally[1] = 0;
}

kernel void check(read_only pipe uchar p, global uint *tally)
{
    const uint count = get_pipe_num_packets(p);
    uchar first = 0, last = 0;
    const reserve_id_t id = reserve_read_pipe(p, count);
    read_pipe(p, id, 0, &first);
    read_pipe(p, id, count - 1, &last);
    commit_read_pipe(p, id);
    tally[1] += first == (uchar)tally[0] && last == (uchar)~first && read_pipe(p, &first) < 0;
}

// Each group offers one packet for each of its items. tally[0] counts the packets taken.
kernel void crowd(write_only pipe uint p, global uint *tally)
{
    const uint number = get_global_id(0);
    const reserve_id_t id = work_group_reserve_write_pipe(p, get_local_size(0));
    if (is_valid_reserve_id(id)) {
        write_pipe(p, id, get_local_id(0), &number);
        work_group_commit_write_pipe(p, id);
        atomic_inc(tally);
    }
}

// Counts, for each number, the packets that hold it.
kernel void collect(read_only pipe uint p, global uint *seen)
{
    uint number;
    if (read_pipe(p, &number) == 0)
        atomic_inc(&seen[number]);
}
