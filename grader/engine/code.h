// A kernel as the checks see it: one flat list of operations on numbered slots, with every call
// inlined. decode.c makes it from LLVM's IR; loops.c and flow.c add what they can prove about it.
#ifndef FENCELINE_CODE_H
#define FENCELINE_CODE_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#include "engine/engine.h"

// The first four are numbered as SPIR numbers them.
enum space { SPACE_PRIVATE, SPACE_GLOBAL, SPACE_CONSTANT, SPACE_LOCAL, SPACE_IMAGE };

// A pointer is an object's number, shifted, plus a signed offset. Object 0 is the null pointer.
enum { OBJECT_SHIFT = 48, MOST_OBJECTS = 1 << 15, MOST_LANES = 16 };

static inline uint64_t object_address(size_t object)
{
    return (uint64_t)object << OBJECT_SHIFT;
}

// What a slot holds. A value takes whole 64-bit words, from its slot on: a scalar is extended with
// zeros and a vector is packed.
struct shape {
    uint8_t bits, lanes;
    bool real, pointer;
};

static inline size_t lane_bytes(struct shape shape)
{
    return (shape.bits + 7U) / 8;
}

static inline size_t shape_bytes(struct shape shape)
{
    return lane_bytes(shape) * shape.lanes;
}

static inline size_t shape_words(struct shape shape)
{
    return (lane_bytes(shape) * (shape.lanes == 3 ? 4 : shape.lanes) + 7) / 8;
}

// The comments give the operands in order.
enum opcode {
    // Integers, lane by lane.
    OP_ADD,
    OP_SUB,
    OP_MUL,
    OP_UDIV,
    OP_SDIV,
    OP_UREM,
    OP_SREM,
    OP_SHL,
    OP_LSHR,
    OP_ASHR,
    OP_AND,
    OP_OR,
    OP_XOR,
    OP_EQ,
    OP_NE,
    OP_ULT,
    OP_ULE,
    OP_SLT,
    OP_SLE,
    OP_RESIZE, // value, value: truncates, or extends with zeros
    OP_SIGN_EXTEND,
    // Single floats.
    OP_FADD,
    OP_FSUB,
    OP_FMUL,
    OP_FMAD,
    // Other values.
    OP_COMPUTE, // whatever `formula` takes: Oclgrind works it out. `number` is an enum mix
    OP_SELECT,  // condition, value if true, value if false; a vector condition gives its top bits
    OP_ADDRESS, // pointer, index: adds index * `number`
    OP_COPY,
    OP_REINTERPRET,
    OP_EXTRACT, // vector, lane
    OP_INSERT,  // vector, value, lane
    OP_SHUFFLE, // vector, vector; `list` holds the lanes
    OP_UNSET,   // the value of variable `name` before its first assignment
    OP_FORGET,  // pointer: the private array or struct there holds no value
    OP_SPACE,   // pointer: gives it if it points into the enum space `number`, or else null
    OP_QUERY,   // dimension; `number` is an enum query
    OP_INDEX,   // index, pointer: the index must be less than `number`
    OP_FENCE,   // flags, order, scope
    // Memory: the first operand says where.
    OP_LOAD,        // pointer; `number` is the alignment
    OP_STORE,       // pointer, value; likewise
    OP_MOVE,        // to, from, bytes, the alignment of from; likewise
    OP_FILL,        // to, byte, bytes; likewise
    OP_ATOMIC,      // see enum atomic_operand; `number` is an enum atomic
    OP_IMAGE_READ,  // image, [sampler,] coordinates; `number` is the function's last letter
    OP_IMAGE_WRITE, // image, coordinates, colour; likewise
    OP_IMAGE_QUERY, // image
    OP_PRINT,       // format, values...
    OP_PIPE,        // see enum pipe_operand; `number` is an enum pipe_function
    // The whole group meets at these.
    OP_GROUP_PIPE, // likewise
    OP_COLLECTIVE, // value, local ids...; `number` is described at enum collective
    OP_ASYNC_COPY, // to, from, count, stride, event; `number` is an element's size
    OP_WAIT,       // events, count
    OP_BARRIER,    // flags, scope
    // These end a block; `list` holds the blocks that may follow.
    OP_JUMP,
    OP_BRANCH, // condition; `number` is the block where its ways join, if they only compute values
    OP_SWITCH, // value, cases...; the default block comes first
    OP_RETURN,
    OP_UNREACHABLE,
};

// Which lanes of its operands go into each lane of a result. The last operand of a shuffle or a
// bitselect chooses among the others.
enum mix { MIX_LANEWISE, MIX_ALL, MIX_CROSS, MIX_SHUFFLE, MIX_BITSELECT };

enum query {
    QUERY_GLOBAL_ID,
    QUERY_LOCAL_ID,
    QUERY_GROUP_ID,
    QUERY_GLOBAL_SIZE,
    QUERY_LOCAL_SIZE,
    QUERY_ENQUEUED_SIZE,
    QUERY_GROUPS,
    QUERY_OFFSET,
    QUERY_DIMENSIONS,
    QUERY_GLOBAL_LINEAR_ID,
    QUERY_LOCAL_LINEAR_ID,
};

enum atomic {
    ATOMIC_LOAD,
    ATOMIC_STORE,
    ATOMIC_EXCHANGE,
    ATOMIC_COMPARE,
    ATOMIC_ADD,
    ATOMIC_SUB,
    ATOMIC_AND,
    ATOMIC_OR,
    ATOMIC_XOR,
    ATOMIC_MIN,
    ATOMIC_MAX,
    ATOMIC_SIGNED_MIN,
    ATOMIC_SIGNED_MAX,
};
enum atomic_operand { AT_POINTER, AT_VALUE, AT_EXPECTED, AT_ORDER, AT_FAILURE_ORDER, AT_SCOPE };

// An operation's `number` has one of these, and above it the enum atomic that combines two values.
enum collective {
    COLLECTIVE_BROADCAST,
    COLLECTIVE_VOTE,
    COLLECTIVE_REDUCE,
    COLLECTIVE_INCLUSIVE,
    COLLECTIVE_EXCLUSIVE,
};
enum { COLLECTIVE_BITS = 8 };

enum pipe_function {
    PIPE_RESERVE,
    PIPE_COMMIT,
    PIPE_SLOT_AT,
    PIPE_NEXT_SLOT,
    PIPE_STATUS,
    PIPE_PACKET_COUNT,
    PIPE_CAPACITY
};
enum pipe_operand { PIPE_RING, PIPE_END, PIPE_TYPE_BYTES, PIPE_ID, PIPE_NUMBER };

// The kinds of memory that a fence can order; the flag of each is 1 << its number.
enum fence { FENCE_LOCAL, FENCE_GLOBAL, FENCE_IMAGE, FENCES };

// OpenCL C's own numbers.
enum { ORDER_RELAXED, ORDER_ACQUIRE = 2, ORDER_RELEASE, ORDER_ACQ_REL, ORDER_SEQ_CST };
enum { SCOPE_ITEM, SCOPE_GROUP, SCOPE_DEVICE, SCOPE_ALL_DEVICES, SCOPE_SUB_GROUP };

struct op {
    enum opcode code;
    uint32_t result;    // a slot; 0 for none
    struct shape shape; // of the result
    uint8_t from_bits;  // of the first operand
    bool is_volatile;
    bool used;              // something reads the result
    bool decides;           // a branch that does more than choose values depends on the result
    bool steers;            // a branch inside a loop depends on the result
    bool guesses;           // a load that gives a compare-and-swap loop its first guess
    uint16_t unnamed_lanes; // of a load: those that the source does not read
    uint32_t in_count, list_count;
    const uint32_t *in, *list;
    uint64_t number;
    uint32_t site; // an index into the code's lines
    uint32_t loop; // the innermost loop around it; 0 for none
    const char *name;
    const struct formula *formula;
    const struct padding *padding; // of what MOVE and ASYNC_COPY copy, or null
};

static inline bool op_is_pipe(const struct op *op)
{
    return op->code == OP_PIPE || op->code == OP_GROUP_PIPE;
}

// Which bytes of a type hold no member.
struct padding {
    size_t size;
    bool bytes[];
};

struct block {
    uint32_t first, last; // operations
    uint32_t loop;
    bool heads_loop;
    uint32_t phis;                     // how many of its first operations are
    uint32_t instructions, arithmetic; // what one pass through it costs
};

// Object n is variable n - 1: first those of the program, then the kernel's private ones.
struct variable {
    const char *name;
    enum space space;
    size_t size;
    size_t element, columns; // for naming a place in it; columns is 0 unless it has rows
    unsigned char *bytes;    // global and constant variables last as long as the program
    bool used;
};

struct parameter {
    uint32_t slot;
    size_t element;  // what a pointer points to, in bytes
    size_t variable; // the object that holds a struct passed by value, or 0
    bool may_read, may_write;
};

struct code {
    struct op *ops;
    struct block *blocks;
    struct shape *shapes; // by slot
    uint64_t *words;      // by slot: constants, and zeros
    struct variable *variables;
    struct parameter *parameters;
    uint32_t *lines;        // by site
    uint32_t *loop_parents; // by loop
    size_t op_count, block_count, slot_count, variable_count, parameter_count, site_count,
        loop_count;
    bool polls;        // a loop steers by an atomic or volatile read
    bool sees_order;   // the result of an atomic is used
    bool overwrites;   // an atomic replaces a value, whatever it was
    char *unsupported; // null, or why it cannot run
    GPtrArray *owned;  // blocks to free with it
    GPtrArray *formulas;
};

void code_free(struct code *code);

// Fills in the loops of the blocks and operations, and where branches join.
void loops_find(struct code *code);

static inline bool loop_holds(const struct code *code, uint32_t outer, uint32_t inner)
{
    while (inner != 0 && inner != outer)
        inner = code->loop_parents[inner];
    return inner == outer;
}

// Fills in the flags of the operations, the parameters and the code that tell how values flow.
void flow_trace(struct code *code);

#endif
