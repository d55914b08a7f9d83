// The start of the buffer that stands for a pipe. This text is both C and OpenCL C: the layer
// fills it in, and kernels/pipes.cl and the simulator's checks work on it.
//
//     header | packets: a power of two of slots | mailboxes
//
// Positions count the packets that ever passed an end. They wrap at 2^32, of which the number of
// slots is a factor, so a position's slot is always `position & slot_mask`.
#ifndef FENCELINE_RING_H
#define FENCELINE_RING_H

// The header takes this much, so that packets of the widest vector are aligned.
#define FENCELINE_RING_HEADER_BYTES 384

// An end is named by a number, which is also the length of the array in a pipe parameter's type.
#define FENCELINE_READ_END 1
#define FENCELINE_WRITE_END 2

// Each end has cache lines of its own, as only one of them changes during a launch.
struct fenceline_ring_end {
    unsigned admitted_to;   // next_position, plus the requests that are being decided
    unsigned next_position; // of the next packet to pass this end
    unsigned end_padding[30];
};

// Where a work-group's first item leaves a reservation for the others.
struct fenceline_mailbox {
    unsigned owner_key; // 0 when free
    unsigned packets_granted;
    unsigned first_position;
};

struct fenceline_ring {
    struct fenceline_ring_end read_end, write_end;
    unsigned packet_bytes, max_packets; // as given to clCreatePipe
    unsigned slot_mask;
    unsigned mailbox_mask;
    unsigned mailbox_block; // the mailboxes' offset, in units of FENCELINE_RING_HEADER_BYTES

    // What the simulator remembers from one launch to the next.
    unsigned size_blamed;           // whether the packet size has had its finding
    unsigned spoilt;                // whether a launch that used the pipe has had an error
    unsigned unwritten_line;        // of the last reservation that was left with a gap
    char unwritten_program[64 + 4]; // and the identity of its program
};

#endif
