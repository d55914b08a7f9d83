// The engine's only C++; see oclgrind.h. It is built with -fno-access-control, since Oclgrind keeps
// a program's module and a work-item's values to itself.
#include <oclgrind/common.h>

#include <CL/cl_half.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <oclgrind/Context.h>
#include <oclgrind/Kernel.h>
#include <oclgrind/KernelInvocation.h>
#include <oclgrind/Memory.h>
#include <oclgrind/Plugin.h>
#include <oclgrind/Program.h>
#include <oclgrind/WorkGroup.h>
#include <oclgrind/WorkItem.h>

#include "engine/oclgrind.h"

using namespace oclgrind;

struct formula {
    enum role { VALUE, SPREAD, SCRATCH, IMAGE, SAMPLER };
    struct operand {
        role use;
        unsigned id, size, lanes;
    };
    llvm::Instruction *instruction;
    std::vector<operand> operands;
    unsigned size, lanes;
    BuiltinFunction builtin{nullptr, nullptr};
    std::string name, overload;
};

namespace
{

constexpr size_t LARGEST_VALUE = 128, MOST_OPERANDS = 8;

// Stands in for the item that is running: one work-item of an empty kernel. Outside a launch of
// Oclgrind's own, its accesses reach a plugin as the host's.
struct Calculator : Plugin {
    Context context;
    Program *program;
    InterpreterCache *cache;
    WorkItem *item;
    size_t scratch;
    formula_image *image = nullptr;
    std::map<std::pair<llvm::Type *, unsigned>, llvm::Argument *> operands;

    Calculator();

    void touch(const Memory *memory, size_t address, size_t size, bool write) const
    {
        if (image && memory->isAddressValid(address, size))
            image->touched(image, memory->extractOffset(address), size, write);
    }
    void hostMemoryLoad(const Memory *memory, size_t address, size_t size) override
    {
        touch(memory, address, size, false);
    }
    void hostMemoryStore(const Memory *memory, size_t address, size_t size,
                         const uint8_t *) override
    {
        touch(memory, address, size, true);
    }
};

Calculator &calculator()
{
    static Calculator *const only = new Calculator;
    return *only;
}

#define BUILTIN(function)                                                                          \
    void function([[maybe_unused]] WorkItem *item, [[maybe_unused]] const llvm::CallInst *call,    \
                  const std::string &, [[maybe_unused]] const std::string &overload,               \
                  TypedValue &result, void *)

BUILTIN(second_result)
{
    item->getPrivateMemory()->load(result.data, calculator().scratch, result.size * result.num);
}

BUILTIN(from_half)
{
    const TypedValue halves = item->getOperand(call->getArgOperand(0));
    for (unsigned i = 0; i < result.num; i++)
        result.setFloat(cl_half_to_float(halves.getUInt(i)), i);
}

BUILTIN(to_half)
{
    const auto has = [&](const char *suffix) { return overload.find(suffix) != overload.npos; };
    const cl_half_rounding_mode mode = has("_rtz")   ? CL_HALF_RTZ
                                       : has("_rtp") ? CL_HALF_RTP
                                       : has("_rtn") ? CL_HALF_RTN
                                                     : CL_HALF_RTE;
    const TypedValue reals = item->getOperand(call->getArgOperand(0));
    for (unsigned i = 0; i < result.num; i++)
        result.setUInt(cl_half_from_double(reals.getFloat(i), mode), i);
}

BUILTIN(trailing_zeros)
{
    const TypedValue values = item->getOperand(call->getArgOperand(0));
    for (unsigned i = 0; i < result.num; i++)
        result.setUInt(values.getUInt(i) ? __builtin_ctzll(values.getUInt(i)) : result.size * 8, i);
}

Calculator::Calculator() : Plugin(&context)
{
    context.unloadPlugins();
    context.registerPlugin(this);
    llvm::LLVMContext &types = *context.getLLVMContext();
    auto *const module = new llvm::Module("calculator", types);
    auto *const empty =
        llvm::Function::Create(llvm::FunctionType::get(llvm::Type::getVoidTy(types), false),
                               llvm::Function::ExternalLinkage, "empty", module);
    empty->setCallingConv(llvm::CallingConv::SPIR_KERNEL);
    llvm::ReturnInst::Create(types, llvm::BasicBlock::Create(types, "", empty));

    program = new Program(&context, module);
    const Size3 origin(0, 0, 0), one(1, 1, 1);
    const auto *const launch =
        new KernelInvocation(&context, program->createKernel("empty"), 1, origin, one, one);
    cache = program->m_interpreterCache[empty];
    item = (new WorkGroup(launch, origin))->getWorkItem(origin);
    scratch = item->getPrivateMemory()->allocateBuffer(LARGEST_VALUE);

    workItemBuiltins[SECOND_RESULT] = {second_result, nullptr};
    workItemBuiltins[FROM_HALF] = {from_half, nullptr};
    workItemBuiltins[TO_HALF] = {to_half, nullptr};
    workItemBuiltins["ctz"] = {trailing_zeros, nullptr};
}

formula::role role_of(llvm::Type *type, unsigned result_lanes)
{
    if (!type->isPointerTy())
        return result_lanes > 1 && !type->isVectorTy() ? formula::SPREAD : formula::VALUE;
    const auto *const opaque = llvm::dyn_cast<llvm::StructType>(type->getPointerElementType());
    if (!opaque)
        return formula::SCRATCH;
    return opaque->getName().contains("sampler") ? formula::SAMPLER : formula::IMAGE;
}

// Gives the formula its next operand: a value whose contents formula_apply supplies.
llvm::Value *add_operand(formula *made, llvm::Type *type, unsigned result_lanes)
{
    Calculator &shared = calculator();
    const formula::role use = role_of(type, result_lanes);
    if (use == formula::SCRATCH)
        type = type->getPointerElementType()->getPointerTo(AddrSpacePrivate);
    llvm::Argument *&operand = shared.operands[{type, made->operands.size()}];
    if (!operand)
        operand = new llvm::Argument(type);
    const auto size = getValueSize(operand);
    made->operands.push_back({use, shared.cache->addValueID(operand), size.first, size.second});
    shared.item->m_values.resize(shared.cache->getNumValues());
    return operand;
}

const BuiltinFunction *find_builtin(const std::string &name)
{
    calculator();
    const auto exact = workItemBuiltins.find(name);
    if (exact != workItemBuiltins.end())
        return &exact->second;
    for (const auto &prefixed : workItemPrefixBuiltins)
        if (name.rfind(prefixed.first, 0) == 0)
            return &prefixed.second;
    return nullptr;
}

// Lends an image's bytes to Oclgrind for one call.
struct LentImage {
    Image image{};

    explicit LentImage(formula_image *lent)
    {
        calculator().image = lent;
        if (!lent)
            return;
        const engine_memory &memory = *lent->memory;
        image = {calculator().context.getGlobalMemory()->createHostBuffer(memory.size, memory.bytes,
                                                                          CL_MEM_USE_HOST_PTR),
                 memory.format, memory.image};
    }
    ~LentImage()
    {
        if (!image.address)
            return;
        calculator().context.getGlobalMemory()->deallocateBuffer(image.address);
        calculator().item->m_pool.~MemoryPool(); // it would otherwise grow with every pixel
        new (&calculator().item->m_pool) MemoryPool;
    }
};

} // namespace

// Takes the place of the library's own, which aborts on an `extern` variable. The engine keeps a
// program's variables itself.
void oclgrind::Program::allocateProgramScopeVars()
{
}

// Likewise. The library's own leaves no trace of where a variable is declared.
void oclgrind::Program::stripDebugIntrinsics()
{
    for (llvm::Function &function : *m_module) {
        for (llvm::Instruction &at : llvm::make_early_inc_range(llvm::instructions(function))) {
            const auto *const declare = llvm::dyn_cast<llvm::DbgDeclareInst>(&at);
            if (llvm::isa<llvm::DbgInfoIntrinsic>(at) &&
                (!declare || declare->getVariable()->isParameter()))
                at.eraseFromParent();
        }
    }
}

LLVMValueRef oclgrind_declared(LLVMValueRef instruction)
{
    const auto *const declare = llvm::dyn_cast<llvm::DbgDeclareInst>(llvm::unwrap(instruction));
    return declare ? llvm::wrap(declare->getAddress()) : nullptr;
}

LLVMModuleRef oclgrind_compile(const char *source, const char *options, char **log)
{
    Program program(&calculator().context, source);
    const bool built = program.build(Program::BUILD, options);
    *log = g_strdup(program.getBuildLog().c_str());
    return built ? llvm::wrap(program.m_module.release()) : nullptr;
}

void oclgrind_describe(LLVMValueRef function, engine_kernel *kernel, engine_parameter *parameters,
                       GStringChunk *texts)
{
    const auto keep = [&](llvm::StringRef text) {
        return g_string_chunk_insert(texts, text.str().c_str());
    };
    // The calculator's module has no variables for Kernel to look up.
    const Kernel described(calculator().program, llvm::unwrap<llvm::Function>(function),
                           calculator().program->m_module.get());
    kernel->name = keep(described.getName());
    kernel->attributes = keep(llvm::StringRef(described.getAttributes()).rtrim());
    kernel->uniform_groups = described.requiresUniformWorkGroups();
    described.getRequiredWorkGroupSize(kernel->required_size);
    for (unsigned i = 0; i < described.getNumArguments(); i++) {
        parameters[i].name = keep(described.getArgumentName(i));
        parameters[i].type = keep(described.getArgumentTypeName(i));
        parameters[i].space = described.getArgumentAddressQualifier(i);
        parameters[i].access = described.getArgumentAccessQualifier(i);
        parameters[i].qualifiers = described.getArgumentTypeQualifier(i);
        parameters[i].size = described.getArgumentSize(i);
    }
}

formula *formula_of_instruction(LLVMValueRef instruction)
{
    auto *const made = new formula;
    made->instruction = llvm::unwrap<llvm::Instruction>(instruction)->clone();
    std::tie(made->size, made->lanes) = getValueSize(made->instruction);
    for (llvm::Use &operand : made->instruction->operands())
        operand.set(add_operand(made, operand->getType(), made->lanes));
    return made;
}

formula *formula_of_call(const char *name, const char *overload, LLVMTypeRef result,
                         const LLVMTypeRef *parameters, unsigned count)
{
    const BuiltinFunction *const builtin = find_builtin(name);
    if (!builtin || count > MOST_OPERANDS)
        return nullptr;
    auto *const made = new formula{nullptr, {}, 0, 0, *builtin, name, overload};
    const llvm::Argument like_result(llvm::unwrap(result));
    std::tie(made->size, made->lanes) = getValueSize(&like_result);

    std::vector<llvm::Value *> operands(count);
    std::vector<llvm::Type *> types(count);
    for (unsigned i = 0; i < count; i++) {
        operands[i] = add_operand(made, llvm::unwrap(parameters[i]), made->lanes);
        types[i] = operands[i]->getType();
    }
    auto *const type = llvm::FunctionType::get(llvm::unwrap(result), types, false);
    made->instruction =
        llvm::CallInst::Create(type, llvm::UndefValue::get(type->getPointerTo()), operands);
    return made;
}

void formula_free(void *freed)
{
    static_cast<formula *>(freed)->instruction->deleteValue();
    delete static_cast<formula *>(freed);
}

char *formula_apply(const formula *applied, uint64_t *words, const uint32_t *slots, void *result,
                    formula_image *image)
{
    Calculator &shared = calculator();
    LentImage lent(image);
    uint64_t stand_ins[MOST_OPERANDS][LARGEST_VALUE / sizeof(uint64_t)];
    for (size_t i = 0; i < applied->operands.size(); i++) {
        const formula::operand &operand = applied->operands[i];
        uint64_t *const data = operand.use == formula::VALUE ? &words[slots[i]] : stand_ins[i];
        TypedValue &value = shared.item->m_values[operand.id];
        value = {operand.size, operand.lanes, reinterpret_cast<unsigned char *>(data)};
        if (operand.use == formula::SPREAD) // min(int4, int) reads four lanes of both
            for (unsigned lane = 0; lane < applied->lanes; lane++)
                value.setUInt(words[slots[i]], lane);
        else if (operand.use == formula::SCRATCH)
            *data = shared.scratch;
        else if (operand.use == formula::IMAGE)
            *data = reinterpret_cast<size_t>(&lent.image);
        else if (operand.use == formula::SAMPLER)
            *data = reinterpret_cast<size_t>(llvm::ConstantInt::get(
                *shared.context.getLLVMContext(), llvm::APInt(32, image ? image->sampler : 0)));
    }
    TypedValue value = {applied->size, applied->lanes, static_cast<unsigned char *>(result)};
    try {
        if (applied->builtin.func)
            applied->builtin.func(shared.item, llvm::cast<llvm::CallInst>(applied->instruction),
                                  applied->name, applied->overload, value, applied->builtin.op);
        else
            shared.item->dispatch(applied->instruction, value);
    } catch (const FatalError &error) {
        return g_strdup(error.what());
    }
    return nullptr;
}
