// fenceline audit, and fenceline extract: for those who write labs
#include "labs/audit.h"
#include "commands/command.h"
#include "core/list.h"
#include "labs/catalog.h"
#include "labs/mutants.h"
#include "labs/skeleton.h"

#include <stdio.h>

static struct {
    char *device, *only, *seed;
    int repeats;
    gboolean timed, verbose, mutate, answers;
} given = {.repeats = 1};

static enum status run_audit(char **operands, GError **error)
{
    struct audit_options options = {.device = given.device,
                                    .only = given.only,
                                    .repeats = (unsigned)MAX(given.repeats, 1),
                                    .timed = given.timed,
                                    .verbose = given.verbose};
    g_autoptr(GPtrArray) folders = catalog_select(operands, error);
    if (!folders || !seed_from_option(given.seed, &options.seed, error))
        return STATUS_USAGE;
    unsigned counts[2] = {0};
    EACH (const char, folder, folders) {
        g_autoptr(Definition) lab = definition_load(folder, error);
        if (!lab)
            return STATUS_INCOMPLETE;
        if (given.mutate)
            mutate_lab(lab, options.seed, counts);
        else
            audit_lab(lab, &options, counts);
    }
    g_autofree char *label =
        folders->len == 1 ? g_path_get_basename(folders->pdata[0]) : g_strdup("labs");
    printf("%s: %u passed, %u failed\n", label, counts[true], counts[false]);
    return counts[false] > 0 || counts[true] == 0 ? STATUS_FAIL : STATUS_PASS;
}

const struct subcommand command_audit = {
    .name = "audit",
    .operands = "[LAB...]",
    .summary = "test labs themselves: skeleton, solution, mistakes and variants",
    .example = "audit 15 --only mistakes --verbose",
    .options =
        (const GOptionEntry[]){
            OPTION_DEVICE(&given.device),
            OPTION_SEED(&given.seed),
            OPTION_TEXT("only", &given.only, "NAME",
                        "make only the trials with this in their name"),
            OPTION_NUMBER("repeat", &given.repeats, "N", "make each trial with N seeds"),
            OPTION_FLAG("timed", &given.timed, "hold times against their limits too"),
            OPTION_FLAG("mutate", &given.mutate, "instead, spoil the solution in each small way"),
            OPTION_FLAG("verbose", &given.verbose, "print every report"),
            {0},
        },
    .most = ANY_NUMBER,
    .run = run_audit,
};

static enum status run_extract(char **operands, GError **error)
{
    g_autoptr(GPtrArray) folders = catalog_select(operands + 1, error);
    if (!folders)
        return STATUS_USAGE;
    EACH (const char, folder, folders) {
        g_autoptr(Definition) lab = definition_load(folder, error);
        if (!lab || !solution_write(lab, given.answers ? EDITION_ANSWER : EDITION_SKELETON,
                                    operands[0], error))
            return STATUS_INCOMPLETE;
    }
    return STATUS_PASS;
}

const struct subcommand command_extract = {
    .name = "extract",
    .operands = "DIR [LAB...]",
    .summary = "write skeletons, made from the solutions, over those in DIR/NN-name/",
    .example = "extract build/skeletons 15",
    .options =
        (const GOptionEntry[]){
            OPTION_FLAG("answers", &given.answers, "write the solutions, less their markers"), {0}},
    .least = 1,
    .most = ANY_NUMBER,
    .run = run_extract,
};
