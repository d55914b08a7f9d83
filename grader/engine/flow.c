// What can be proved about a kernel from the flow of its values: where each pointer may point,
// and which values decide how its loops go on. Every answer errs towards "may".
#include "engine/code.h"

// A set of parameters and variables, one bit each; where there are many, several share a bit.
typedef uint64_t roots;
enum { PARAMETER_BITS = 40, VARIABLE_BITS = 24 };

static roots parameter_root(size_t index)
{
    return (roots)1 << index % PARAMETER_BITS;
}

static roots variable_root(size_t object)
{
    return (roots)1 << (PARAMETER_BITS + object % VARIABLE_BITS);
}

// `escaped` holds whatever a pointer that was stored in memory may point to.
static bool spread_roots(const struct op *op, roots *of_slot, roots *escaped)
{
    roots *const target = op->code == OP_STORE ? escaped : &of_slot[op->result];
    const roots before = *target;
    if (op->code == OP_STORE)
        *target |= of_slot[op->in[1]];
    else if (op->code == OP_LOAD || op->code == OP_ATOMIC)
        *target |= op->shape.bits == 64 ? *escaped : 0;
    else if (op->code == OP_ADDRESS)
        *target |= of_slot[op->in[0]];
    else if (op->result && op->code < OP_LOAD)
        for (size_t i = 0; i < op->in_count; i++)
            *target |= of_slot[op->in[i]];
    return *target != before;
}

static roots *find_roots(const struct code *code)
{
    roots *const of_slot = g_new0(roots, code->slot_count);
    for (size_t slot = 0; slot < code->slot_count; slot++)
        if (code->shapes[slot].pointer && code->words[slot])
            of_slot[slot] = variable_root(code->words[slot] >> OBJECT_SHIFT);
    for (size_t i = 0; i < code->parameter_count; i++)
        if (code->shapes[code->parameters[i].slot].pointer)
            of_slot[code->parameters[i].slot] = parameter_root(i);
    roots escaped = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < code->op_count; i++)
            changed |= spread_roots(&code->ops[i], of_slot, &escaped);
    }
    for (size_t slot = 0; slot < code->slot_count; slot++)
        if (!of_slot[slot]) // a pointer from the host may point anywhere
            of_slot[slot] = ~(roots)0;
    return of_slot;
}

static roots read_by(const struct op *op, const roots *of_slot)
{
    if (op->code == OP_MOVE || op->code == OP_ASYNC_COPY)
        return of_slot[op->in[1]];
    const bool reads = op->code == OP_LOAD || op->code == OP_IMAGE_READ || op_is_pipe(op) ||
                       (op->code == OP_ATOMIC && op->number != ATOMIC_STORE);
    return reads ? of_slot[op->in[0]] : 0;
}

static roots written_by(const struct op *op, const roots *of_slot)
{
    const bool writes = op->code == OP_STORE || op->code == OP_MOVE || op->code == OP_FILL ||
                        op->code == OP_IMAGE_WRITE || op->code == OP_ASYNC_COPY || op_is_pipe(op) ||
                        (op->code == OP_ATOMIC && op->number != ATOMIC_LOAD);
    return writes ? of_slot[op->in[0]] : 0;
}

static void find_uses(struct code *code, const roots *of_slot)
{
    g_autofree bool *used = g_new0(bool, code->slot_count);
    roots read = 0, written = 0;
    for (const struct op *op = code->ops; op < code->ops + code->op_count; op++) {
        read |= read_by(op, of_slot);
        written |= written_by(op, of_slot);
        for (size_t i = 0; i < op->in_count; i++)
            used[op->in[i]] = true;
    }
    for (struct op *op = code->ops; op < code->ops + code->op_count; op++) {
        op->used = op->result && used[op->result];
        code->sees_order |= op->code == OP_ATOMIC && op->used;
        code->overwrites |=
            op->code == OP_ATOMIC && (op->number == ATOMIC_EXCHANGE || op->number == ATOMIC_STORE);
    }
    for (size_t i = 0; i < code->parameter_count; i++) {
        const bool pointer = code->shapes[code->parameters[i].slot].pointer;
        code->parameters[i].may_read = pointer && (read & parameter_root(i));
        code->parameters[i].may_write = pointer && (written & parameter_root(i));
    }
}

static void find_deciders(struct code *code)
{
    g_autofree bool *wanted = g_new0(bool, code->slot_count);
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = code->op_count; i-- > 0;) {
            struct op *const op = &code->ops[i];
            const bool branches = (op->code == OP_BRANCH && !op->number) || op->code == OP_SWITCH;
            if (op->decides || !(branches || (op->result && wanted[op->result])))
                continue;
            changed = op->decides = true;
            for (size_t operand = 0; operand < op->in_count; operand++)
                wanted[op->in[operand]] = true;
        }
    }
}

// Works back from the branches in loops, through values and through memory. Of what they depend
// on, only copies into phis and reads of memory can differ from one turn to the next.
static void find_steering(struct code *code, const roots *of_slot)
{
    g_autofree bool *wanted = g_new0(bool, code->slot_count);
    g_autofree bool *taken = g_new0(bool, code->op_count);
    roots read = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = code->op_count; i-- > 0;) {
            struct op *const op = &code->ops[i];
            const bool needed = op->code == OP_BRANCH || op->code == OP_SWITCH ||
                                (op->result && wanted[op->result]) ||
                                (written_by(op, of_slot) & read);
            if (taken[i] || !op->loop || !needed)
                continue;
            changed = taken[i] = true;
            read |= read_by(op, of_slot);
            for (size_t operand = 0; operand < op->in_count; operand++)
                wanted[op->in[operand]] = true;
            op->steers = op->code == OP_COPY || (op->result && read_by(op, of_slot));
            code->polls |= op->steers && (op->code == OP_ATOMIC || op->is_volatile);
        }
    }
}

// OpenCL C 1.x has no atomic load, so a retry loop starts from a plain read, which the
// compare-and-swap then vouches for.
static void find_guesses(struct code *code, const roots *of_slot)
{
    for (const struct op *swap = code->ops; swap < code->ops + code->op_count; swap++) {
        if (swap->code != OP_ATOMIC || swap->number != ATOMIC_COMPARE || !swap->loop)
            continue;
        for (struct op *op = code->ops; op < code->ops + code->op_count; op++)
            op->guesses |= op->code == OP_LOAD && op->shape.lanes == 1 &&
                           (op < swap || op->loop == swap->loop) &&
                           (of_slot[op->in[0]] & of_slot[swap->in[AT_POINTER]]);
    }
}

void flow_trace(struct code *code)
{
    g_autofree roots *of_slot = find_roots(code);
    find_uses(code, of_slot);
    find_deciders(code);
    find_steering(code, of_slot);
    find_guesses(code, of_slot);
}
