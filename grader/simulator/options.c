// Checks build options; see options.h.
#include "simulator/options.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

static const char *const known[] = {
    "-g",
    "-w",
    "-Werror",
    "-cl-std=CL1.0",
    "-cl-std=CL1.1",
    "-cl-std=CL1.2",
    "-cl-std=CL2.0",
    "-cl-std=CL3.0",
    "-cl-denorms-are-zero",
    "-cl-fast-relaxed-math",
    "-cl-finite-math-only",
    "-cl-fp32-correctly-rounded-divide-sqrt",
    "-cl-kernel-arg-info",
    "-cl-mad-enable",
    "-cl-no-signed-zeros",
    "-cl-no-subgroup-ifp",
    "-cl-opt-disable",
    "-cl-single-precision-constant",
    "-cl-strict-aliasing",
    "-cl-uniform-work-group-size",
    "-cl-unsafe-math-optimizations",
    NULL,
};

// A quote in a folder's name would end it early in the compiler's own command line, where options
// can load plugins and write files.
static bool value_is_valid(char option, const char *value)
{
    return value && *value && (option != 'I' || !strchr(value, '"'));
}

char *options_fault(const char *options)
{
    g_auto(GStrv) words = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_shell_parse_argv(options, NULL, &words, &error))
        return error->code == G_SHELL_ERROR_EMPTY_STRING
                   ? NULL
                   : g_strdup("error: a quote in the build options is not closed\n");
    for (char **word = words; *word; word++) {
        const char *const option = *word;
        const bool takes_value = option[0] == '-' && option[1] && strchr("DUI", option[1]);
        if (takes_value ? !value_is_valid(option[1], option[2] ? option + 2 : *++word)
                        : !g_strv_contains(known, option))
            return g_strdup_printf("error: '%s' is not a valid OpenCL build option\n", option);
    }
    return NULL;
}
