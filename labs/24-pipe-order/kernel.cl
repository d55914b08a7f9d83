// A producer and a consumer that take turns at a small pipe; see problem.h.

typedef struct {
    // TODO: Add whatever else the consumer needs to know, here and in host.c (1 line).
    uint key;
} job;

uint digest(uint key)
{
    for (int round = 0; round < 4; round++)
        key = (key ^ key >> 15) * 0x2c1b3c6dU;
    return key;
}

// Launched with at least n work-items, in every round.
kernel void offer(write_only pipe job jobs, global uint *keys, uint n, global uint *left)
{
    // TODO: Try once to send this work-item's key, if it has one. See to it that a key which
    // was sent is not sent again, and count in `left` one which was not (about 12 lines).
}

// Launched with at least as many work-items as the pipe can hold packets.
kernel void serve(read_only pipe job jobs, global uint *digests)
{
    // TODO: Take a job, if any is left, and store its digest in the right place (3 lines).
}
