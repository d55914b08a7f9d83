// OpenCL C's pipe functions for a device that has none. The pipes layer puts this text, after
// grader/pipes/ring.h, in front of a program that uses pipes, and respells two things in that
// program (grader/pipes/rewrite.h): pipe types, and the calls that take an index.
//
// A kernel holds one end of a pipe, and a pipe's contents are promised only between launches. So
// the other end stands still while a kernel runs, a reservation is a step of one counter, a commit
// has nothing left to do, and no work-item ever waits for another group.
//
// A program's own macros are in force where the macros here expand, so those use reserved names.

#define __fl_quote(words) #words
#define __fl_refuse(why) _Pragma(__fl_quote(GCC error why))

// The layer defines this under -cl-std=CL2.0 and later. Before that, `pipe` is an ordinary name.
#ifndef __FENCELINE_PIPES__

#define __fl_too_old __fl_refuse("pipes need the build option -cl-std=CL2.0 or -cl-std=CL3.0")
#define __fl_read_only_pipe(type) __fl_too_old __global type *
#define __fl_write_only_pipe(type) __fl_too_old __global type *
#define __fl_read_write_pipe(type) __fl_too_old __global type *
#define __fl_pipe(type) pipe type
#define __fl_pipe_with(access, type) access pipe type
#define __fl_read_pipe_at read_pipe
#define __fl_write_pipe_at write_pipe
#define __fl_read_pipe_miscalled read_pipe
#define __fl_write_pipe_miscalled write_pipe

#elif !defined(__fl_pipe)

// ---- Types

// A pipe of T is a pointer to an array of T, whose length tells the end. The type thus carries
// what the calls check, through typedefs and helper functions, and shows in clGetKernelArgInfo.
// The address space stands inside, or NVIDIA's compiler would make the array private.
#define __fl_read_only_pipe(type) __typeof__(__global type[FENCELINE_READ_END]) *
#define __fl_write_only_pipe(type) __typeof__(__global type[FENCELINE_WRITE_END]) *
#define __fl_read_write_pipe(type)                                                                 \
    __fl_refuse("a pipe is read_only or write_only: one kernel cannot hold both ends")             \
        __fl_read_only_pipe(type)
#define __fl_pipe(type) __fl_read_only_pipe(type)

// For an access qualifier that comes out of a macro.
#define __fl_pipe_with(access, type) __fl_pipe_named(access)(type)
#define __fl_pipe_named(access) __fl_##access##_pipe
#define __fl___read_only_pipe __fl_read_only_pipe
#define __fl___write_only_pipe __fl_write_only_pipe
#define __fl___read_write_pipe __fl_read_write_pipe
#define __fl__pipe __fl_read_only_pipe

// Any `pipe` that the layer did not respell.
#define pipe                                                                                       \
    __fl_refuse("a pipe must be a function's parameter, as in `read_only pipe int p`, spelled in \
the program's own source and not in an #include file or a -D option")

#undef CLK_NULL_RESERVE_ID
#undef __opencl_c_pipes
#define __opencl_c_pipes 1
#define reserve_id_t __fl_reserve_id_t

typedef __global struct fenceline_ring *__fl_ring;

#define __fl_function static inline __attribute__((always_inline, unused))

#ifdef __FENCELINE_SIMULATOR__

// ---- Under inspection, the simulator works the ring itself (grader/engine/pipes.h)

typedef struct {
    ulong __bits;
} __fl_reserve_id_t;

#define CLK_NULL_RESERVE_ID ((__fl_reserve_id_t){0})

// Each takes the ring, the end, the packet type's size, an id, and a count or an index.
#define __FL_OPERANDS (__fl_ring, uint, uint, ulong, uint) __attribute__((convergent))
ulong __fenceline_pipe_reserve __FL_OPERANDS;
ulong __fenceline_pipe_group_reserve __FL_OPERANDS;
void __fenceline_pipe_commit __FL_OPERANDS;
void __fenceline_pipe_group_commit __FL_OPERANDS;
int __fenceline_pipe_slot_at __FL_OPERANDS;
int __fenceline_pipe_next_slot __FL_OPERANDS;
int __fenceline_pipe_status __FL_OPERANDS;
uint __fenceline_pipe_packet_count __FL_OPERANDS;
uint __fenceline_pipe_capacity __FL_OPERANDS;

#define __fl_reserve(ring, end, bytes, count)                                                      \
    __fl_id_of(__fenceline_pipe_reserve(ring, end, bytes, 0, count))
#define __fl_group_reserve(ring, end, bytes, count)                                                \
    __fl_id_of(__fenceline_pipe_group_reserve(ring, end, bytes, 0, count))
#define __fl_commit(ring, end, id) __fenceline_pipe_commit(ring, end, 0, __fl_bits_of(id), 0)
#define __fl_group_commit(ring, end, id)                                                           \
    __fenceline_pipe_group_commit(ring, end, 0, __fl_bits_of(id), 0)
#define __fl_slot_at(ring, end, id, index)                                                         \
    __fenceline_pipe_slot_at(ring, end, 0, __fl_bits_of(id), index)
#define __fl_next_slot(ring, end, bytes) __fenceline_pipe_next_slot(ring, end, bytes, 0, 1)
#define __fl_status(ring, end, slot) __fenceline_pipe_status(ring, end, 0, 0, slot)
#define __fl_packet_count(ring) __fenceline_pipe_packet_count(ring, 0, 0, 0, 0)
#define __fl_capacity(ring) __fenceline_pipe_capacity(ring, 0, 0, 0, 0)

__fl_function reserve_id_t __fl_id_of(ulong id_bits)
{
    return (reserve_id_t){id_bits};
}

__fl_function ulong __fl_bits_of(reserve_id_t the_id)
{
    return the_id.__bits;
}

__fl_function bool __fl_is_valid(reserve_id_t the_id)
{
    return (uint)the_id.__bits != 0;
}

#else

// ---- The ring

typedef struct __attribute__((aligned(8))) {
    uint __first; // position
    uint __count; // of packets; 0 in an invalid id
} __fl_reserve_id_t;

#define CLK_NULL_RESERVE_ID ((__fl_reserve_id_t){0, 0})

// After a barrier under a condition, PoCL can take the first work-item's way through nested
// branches for everyone's, if several of them lead straight out of that condition. So the branches
// of a pipe function meet at an access that no optimiser removes.
__fl_function void __fl_rejoin(__fl_ring the_ring)
{
#ifdef POCL_DEVICE_ADDRESS_BITS
    (void)*(volatile __global uint *)&the_ring->max_packets;
#endif
}

// Requests up to this size may overshoot the counter together: with every work-item that a device
// can hold in flight, they stay far from 2^31.
#define __FL_SMALL_REQUEST 1024

// Takes `packet_count` of the positions up to `last_position`, if so many are left. Adding, and
// taking back on failure, never has to retry; a compare-and-swap lets one of a GPU's hundred
// thousand work-items through at a time.
__fl_function bool __fl_admit(volatile __global uint *admitted_to, uint last_position,
                              uint packet_count)
{
    uint last_seen = *admitted_to;
    while ((int)(last_position - last_seen) >= (int)packet_count) {
        if (packet_count <= __FL_SMALL_REQUEST) {
            if ((int)(last_position - atomic_add(admitted_to, packet_count)) >= (int)packet_count)
                return true;
            atomic_sub(admitted_to, packet_count);
            return false;
        }
        const uint now_seen = atomic_cmpxchg(admitted_to, last_seen, last_seen + packet_count);
        if (now_seen == last_seen)
            return true;
        last_seen = now_seen;
    }
    return false;
}

// A packet type too large for the pipe's slots gets nothing, and so overruns nothing. A request for
// no packets fails too, as it does on Intel's runtime.
__fl_function reserve_id_t __fl_reserve(__fl_ring the_ring, uint which_end, uint type_bytes,
                                        uint packet_count)
{
    const bool is_reading = which_end == FENCELINE_READ_END;
    __global struct fenceline_ring_end *const own_end =
        is_reading ? &the_ring->read_end : &the_ring->write_end;
    const uint last_position = is_reading
                                   ? the_ring->write_end.next_position
                                   : the_ring->read_end.next_position + the_ring->max_packets;
    reserve_id_t new_id = CLK_NULL_RESERVE_ID;
    if (type_bytes <= the_ring->packet_bytes && packet_count - 1 < the_ring->max_packets &&
        __fl_admit(&own_end->admitted_to, last_position, packet_count)) {
        new_id.__first = atomic_add(&own_end->next_position, packet_count);
        new_id.__count = packet_count;
    }
    __fl_rejoin(the_ring);
    return new_id;
}

// ---- Work-group reservations

// A helper function cannot declare local memory, so the first item passes the reservation on
// through a mailbox in the pipe. There are more mailboxes than groups that can run at once.
typedef __global struct fenceline_mailbox *__fl_mailbox;

__fl_function __fl_mailbox __fl_nth_mailbox(__fl_ring the_ring, uint box_number)
{
    const size_t box_offset = (size_t)the_ring->mailbox_block * FENCELINE_RING_HEADER_BYTES;
    return (__fl_mailbox)((__global char *)the_ring + box_offset) +
           (box_number & the_ring->mailbox_mask);
}

__fl_function uint __fl_group_number(void)
{
    return get_group_id(0) +
           get_num_groups(0) * (get_group_id(1) + get_num_groups(1) * get_group_id(2));
}

__fl_function uint __fl_group_key(void)
{
    return 2 * __fl_group_number() + 1;
}

__fl_function bool __fl_is_first_item(void)
{
    return (get_local_id(0) | get_local_id(1) | get_local_id(2)) == 0;
}

__fl_function void __fl_post(__fl_ring the_ring, uint which_end, uint type_bytes, uint packet_count)
{
    for (uint box_step = 0; box_step <= the_ring->mailbox_mask; box_step++) {
        const __fl_mailbox the_box = __fl_nth_mailbox(the_ring, __fl_group_number() + box_step);
        if (atomic_cmpxchg(&the_box->owner_key, 0, __fl_group_key()) == 0) {
            const reserve_id_t new_id = __fl_reserve(the_ring, which_end, type_bytes, packet_count);
            the_box->first_position = new_id.__first;
            the_box->packets_granted = new_id.__count;
            return;
        }
    }
}

// Null if every mailbox was taken, in which case nothing was reserved. Every item runs this, so
// the usual case stays out of the loop.
__fl_function __fl_mailbox __fl_own_mailbox(__fl_ring the_ring)
{
    const __fl_mailbox usual_box = __fl_nth_mailbox(the_ring, __fl_group_number());
    if (usual_box->owner_key == __fl_group_key())
        return usual_box;
    for (uint box_step = 1; box_step <= the_ring->mailbox_mask; box_step++) {
        const __fl_mailbox the_box = __fl_nth_mailbox(the_ring, __fl_group_number() + box_step);
        if (the_box->owner_key == __fl_group_key())
            return the_box;
    }
    return 0;
}

__fl_function reserve_id_t __fl_group_reserve(__fl_ring the_ring, uint which_end, uint type_bytes,
                                              uint packet_count)
{
    if (__fl_is_first_item())
        __fl_post(the_ring, which_end, type_bytes, packet_count);
    barrier(CLK_GLOBAL_MEM_FENCE); // the reservation is posted
    reserve_id_t new_id = CLK_NULL_RESERVE_ID;
    const __fl_mailbox the_box = __fl_own_mailbox(the_ring);
    if (the_box) {
        new_id.__first = the_box->first_position;
        new_id.__count = the_box->packets_granted;
    }
    barrier(CLK_GLOBAL_MEM_FENCE); // every item has it
    if (__fl_is_first_item() && the_box)
        atomic_xchg(&the_box->owner_key, 0);
    __fl_rejoin(the_ring);
    return new_id;
}

// ---- Packets: each function gives a slot, or -1

__fl_function int __fl_slot_at(__fl_ring the_ring, uint which_end, reserve_id_t the_id,
                               uint packet_index)
{
    const int the_slot = (the_id.__first + packet_index) & the_ring->slot_mask;
    return packet_index < the_id.__count ? the_slot : -1;
}

__fl_function int __fl_next_slot(__fl_ring the_ring, uint which_end, uint type_bytes)
{
    return __fl_slot_at(the_ring, which_end, __fl_reserve(the_ring, which_end, type_bytes, 1), 0);
}

__fl_function void __fl_commit(__fl_ring the_ring, uint which_end, reserve_id_t the_id)
{
    __fl_rejoin(the_ring);
}

#define __fl_group_commit __fl_commit

__fl_function uint __fl_capacity(__fl_ring the_ring)
{
    return the_ring->max_packets;
}

__fl_function uint __fl_packet_count(__fl_ring the_ring)
{
    const volatile __global struct fenceline_ring *const live_ring = the_ring;
    return live_ring->write_end.next_position - live_ring->read_end.next_position;
}

__fl_function bool __fl_is_valid(reserve_id_t the_id)
{
    return the_id.__count != 0;
}

// A call, so that a compiler does not warn of an unused value where it would not with its own.
__fl_function int __fl_status(__fl_ring the_ring, uint which_end, int the_slot)
{
    __fl_rejoin(the_ring);
    return the_slot < 0 ? -1 : 0;
}

#endif

// ---- The functions of OpenCL C

#define __fl_packet(p) (*(p))[0]
#define __fl_bytes(p) sizeof(__fl_packet(p))

// A compiler quotes the condition of a failed assertion, so each gets a name.
#define __fl_require(name, condition, message)                                                     \
    enum { name = (condition) };                                                                   \
    _Static_assert(name, message)

#define __fl_end_of(p) (sizeof(*(p)) / __fl_bytes(p))
#define __fl_must_be(end, p)                                                                       \
    __fl_require(__may_read, end != FENCELINE_READ_END || __fl_end_of(p) == end,                   \
                 "this call needs a read_only pipe");                                              \
    __fl_require(__may_write, end != FENCELINE_WRITE_END || __fl_end_of(p) == end,                 \
                 "this call needs a write_only pipe")

#define __fl_call(function, end, p, argument)                                                      \
    ({                                                                                             \
        __fl_must_be(end, p);                                                                      \
        function((__fl_ring)(p), end, argument);                                                   \
    })

#define __fl_call_reserve(function, end, p, count)                                                 \
    ({                                                                                             \
        __fl_must_be(end, p);                                                                      \
        function((__fl_ring)(p), end, __fl_bytes(p), count);                                       \
    })

#define __fl_slot(p, slot)                                                                         \
    ((__typeof__(&__fl_packet(p)))((__global char *)(p) + FENCELINE_RING_HEADER_BYTES))[slot]
#define __fl_take(p, slot, pointer) *(pointer) = __fl_slot(p, slot)
#define __fl_put(p, slot, pointer) __fl_slot(p, slot) = *(pointer)

// The copy is an assignment, since the program's pointer may be into any address space.
#define __fl_move(copy, end, p, pointer, find_slot)                                                \
    ({                                                                                             \
        __typeof__(&*(pointer)) __fl_pointer = (pointer);                                          \
        __fl_must_be(end, p);                                                                      \
        __fl_require(                                                                              \
            __same_type,                                                                           \
            __builtin_types_compatible_p(__typeof__(*__fl_pointer), __typeof__(__fl_packet(p))),   \
            "the last argument must point to the pipe's packet type");                             \
        const int __fl_found = find_slot;                                                          \
        if (__fl_found >= 0)                                                                       \
            copy(p, __fl_found, __fl_pointer);                                                     \
        __fl_status((__fl_ring)(p), end, __fl_found);                                              \
    })

#define __fl_move_next(copy, end, p, pointer)                                                      \
    __fl_move(copy, end, p, pointer, __fl_next_slot((__fl_ring)(p), end, __fl_bytes(p)))
#define __fl_move_at(copy, end, p, id, index, pointer)                                             \
    __fl_move(copy, end, p, pointer, __fl_slot_at((__fl_ring)(p), end, id, index))

#undef is_valid_reserve_id
#define is_valid_reserve_id(id) __fl_is_valid(id)
#define get_pipe_num_packets(p) __fl_packet_count((__fl_ring)(p))
#define get_pipe_max_packets(p) __fl_capacity((__fl_ring)(p))

#define read_pipe(p, pointer) __fl_move_next(__fl_take, FENCELINE_READ_END, p, pointer)
#define write_pipe(p, pointer) __fl_move_next(__fl_put, FENCELINE_WRITE_END, p, pointer)
#define __fl_read_pipe_at(p, id, index, pointer)                                                   \
    __fl_move_at(__fl_take, FENCELINE_READ_END, p, id, index, pointer)
#define __fl_write_pipe_at(p, id, index, pointer)                                                  \
    __fl_move_at(__fl_put, FENCELINE_WRITE_END, p, id, index, pointer)

#define __fl_read_pipe_miscalled                                                                   \
    __fl_refuse("read_pipe takes (pipe, pointer) or (pipe, id, index, pointer)")
#define __fl_write_pipe_miscalled                                                                  \
    __fl_refuse("write_pipe takes (pipe, pointer) or (pipe, id, index, pointer)")

#define reserve_read_pipe(p, count) __fl_call_reserve(__fl_reserve, FENCELINE_READ_END, p, count)
#define reserve_write_pipe(p, count) __fl_call_reserve(__fl_reserve, FENCELINE_WRITE_END, p, count)
#define commit_read_pipe(p, id) __fl_call(__fl_commit, FENCELINE_READ_END, p, id)
#define commit_write_pipe(p, id) __fl_call(__fl_commit, FENCELINE_WRITE_END, p, id)

#define work_group_reserve_read_pipe(p, count)                                                     \
    __fl_call_reserve(__fl_group_reserve, FENCELINE_READ_END, p, count)
#define work_group_reserve_write_pipe(p, count)                                                    \
    __fl_call_reserve(__fl_group_reserve, FENCELINE_WRITE_END, p, count)
#define work_group_commit_read_pipe(p, id) __fl_call(__fl_group_commit, FENCELINE_READ_END, p, id)
#define work_group_commit_write_pipe(p, id) __fl_call(__fl_group_commit, FENCELINE_WRITE_END, p, id)

#define __fl_no_sub_groups                                                                         \
    __fl_refuse("supplied pipes have no sub-group functions: reserve by work-item or work-group")
#define sub_group_reserve_read_pipe __fl_no_sub_groups reserve_read_pipe
#define sub_group_reserve_write_pipe __fl_no_sub_groups reserve_write_pipe
#define sub_group_commit_read_pipe __fl_no_sub_groups commit_read_pipe
#define sub_group_commit_write_pipe __fl_no_sub_groups commit_write_pipe

#endif
