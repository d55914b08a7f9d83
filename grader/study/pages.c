// Hints, explanations and solutions; see pages.h.
#include "study/pages.h"

#include <stdlib.h>
#include <string.h>

#include "core/files.h"
#include "core/kit.h"
#include "core/list.h"
#include "core/text.h"
#include "labs/catalog.h"
#include "labs/progress.h"
#include "labs/skeleton.h"
#include "render/terminal.h"
#include "study/diff.h"
#include "study/listing.h"
#include "study/markdown.h"

#define FINDINGS "book/findings"

bool print_hints(const struct definition *lab, unsigned *shown, bool *more, GError **error)
{
    g_autofree char *path = g_build_filename(lab->folder, "hints.md", NULL);
    g_autofree char *text = file_read_text(path, NULL);
    g_autofree char *padded = g_strconcat("\n", text, NULL);
    g_auto(GStrv) sections = g_strsplit(padded, "\n## ", -1);
    const unsigned count = g_strv_length(sections) - 1;
    if (count == 0)
        return unable(error, "read its chapter", "lab %s has no hints in %s", lab->name, path);
    const unsigned last = MIN(progress_note(lab, NOTE_HINTS) + 1, count);
    while (*shown < last) {
        ++*shown;
        g_autofree char *hint =
            g_strdup_printf("## Hint %u of %u: %s", *shown, count, sections[*shown]);
        print_markdown(stdout, hint, NULL);
        putchar('\n');
    }
    *more = last < count;
    return progress_set_note(lab, NOTE_HINTS, last, error);
}

static GPtrArray *all_codes(void)
{
    g_autofree char *folder = kit_path(FINDINGS);
    return folder_names(folder);
}

// The lines of a code's rule.md: the statement, a blank, the section to read, and the rest.
enum { RULE_STATEMENT, RULE_READ = 2, RULE_PROSE, RULE_PARTS };

static char **read_rule(const char *code)
{
    g_autofree char *path = kit_path(FINDINGS "/%s/rule.md", code);
    g_autofree char *text = strchr(code, '/') ? NULL : file_read_text(path, NULL);
    g_auto(GStrv) parts = g_strsplit(text ? text : "", "\n", RULE_PARTS);
    return g_strv_length(parts) == RULE_PARTS ? g_steal_pointer(&parts) : NULL;
}

static const char *statement_of(char *const *rule)
{
    return rule[RULE_STATEMENT] + strspn(rule[RULE_STATEMENT], "# ");
}

void print_codes(void)
{
    g_autoptr(GPtrArray) codes = all_codes();
    int width = 0;
    EACH (const char, code, codes)
        width = MAX(width, (int)strlen(code));
    EACH (const char, code, codes) {
        g_auto(GStrv) rule = read_rule(code);
        if (!rule)
            continue;
        say(stdout, INK_STRONG, "%-*s  ", width, code);
        print_hanging(stdout, statement_of(rule), (unsigned)width + 2);
    }
}

static void print_example(const char *code, const char *name, const char *title, enum ink ink)
{
    static const char *const kinds[][2] = {{"c", "on the host"}, {"cl", "in the kernel"}};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_autofree char *path = kit_path(FINDINGS "/%s/%s.%s", code, name, kinds[i][0]);
        g_autofree char *listing = listing_of(path, (const char *[]){"show", NULL});
        if (!listing)
            continue;
        putchar('\n');
        say(stdout, ink, "%s", title);
        say(stdout, INK_PLAIN, ", %s:\n", kinds[i][1]);
        print_code(stdout, listing);
    }
}

static bool refuse_code(const char *code, GError **error)
{
    g_autoptr(GPtrArray) codes = all_codes();
    const char *const closest = text_closest(code, codes);
    g_autofree char *fix = closest ? g_strdup_printf("did you mean '%s'?", closest)
                                   : g_strdup_printf("`%s explain` lists the codes", kit_command());
    return refuse(error, fix, "no finding has the code '%s'", code);
}

bool print_explanation(const char *code, GError **error)
{
    g_auto(GStrv) rule = read_rule(code);
    if (!rule)
        return refuse_code(code, error);
    g_autofree char *page =
        g_strdup_printf("# %s: %s\n%s", code, statement_of(rule), rule[RULE_PROSE]);
    print_markdown(stdout, page, NULL);
    print_example(code, "wrong", "Wrong", INK_BAD);
    print_example(code, "right", "Right", INK_GOOD);
    struct finding *const finding = finding_new(code, "%s", "");
    if (finding->section) {
        say(stdout, INK_STRONG, "\nRead:");
        say(stdout, INK_PLAIN, " chapter %u, \"%s\"\n", finding->chapter, finding->section);
    }
    finding_free(finding);
    return true;
}

static bool print_difference(const struct definition *lab, const char *file, GError **error)
{
    g_autofree char *work = catalog_work_folder(lab->folder, NULL);
    g_autofree char *path = g_build_filename(work, file, NULL);
    g_autofree char *shown = path_shown(path);
    g_autofree char *answer = solution_edition(lab, file, EDITION_ANSWER, error);
    g_autofree char *own = answer ? file_read_text(path, error) : NULL;
    g_autofree char *hunks = own ? diff_texts(own, answer, error) : NULL;
    if (!hunks)
        return false;
    say(stdout, INK_STRONG, "\n%s", shown);
    say(stdout, INK_PLAIN, *hunks ? " (- yours, + the solution's)\n" : " is as in the solution.\n");
    g_auto(GStrv) lines = g_strsplit(hunks, "\n", -1);
    for (char **line = lines; *line && **line; line++) {
        const char sign = **line;
        const enum ink unchanged = sign == '@' ? INK_MARGIN : INK_PLAIN;
        say(stdout, sign == '-' ? INK_BAD : sign == '+' ? INK_GOOD : unchanged, "%s\n", *line);
    }
    return true;
}

bool print_solution(const struct definition *lab, GError **error)
{
    g_autofree char *folder = catalog_solution_folder(lab->folder);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        g_autofree char *fix =
            g_strdup_printf("try `%s hint %02u`, or ask your teacher", kit_command(), lab->number);
        return unable(error, fix, "lab %s was handed out without its solution", lab->name);
    }
    g_autofree char *path = g_build_filename(folder, "walkthrough.md", NULL);
    g_autofree char *walkthrough = file_read_text(path, NULL);
    print_markdown(stdout, walkthrough ? walkthrough : "This lab has no walk-through.", folder);
    for (char **file = lab->files; *file; file++)
        if (!print_difference(lab, *file, error))
            return false;
    g_autofree char *summit = g_build_filename(folder, SUMMIT ".md", NULL);
    if (g_file_test(summit, G_FILE_TEST_EXISTS))
        say(stdout, INK_PLAIN, "\n`%s solution %02u --summit` walks through a tuned solution.\n",
            kit_command(), lab->number);
    return true;
}

bool print_summit(const struct definition *lab, GError **error)
{
    g_autofree char *solution = catalog_solution_folder(lab->folder);
    g_autofree char *path = g_build_filename(solution, SUMMIT ".md", NULL);
    g_autofree char *walkthrough = file_read_text(path, NULL);
    if (!walkthrough)
        return unable(error, "leave out --summit", "there is no tuned solution of lab %s here",
                      lab->name);
    g_autofree char *folder = g_build_filename(solution, SUMMIT, NULL);
    print_markdown(stdout, walkthrough, folder);
    return true;
}
