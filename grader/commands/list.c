// fenceline list
#include "core/list.h"
#include "commands/command.h"
#include "labs/catalog.h"
#include "labs/progress.h"
#include "render/terminal.h"

static enum status run_list(char **operands, GError **error)
{
    g_autoptr(GPtrArray) folders = catalog_select(operands, error);
    if (!folders)
        return STATUS_INCOMPLETE;
    g_autofree char *unit = NULL;
    unsigned passed = 0;
    EACH (const char, folder, folders) {
        g_autoptr(Definition) lab = definition_load(folder, error);
        if (!lab)
            return STATUS_INCOMPLETE;
        if (g_strcmp0(unit, lab->unit) != 0)
            say(stdout, INK_STRONG, "%s%s\n", unit ? "\n" : "", lab->unit);
        g_free(unit);
        unit = g_strdup(lab->unit);
        g_autoptr(Result) result = progress_current(lab);
        g_autofree char *score =
            result ? g_strdup_printf("%u/%d", result_score(result), FULL_SCORE) : g_strdup("-");
        const bool pass = result && result->status == STATUS_PASS;
        passed += pass;
        say(stdout, pass ? INK_GOOD : INK_PLAIN, "  %6s", pass ? "pass" : score);
        say(stdout, INK_PLAIN, "  %-20s %s (%s)\n", lab->name, lab->title, lab->length);
    }
    say(stdout, INK_PLAIN, "\n%u of %u labs passed.\n", passed, folders->len);
    return STATUS_PASS;
}

const struct subcommand command_list = {
    .name = "list",
    .operands = "",
    .summary = "list the labs, and which of them your files pass as they are now",
    .example = "list",
    .run = run_list,
};
