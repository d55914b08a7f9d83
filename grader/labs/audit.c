// Puts a lab through its trials; see audit.h. A mistake or a variant is a patch on the solution
// without its markers, after a header:
//
//     Why: what it does
//     Expect: the code of the first finding        (mistakes only)
//     At: part of the text of that finding's line  (mistakes only)
#include "labs/audit.h"

#include <string.h>

#include "core/files.h"
#include "core/list.h"
#include "grade/grade.h"
#include "labs/catalog.h"
#include "labs/skeleton.h"
#include "render/terminal.h"
#include "render/text.h"
#include "run/cleanup.h"
#include "run/process.h"

enum { LEAST_MISTAKES = 4, LEAST_VARIANTS = 2, HINTS = 3 };

struct audit {
    const struct definition *lab;
    const struct audit_options *options;
    unsigned *counts;
    bool goes_round; // a mistake has been seen that goes round the lesson
};

struct trial {
    const char *name;
    enum edition edition;
    const char *patch;  // a path, or null
    const char *expect; // the first finding's code; "" for any; null if it must pass
    const char *at;
};

// `complaint` is null if all is well.
static void tell(const struct audit *audit, const char *name, const char *complaint)
{
    audit->counts[complaint == NULL]++;
    if (complaint)
        say(stdout, INK_BAD, "%s %s: %s\n", audit->lab->name, name, complaint);
}

char *patch_field(const char *text, const char *name)
{
    g_autofree char *header = g_strconcat("\n", text, NULL);
    g_autofree char *key = g_strdup_printf("\n%s: ", name);
    const char *const at = strstr(header, key);
    return at ? g_strndup(at + strlen(key), strcspn(at + strlen(key), "\n")) : NULL;
}

bool patch_apply(const char *patch, const char *folder, GError **error)
{
    g_autoptr(Process) process = process_start(
        &(struct command){.argv = (const char *[]){"patch", "-p1", "--batch", "--forward",
                                                   "--fuzz=0", "-i", patch, NULL},
                          .folder = folder},
        error);
    if (!process)
        return false;
    process_finish(process, (struct limits){0});
    return process_succeeded(process) ||
           unable(error, "make it again against the present solution",
                  "the patch does not apply:\n%s", process->output->str);
}

static bool is_round_about(const char *code)
{
    return strcmp(code, "mechanism") == 0 || strcmp(code, "host-computed") == 0;
}

static const char *complaint_about(const struct trial *trial, const struct result *result)
{
    const struct finding *const first = result_first_error(result);
    if (result->status == STATUS_INCOMPLETE)
        return "it could not be graded";
    if (!trial->expect)
        return result->findings->len > 0 || result_score(result) != FULL_SCORE
                   ? "it must pass with no warning"
                   : NULL;
    if (!first)
        return "it must fail";
    if (trial->edition == EDITION_SKELETON) {
        if (result_has(result, "compile-error") || result_has(result, "compile-warning") ||
            result_has(result, "kernel-compile-error"))
            return "it must compile without warnings";
        return result_score(result) > 0 ? "it must score 0" : NULL;
    }
    const struct mark *const place = finding_place(first);
    if (strcmp(first->code, trial->expect) != 0)
        return "its first finding is not the one after `Expect:`";
    if (!place || !place->text || !strstr(place->text, trial->at))
        return "its first finding is not on the line after `At:`";
    return result_score(result) >= (is_round_about(first->code) ? 1 : FULL_SCORE)
               ? "it scores too much"
               : NULL;
}

static bool prepare(const struct audit *audit, const struct trial *trial, const char *from,
                    GError **error)
{
    g_autofree char *folder = g_build_filename(from, audit->lab->name, NULL);
    return solution_write(audit->lab, trial->edition, from, error) &&
           (!trial->patch || patch_apply(trial->patch, folder, error));
}

static void make_trial(const struct audit *audit, const struct trial *trial)
{
    const struct audit_options *const options = audit->options;
    if (options->only && !strstr(trial->name, options->only))
        return;
    g_autoptr(GError) error = NULL;
    g_autofree char *from = scratch_folder(&error);
    const bool ready = from && prepare(audit, trial, from, &error);
    for (unsigned i = 0; ready && !error && i < options->repeats; i++) {
        const struct grade_options grading = {.from = from,
                                              .device = options->device,
                                              .seed = options->seed + i,
                                              .untimed = !options->timed,
                                              .first_error_only = !options->timed};
        g_autoptr(Result) result = grade_lab(audit->lab->folder, &grading, &error);
        if (!result)
            break;
        const char *const complaint = complaint_about(trial, result);
        tell(audit, trial->name, complaint);
        if (options->verbose && !complaint)
            say(stdout, INK_GOOD, "%s %s (%.1f s)\n", audit->lab->name, trial->name,
                result->seconds);
        if (complaint || options->verbose)
            print_result(stdout, result, NULL);
    }
    if (error)
        tell(audit, trial->name, error->message);
    scratch_remove(from);
}

// Gives how many there were.
static unsigned try_patches(struct audit *audit, const char *kind, enum edition edition,
                            bool must_fail)
{
    g_autofree char *solution = catalog_solution_folder(audit->lab->folder);
    g_autofree char *folder = g_build_filename(solution, kind, NULL);
    g_autoptr(GPtrArray) files = folder_names(folder);
    EACH (const char, file, files) {
        g_autofree char *path = g_build_filename(folder, file, NULL);
        g_autofree char *name = g_build_filename(kind, file, NULL);
        g_autofree char *text = file_read_text(path, NULL);
        g_autofree char *why = patch_field(text, "Why");
        g_autofree char *expect = must_fail ? patch_field(text, "Expect") : NULL;
        g_autofree char *at = patch_field(text, "At");
        if (!why || (must_fail && (!expect || !at)))
            tell(audit, name,
                 must_fail ? "its header needs Why:, Expect: and At:" : "its header needs Why:");
        else
            make_trial(audit, &(struct trial){name, edition, path, expect, at});
        audit->goes_round |= expect && is_round_about(expect);
    }
    return files->len;
}

// Inspection always sees a CPU, so a summit's variants force what it would choose for a GPU.
static void try_summit(struct audit *audit)
{
    g_autofree char *solution = catalog_solution_folder(audit->lab->folder);
    g_autofree char *folder = g_build_filename(solution, SUMMIT, NULL);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return;
    make_trial(audit, &(struct trial){.name = SUMMIT, .edition = EDITION_SUMMIT});
    try_patches(audit, SUMMIT "/variants", EDITION_SUMMIT, false);
}

static bool has_three_hints(const struct definition *lab)
{
    g_autofree char *path = g_build_filename(lab->folder, "hints.md", NULL);
    g_autofree char *text = file_read_text(path, NULL);
    g_auto(GStrv) pieces = g_regex_split_simple("^## ", text ? text : "", G_REGEX_MULTILINE, 0);
    return g_strv_length(pieces) == HINTS + 1;
}

void audit_lab(const struct definition *lab, const struct audit_options *options,
               unsigned counts[2])
{
    struct audit audit = {.lab = lab, .options = options};
    audit.counts = counts;
    make_trial(&audit,
               &(struct trial){.name = "skeleton", .edition = EDITION_SKELETON, .expect = ""});
    make_trial(&audit, &(struct trial){.name = "solution", .edition = EDITION_ANSWER});
    const unsigned mistakes = try_patches(&audit, "mistakes", EDITION_ANSWER, true);
    const unsigned variants = try_patches(&audit, "variants", EDITION_ANSWER, false);
    try_summit(&audit);
    if (options->only)
        return;
    tell(&audit, "mistakes/",
         mistakes >= LEAST_MISTAKES && audit.goes_round
             ? NULL
             : "there must be four, one of which expects `mechanism` or `host-computed`");
    tell(&audit, "variants/", variants >= LEAST_VARIANTS ? NULL : "there must be two");
    tell(&audit, "hints.md",
         has_three_hints(lab) ? NULL : "there must be three sections that start with '## '");
}
