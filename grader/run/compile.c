// Runs gcc; see compile.h.
#include "run/compile.h"

#include "core/kit.h"
#include "core/list.h"
#include "run/diagnostics.h"

enum { COMPILE_SECONDS = 30 };
static const size_t compile_memory = (size_t)1 << 30;

// Mistakes that C once allowed, and that always end badly, are errors.
#define EVERY_FLAVOUR                                                                              \
    "gcc -std=gnu11 -pipe -g -DCL_TARGET_OPENCL_VERSION=300 -Wall -Wno-unused "                    \
    "-Wno-deprecated-declarations -Werror=implicit-function-declaration -Werror=return-type "      \
    "-Werror=int-conversion -fmax-errors=1 -fno-diagnostics-show-caret -fdiagnostics-color=never "

static const char *const flavour_flags[] = {
    [FLAVOUR_SANITIZED] = EVERY_FLAVOUR "-O0 -fsanitize=address,undefined",
    // Every call keeps its own frame and line, so that a stack leads to it.
    [FLAVOUR_PLAIN] =
        EVERY_FLAVOUR "-O2 -fno-optimize-sibling-calls -fno-crossjumping -fno-tree-tail-merge",
    [FLAVOUR_DEBUG] = EVERY_FLAVOUR "-O0",
    [FLAVOUR_JUDGE] = EVERY_FLAVOUR "-O3 -ffp-contract=off -shared -fPIC",
};

static void add_words(GPtrArray *argv, const char *words)
{
    g_auto(GStrv) split = g_strsplit(words, " ", -1);
    for (char **word = split; *word; word++)
        g_ptr_array_add(argv, g_strdup(*word));
}

static void add_kit_path(GPtrArray *argv, const char *prefix, const char *relative)
{
    g_autofree char *path = kit_path("%s", relative);
    g_ptr_array_add(argv, g_strconcat(prefix, path, NULL));
}

struct process *compile_confined(enum flavour flavour, const char *const *files, const char *output,
                                 const struct confinement *confinement, const char *folder,
                                 GError **error)
{
    g_autoptr(GPtrArray) argv = LIST(g_free);
    add_words(argv, flavour_flags[flavour]);
    add_kit_path(argv, "-I", "common");
    g_ptr_array_add(argv, g_strconcat("-o", output, NULL));
    if (flavour == FLAVOUR_SANITIZED || flavour == FLAVOUR_PLAIN)
        g_ptr_array_add(argv, g_strconcat("-fdebug-prefix-map=", folder, "=" BUILD_FOLDER, NULL));
    for (; *files; files++)
        g_ptr_array_add(argv, g_strdup(*files));
    if (flavour == FLAVOUR_SANITIZED) {
        add_kit_path(argv, "@", "build/lib/hooks.flags");
        add_kit_path(argv, "", "build/lib/hooks.o");
    }
    if (flavour != FLAVOUR_JUDGE) {
        add_kit_path(argv, "", "build/lib/libcommon.a");
        add_kit_path(argv, "", "build/lib/loader/libOpenCL.so.1");
    }
    add_words(argv, "-lm -ldl -pthread");
    g_ptr_array_add(argv, NULL);

    const struct cell cell = {confinement, ROLE_COMPILER, .writable = folder,
                              .memory_bytes = compile_memory};
    g_auto(GStrv) environment = g_get_environ();
    cell_clean_environment(&cell, &environment);
    environment = g_environ_setenv(environment, "LC_ALL", "C", TRUE);
    environment = g_environ_setenv(environment, "TMPDIR", folder, TRUE);
    return process_start(&(struct command){.argv = (const char *const *)argv->pdata,
                                           .environment = environment,
                                           .folder = folder,
                                           .cell = cell},
                         error);
}

struct process *compile_start(enum flavour flavour, const char *const *files, const char *output,
                              GError **error)
{
    g_autofree char *folder = g_path_get_dirname(output);
    return compile_confined(flavour, files, output, NULL, folder, error);
}

bool compile_finish(struct process *compiler, const struct sources *sources, struct result *result)
{
    const enum wait_end end = process_finish(
        compiler, (struct limits){.seconds = COMPILE_SECONDS, .memory_bytes = compile_memory});
    const char *const log = compiler->output->str;
    struct finding *finding;
    if (process_succeeded(compiler))
        finding = diagnose_c_warning(sources, log);
    else if (end == WAIT_TIME || end == WAIT_MEMORY || end == WAIT_DISK)
        finding = finding_new("compile-error", "compiling took more than %s",
                              end == WAIT_TIME   ? "30 seconds"
                              : end == WAIT_DISK ? "256 MiB of disk"
                                                 : "1 GiB of memory");
    else
        finding = diagnose_c_error(sources, log);
    if (finding)
        result_add(result, finding);
    return process_succeeded(compiler);
}
