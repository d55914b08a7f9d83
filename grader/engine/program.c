// Builds programs; see program.h. Oclgrind's compiler runs once, with no optimisation, and LLVM's
// passes make both forms from what it gives.
#include "engine/program.h"

#include <llvm-c/Transforms/PassBuilder.h>
#include <string.h>

#include "base/news.h"
#include "engine/annotate.h"
#include "engine/oclgrind.h"

#define MAIN_FILE "input.cl" // Oclgrind's name for the source
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { TOO_LARGE = 1 << 18 }; // instructions

// Keeping scalars in registers changes no access that another work-item could see.
#define LITERAL_PASSES "function(mem2reg),always-inline,function(mem2reg)"

// What any GPU compiler does to redundant accesses. No pass here copies a loop's body or invents an
// intrinsic, so the lanes of a wave still meet at the accesses that the source shows.
#define OPTIMISING_PASSES                                                                          \
    "always-inline,function(sroa,early-cse,simplifycfg,instsimplify,loop(loop-rotate),"            \
    "loop-mssa(licm),gvn<no-pre;no-load-pre>,dse,adce,simplifycfg)"

// Oclgrind has a precompiled header for 2.0, which holds all that 3.0 can offer.
static const char version_3[] = "#undef __OPENCL_C_VERSION__\n"
                                "#define __OPENCL_C_VERSION__ 300\n"
                                "#define __opencl_c_fp64 1\n"
                                "#define __opencl_c_3d_image_writes 1\n"
                                "#define memory_scope_all_devices memory_scope_all_svm_devices\n";

// Options that cannot change what the source means are left out: drivers accept many of their own.
static void take_option(const char *option, const char *value, GString *preface, GString *options)
{
    if (g_str_has_prefix(option, "-D")) {
        const int length = strcspn(value, "=");
        g_string_append_printf(preface, "#define %.*s %s\n", length, value,
                               value[length] ? value + length + 1 : "1");
    } else if (g_str_has_prefix(option, "-U")) {
        g_string_append_printf(preface, "#undef %s\n", value);
    } else if (g_str_has_prefix(option, "-I") && !strchr(value, '"')) { // a quote would end it
        g_string_append_printf(options, " \"-I%s\"", value);
    } else if (g_str_has_prefix(option, "-cl-std=CL2") || g_str_has_prefix(option, "-cl-std=CL3")) {
        g_string_append(options, " -cl-std=CL2.0");
        g_string_append(preface, "#undef __OPENCL_VERSION__\n#define __OPENCL_VERSION__ 300\n");
        g_string_append(preface, strchr(option, '3') ? version_3 : "");
    } else if (strcmp(option, "-cl-fast-relaxed-math") == 0) {
        g_string_append(preface, "#define __FAST_RELAXED_MATH__ 1\n");
    } else if (strcmp(option, "-cl-uniform-work-group-size") == 0 || strcmp(option, "-w") == 0) {
        g_string_append_printf(options, " %s", option);
    }
}

// Oclgrind's log gives places in the text as it stands, ignoring #line. This gives "file:line" for
// line `number` as the directives have it.
static void append_place(GString *log, const char *text, unsigned long number)
{
    g_autoptr(GRegex) directive =
        g_regex_new("[ \t]*#[ \t]*(?:line)?[ \t]+(\\d+)(?:[ \t]+\"(.*)\")?",
                    G_REGEX_ANCHORED | G_REGEX_RAW, 0, NULL);
    g_autofree char *file = g_strdup(MAIN_FILE);
    unsigned long line = 1;
    for (const char *end; number > 1 && (end = strchr(text, '\n')); text = end + 1, number--) {
        g_autoptr(GMatchInfo) match = NULL;
        line++;
        if (!g_regex_match_full(directive, text, end - text, 0, 0, &match, NULL))
            continue;
        g_autofree char *digits = g_match_info_fetch(match, 1);
        line = strtoul(digits, NULL, 10);
        if (g_match_info_get_match_count(match) > 2) {
            g_free(file);
            file = g_match_info_fetch(match, 2);
        }
    }
    g_string_append_printf(log, "%s:%lu", file, line);
}

static gboolean renumber(const GMatchInfo *match, GString *log, void *text)
{
    g_autofree char *digits = g_match_info_fetch(match, 1);
    append_place(log, text, strtoul(digits, NULL, 10));
    return FALSE;
}

// Only double quotes group words, so that -DLETTER='A' keeps its own.
static char **split_options(const char *given)
{
    GPtrArray *const words = g_ptr_array_new();
    for (const char *at = given; *(at += strspn(at, " \t\r\n"));) {
        GString *const word = g_string_new(NULL);
        for (bool quoted = false; *at && (quoted || !g_ascii_isspace(*at)); at++) {
            if (*at == '"')
                quoted = !quoted;
            else
                g_string_append_c(word,
                                  at[0] == '\\' && at[1] && strchr("\" ", at[1]) ? *++at : *at);
        }
        g_ptr_array_add(words, g_string_free(word, false));
    }
    g_ptr_array_add(words, NULL);
    return (char **)g_ptr_array_free(words, false);
}

static gboolean drop_directive(const GMatchInfo *match, GString *text, void *in_runtime)
{
    g_autofree char *directive = g_match_info_fetch(match, 0);
    const bool opens = strstr(directive, "\"" RUNTIME_FILE "\"") != NULL;
    if (opens || *(bool *)in_runtime)
        g_string_append(text, directive);
    *(bool *)in_runtime = opens;
    return FALSE;
}

// A finding quotes the source by line number, so only the directives round the runtime may change
// the numbers. The exception is a source that can see them, whose results must be a device's.
static char *without_renumbering(const char *source)
{
    if (strstr(source, "__LINE__"))
        return g_strdup(source);
    g_autoptr(GRegex) directive =
        g_regex_new("^[ \t]*#[ \t]*(?:line[ \t]+)?\\d+(?:[ \t]+\"[^\"\n]*\"[ \t\\d]*)?",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    bool in_runtime = false;
    return g_regex_replace_eval(directive, source, -1, 0, 0, drop_directive, &in_runtime, NULL);
}

static LLVMModuleRef compile(const char *source, const char *given, char **log)
{
    g_autoptr(GString) text = g_string_new("#define __FENCELINE_SIMULATOR__ 1\n");
    g_autoptr(GString) options = g_string_new("-cl-opt-disable -fpreserve-vec3-type");
    g_auto(GStrv) words = split_options(given ? given : "");
    for (char **word = words; *word; word++) {
        const char *const option = *word;
        const bool apart = strlen(option) == 2 && strchr("DUI", option[1]) && word[1];
        take_option(option, apart ? *++word : option + MIN(strlen(option), 2), text, options);
    }
    g_string_append(text, "#line 1\n");
    g_string_append(text, source + (g_str_has_prefix(source, BYTE_ORDER_MARK) ? 3 : 0));
    g_autofree char *said = NULL;
    const LLVMModuleRef module = oclgrind_compile(text->str, options->str, &said);
    g_autoptr(GRegex) place = g_regex_new("\\b" MAIN_FILE ":(\\d+)", G_REGEX_RAW, 0, NULL);
    *log = g_regex_replace_eval(place, said, -1, 0, 0, renumber, text->str, NULL);
    return module;
}

static GHashTable *own_files(const char *source)
{
    GHashTable *const files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(files, g_strdup(MAIN_FILE));
    g_autoptr(GRegex) directive = g_regex_new("^[ \t]*#[ \t]*(?:line)?[ \t]+\\d+[ \t]+\"(.*)\"",
                                              G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(directive, source, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *path = g_match_info_fetch(match, 1);
        g_hash_table_add(files, g_path_get_basename(path));
    }
    return files;
}

static unsigned attribute_kind(const char *name)
{
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

// How many instructions the function would have with its calls inlined, up to TOO_LARGE. A function
// that calls itself is too large.
static size_t inlined_size(LLVMValueRef function, GHashTable *sizes)
{
    void *known;
    if (g_hash_table_lookup_extended(sizes, function, NULL, &known))
        return GPOINTER_TO_SIZE(known);
    g_hash_table_insert(sizes, function, GSIZE_TO_POINTER(TOO_LARGE));
    size_t size = 0;
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block)) {
        for (LLVMValueRef at = LLVMGetFirstInstruction(block); at;
             at = LLVMGetNextInstruction(at)) {
            const LLVMValueRef callee =
                LLVMIsACallInst(at) ? LLVMIsAFunction(LLVMGetCalledValue(at)) : NULL;
            size += 1 + (callee ? inlined_size(callee, sizes) : 0);
        }
    }
    size = MIN(size, TOO_LARGE);
    g_hash_table_insert(sizes, function, GSIZE_TO_POINTER(size));
    return size;
}

static void allow_inlining(LLVMValueRef function)
{
    const LLVMAttributeIndex whole = LLVMAttributeFunctionIndex;
    LLVMRemoveEnumAttributeAtIndex(function, whole, attribute_kind("optnone"));
    LLVMRemoveEnumAttributeAtIndex(function, whole, attribute_kind("noinline"));
    LLVMAddAttributeAtIndex(function, whole,
                            LLVMCreateEnumAttribute(LLVMGetTypeContext(LLVMTypeOf(function)),
                                                    attribute_kind("alwaysinline"), 0));
}

static void transform(LLVMModuleRef module, bool optimise)
{
    g_autoptr(GHashTable) sizes = g_hash_table_new(NULL, NULL);
    for (LLVMValueRef at = LLVMGetFirstFunction(module); at; at = LLVMGetNextFunction(at)) {
        if (LLVMIsDeclaration(at))
            continue;
        if (inlined_size(at, sizes) < TOO_LARGE)
            allow_inlining(at);
        annotate_function(at, optimise);
    }
    const LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    const LLVMErrorRef error =
        LLVMRunPasses(module, optimise ? OPTIMISING_PASSES : LITERAL_PASSES, NULL, options);
    if (error)
        g_error("this LLVM lacks a pass: %s", LLVMGetErrorMessage(error));
    LLVMDisposePassBuilderOptions(options);
}

static void add_kernel(struct engine_program *program, LLVMValueRef function, unsigned index)
{
    struct engine_kernel *const kernel = &program->kernels[index];
    struct code *const code = program->literal[index] = decode_kernel(function, &program->facts);
    struct engine_parameter *const parameters =
        g_new0(struct engine_parameter, code->parameter_count);
    g_ptr_array_add(code->owned, parameters);
    oclgrind_describe(function, kernel, parameters, program->texts);
    kernel->unsupported = code->unsupported;
    kernel->parameter_count = code->parameter_count;
    kernel->parameters = parameters;
    for (size_t i = 0; i < code->parameter_count; i++) {
        parameters[i].may_read = code->unsupported || code->parameters[i].may_read;
        parameters[i].may_write = code->unsupported || code->parameters[i].may_write;
    }
    for (size_t i = 0; i < code->variable_count; i++)
        if (code->variables[i].space == SPACE_LOCAL && code->variables[i].used)
            kernel->local_bytes += code->variables[i].size;
}

struct engine_program *engine_build(const char *source, const char *options, char **log)
{
    g_autofree char *text = without_renumbering(source);
    const LLVMModuleRef module = compile(text, options, log);
    if (!module)
        return NULL;
    struct engine_program *const program = g_new0(struct engine_program, 1);
    program->identity = source_identity(source);
    program->module = module;
    program->spare = LLVMCloneModule(module);
    program->facts.own_files = own_files(text);
    program->facts.storage = g_ptr_array_new_with_free_func(g_free);
    program->texts = g_string_chunk_new(256);
    transform(module, false);

    g_autoptr(GPtrArray) kernels = g_ptr_array_new();
    for (LLVMValueRef at = LLVMGetFirstFunction(module); at; at = LLVMGetNextFunction(at))
        if (LLVMGetFunctionCallConv(at) == LLVMSPIRKERNELCallConv && !LLVMIsDeclaration(at))
            g_ptr_array_add(kernels, at);
    program->kernel_count = kernels->len;
    program->kernels = g_new0(struct engine_kernel, kernels->len);
    program->literal = g_new0(struct code *, kernels->len);
    for (unsigned i = 0; i < kernels->len; i++)
        add_kernel(program, kernels->pdata[i], i);
    return program;
}

const struct code *program_optimised(struct engine_program *program, unsigned kernel)
{
    if (!program->optimised) {
        program->optimised = g_new0(struct code *, program->kernel_count);
        transform(program->spare, true);
    }
    struct code **const code = &program->optimised[kernel];
    if (!*code)
        *code = decode_kernel(LLVMGetNamedFunction(program->spare, program->kernels[kernel].name),
                              &program->facts);
    return (*code)->unsupported ? program->literal[kernel] : *code;
}

const struct engine_kernel *engine_kernels(const struct engine_program *program, unsigned *count)
{
    *count = program->kernel_count;
    return program->kernels;
}

void engine_release(struct engine_program *program)
{
    if (!program)
        return;
    for (unsigned i = 0; i < program->kernel_count; i++) {
        code_free(program->literal[i]);
        code_free(program->optimised ? program->optimised[i] : NULL);
    }
    LLVMDisposeModule(program->module);
    LLVMDisposeModule(program->spare);
    g_hash_table_unref(program->facts.own_files);
    g_ptr_array_unref(program->facts.storage);
    g_string_chunk_free(program->texts);
    g_free(program->literal);
    g_free(program->optimised);
    g_free(program->kernels);
    g_free(program->identity);
    g_free(program);
}
