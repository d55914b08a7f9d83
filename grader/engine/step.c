// Takes one work-item through its operations. Scalar integers, addresses and the commonest float
// operations are done on the spot, since a call into Oclgrind costs ten times as much.
#include <math.h>

#include "engine/memory.h"
#include "engine/oclgrind.h"
#include "engine/order.h"
#include "engine/pipes.h"
#include "engine/report.h"
#include "engine/unset.h"
#include "engine/waiting.h"
#include "engine/waves.h"

__attribute__((always_inline)) static inline void
integer_step(struct run *run, struct item *item, const struct op *op, enum opcode code)
{
    if (G_UNLIKELY(op->shape.lanes > 1)) {
        vector_step(run, item, op);
        return;
    }
    const uint32_t a = op->in[0], b = op->in[1];
    item->taints[op->result] =
        item->taints[a] | item->taints[b]
            ? unset_integer(op, item->words[a], item->taints[a], item->words[b], item->taints[b])
            : 0;
    item->words[op->result] = integer_apply(code, item->words[a], item->words[b], op->from_bits) &
                              integer_mask(op->shape.bits);
}

static inline float single(const struct item *item, const struct op *op, size_t index)
{
    float value;
    memcpy(&value, &item->words[op->in[index]], sizeof value);
    return value;
}

static inline void set_single(struct item *item, const struct op *op, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    item->words[op->result] = bits;
    const uint32_t taint = taint_join(taint_join(item->taints[op->in[0]], item->taints[op->in[1]]),
                                      item->taints[op->in[2]]);
    item->taints[op->result] = G_UNLIKELY(taint) ? taint_everywhere(taint, op->shape) : 0;
}

static void compute(struct run *run, struct item *item, const struct op *op)
{
    item->taints[op->result] = unset_compute(run, item, op);
    char *const why =
        formula_apply(op->formula, item->words, op->in, &item->words[op->result], NULL);
    if (why)
        run_refuse(run, why);
}

static inline void copy(struct item *item, const struct op *op, uint32_t from)
{
    if (op->shape.lanes == 1)
        item->words[op->result] = item->words[from];
    else
        memmove(&item->words[op->result], &item->words[from], shape_bytes(op->shape));
    item->taints[op->result] = item->taints[from];
    if (op->steers)
        waiting_steer(item, op);
}

static void choose(struct run *run, struct item *item, const struct op *op)
{
    if (operand_shape(run, op, 0).lanes > 1) {
        vector_step(run, item, op);
        return;
    }
    copy(item, op, op->in[operand(item, op, 0) ? 1 : 2]);
    if (item->taints[op->in[0]])
        item->taints[op->result] = taint_everywhere(item->taints[op->in[0]], op->shape);
}

static inline void address(struct item *item, const struct op *op)
{
    item->taints[op->result] = taint_join(item->taints[op->in[0]], item->taints[op->in[1]]);
    item->words[op->result] =
        operand(item, op, 0) + integer_signed(operand(item, op, 1), op->from_bits) * op->number;
}

static size_t place_in_range(const struct run *run, const struct item *item, size_t d)
{
    return run->group_id[d] * run->launch->local[d] + item->local_id[d];
}

static uint64_t query(const struct run *run, const struct item *item, enum query what, size_t d)
{
    const struct engine_launch *const launch = run->launch;
    // clang-format off
    switch (what) {
    case QUERY_GLOBAL_ID: return d < 3 ? launch->offset[d] + place_in_range(run, item, d) : 0;
    case QUERY_LOCAL_ID: return d < 3 ? item->local_id[d] : 0;
    case QUERY_GROUP_ID: return d < 3 ? run->group_id[d] : 0;
    case QUERY_GLOBAL_SIZE: return d < 3 ? launch->global[d] : 1;
    case QUERY_LOCAL_SIZE: return d < 3 ? run->group_size[d] : 1;
    case QUERY_ENQUEUED_SIZE: return d < 3 ? launch->local[d] : 1;
    case QUERY_GROUPS: return d < 3 ? run->groups[d] : 1;
    case QUERY_OFFSET: return d < 3 ? launch->offset[d] : 0;
    case QUERY_DIMENSIONS: return launch->dimensions;
    case QUERY_LOCAL_LINEAR_ID: return item->index;
    default:
        return (place_in_range(run, item, 2) * launch->global[1] + place_in_range(run, item, 1)) *
                   launch->global[0] + place_in_range(run, item, 0);
    }
    // clang-format on
}

static void count_block(struct run *run, struct item *item, const struct block *block)
{
    const struct op *const last = &run->code->ops[block->last];
    item->instructions += block->instructions;
    run->by_site[last->site][COUNT_instructions] += block->instructions;
    run->by_site[last->site][COUNT_arithmetic] += block->arithmetic;
    if (block->instructions)
        waves_block(run, item, last, block->instructions);
}

static void turn_loop(struct run *run, struct item *item, const struct op *from, uint32_t loop)
{
    struct lap *const lap = &item->laps[loop];
    if (loop_holds(run->code, loop, from->loop)) {
        lap->turn++;
        lap->path = integer_mix(lap->path);
        waiting_turn(run, item, from, loop);
    } else {
        *lap = (struct lap){.path = integer_mix(item->laps[run->code->loop_parents[loop]].path ^
                                                (uint64_t)loop << 32)};
    }
}

// Gives the first operation of the block that follows.
static inline const struct op *follow(struct run *run, struct item *item, const struct op *op)
{
    size_t choice = 0;
    if (op->code == OP_BRANCH)
        choice = !operand(item, op, 0);
    for (size_t i = 1; op->code == OP_SWITCH && i < op->in_count; i++)
        if (operand(item, op, i) == operand(item, op, 0))
            choice = i;
    if (item->taints[op->in[0]] | item->doubt)
        unset_branch(run, item, op, op->list[choice]);

    const struct block *const block = &run->code->blocks[op->list[choice]];
    run->steps += block->instructions + 1;
    if (block->heads_loop)
        turn_loop(run, item, op, block->loop);
    if (run->waves)
        count_block(run, item, block);
    return &run->code->ops[block->first];
}

#define INTEGER(code)                                                                              \
    case code:                                                                                     \
        integer_step(run, item, op, code);                                                         \
        break;

void step_item(struct run *run, struct item *item)
{
    const struct op *next = item->at;
    if (next == run->code->ops) {
        run->steps += run->code->blocks[0].instructions;
        if (engine_stopping())
            waiting_overdue(run, item, next);
        if (run->waves)
            count_block(run, item, &run->code->blocks[0]);
    }
    while (next && !run->stopped) {
        const struct op *const op = next++;
        // clang-format off
        switch (op->code) {
        INTEGER(OP_ADD) INTEGER(OP_SUB) INTEGER(OP_MUL) INTEGER(OP_UDIV) INTEGER(OP_SDIV)
        INTEGER(OP_UREM) INTEGER(OP_SREM) INTEGER(OP_SHL) INTEGER(OP_LSHR) INTEGER(OP_ASHR)
        INTEGER(OP_AND) INTEGER(OP_OR) INTEGER(OP_XOR) INTEGER(OP_EQ) INTEGER(OP_NE)
        INTEGER(OP_ULT) INTEGER(OP_ULE) INTEGER(OP_SLT) INTEGER(OP_SLE) INTEGER(OP_RESIZE)
        INTEGER(OP_SIGN_EXTEND)
        case OP_FADD: set_single(item, op, single(item, op, 0) + single(item, op, 1)); break;
        case OP_FSUB: set_single(item, op, single(item, op, 0) - single(item, op, 1)); break;
        case OP_FMUL: set_single(item, op, single(item, op, 0) * single(item, op, 1)); break;
        case OP_FMAD:
            set_single(item, op,
                       fmaf(single(item, op, 0), single(item, op, 1), single(item, op, 2)));
            break;
        case OP_COMPUTE: compute(run, item, op); break;
        case OP_SELECT: choose(run, item, op); break;
        case OP_ADDRESS: address(item, op); break;
        case OP_COPY: copy(item, op, op->in[0]); break;
        case OP_REINTERPRET: case OP_EXTRACT: case OP_INSERT: case OP_SHUFFLE:
            vector_step(run, item, op);
            break;
        case OP_UNSET: item->taints[op->result] = unset_variable(run, op); break;
        case OP_FORGET: memory_forget(run, item, op); break;
        case OP_SPACE: memory_test_space(run, item, op); break;
        case OP_QUERY:
            item->words[op->result] = query(run, item, op->number, operand(item, op, 0));
            break;
        case OP_INDEX: memory_check_index(run, item, op); break;
        case OP_FENCE: order_fence(run, item, op); break;
        case OP_LOAD: memory_load(run, item, op); break;
        case OP_STORE: memory_store(run, item, op); break;
        case OP_MOVE: memory_move(run, item, op); break;
        case OP_FILL: memory_fill(run, item, op); break;
        case OP_ATOMIC: atomic_step(run, item, op); break;
        case OP_IMAGE_READ: case OP_IMAGE_WRITE: case OP_IMAGE_QUERY:
            image_step(run, item, op);
            break;
        case OP_PRINT: print_step(run, item, op); break;
        case OP_PIPE:
            if (!pipe_step(run, item, op))
                break;
            item->at = next;
            return;
        case OP_GROUP_PIPE: case OP_COLLECTIVE:
        case OP_ASYNC_COPY: case OP_WAIT: case OP_BARRIER: item->at = op; return;
        case OP_JUMP: case OP_BRANCH: case OP_SWITCH: next = follow(run, item, op); break;
        case OP_RETURN: next = NULL; break;
        case OP_UNREACHABLE:
            run_refuse(run, g_strdup_printf("it reaches a dead end on line %u", line_of(run, op)));
            break;
        }
        // clang-format on
    }
    item->at = next;
}
