// Runs `fenceline check` on test programs. Usage: programs [FILE.c | FOLDER]...
// A program must pass with no finding, unless lines of it, or of the .cl file beside it, carry
// "// expect: CODE". Then it must give exactly those findings, on those lines.
#include <stdio.h>
#include <string.h>

#include "core/fields.h"
#include "core/files.h"
#include "core/list.h"
#include "core/text.h"

#define EXPECT "// expect: "

static void add_expectations(const char *path, GPtrArray *expected)
{
    g_autofree char *text = file_read_text(path, NULL);
    for (const char *at = text; at && (at = strstr(at, EXPECT)); at++) {
        const char *const code = at + strlen(EXPECT);
        g_ptr_array_add(expected, g_strdup_printf("%.*s at %s:%u", (int)strcspn(code, " \n"), code,
                                                  path, text_line_number(text, at)));
    }
}

static json_t *check(const char *path)
{
    g_autofree char *report = NULL;
    g_autofree char *chatter = NULL;
    g_spawn_sync(
        NULL, (char **)(const char *[]){"build/fenceline", "check", "--format", "json", path, NULL},
        NULL, 0, NULL, NULL, &report, &chatter, NULL, NULL);
    return report ? json_loads(report, 0, NULL) : NULL;
}

static bool behaves(const char *path)
{
    g_autoptr(GPtrArray) expected = LIST(g_free);
    g_autofree char *kernels = g_strconcat(path, "l", NULL);
    add_expectations(path, expected);
    add_expectations(kernels, expected);
    g_autoptr(json_t) report = check(path);
    bool right = report && !field_is(report, "status", "incomplete");
    if (!right)
        printf("%s: no verdict: %s\n", path, field_text(report, "reason"));
    size_t i;
    const json_t *finding;
    json_array_foreach (json_object_get(report, "findings"), i, finding) {
        g_autofree char *found =
            g_strdup_printf("%s at %s:%.0f", field_text(finding, "code"),
                            field_text(finding, "file"), field_number(finding, "line"));
        guint index;
        if (g_ptr_array_find_with_equal_func(expected, found, g_str_equal, &index)) {
            g_ptr_array_remove_index(expected, index);
            continue;
        }
        printf("%s: unexpected %s: %s\n", path, found, field_text(finding, "message"));
        right = false;
    }
    EACH (const char, missed, expected)
        printf("%s: missed %s\n", path, missed);
    return right && expected->len == 0;
}

static void run_below(const char *path, unsigned counts[2])
{
    if (g_str_has_suffix(path, ".c") && !g_str_has_suffix(path, "_test.c"))
        counts[behaves(path)]++;
    g_autoptr(GPtrArray) names = folder_names(path);
    EACH (const char, name, names) {
        g_autofree char *below = g_build_filename(path, name, NULL);
        run_below(below, counts);
    }
}

int main(int argc, char **argv)
{
    unsigned counts[2] = {0};
    for (int i = 1; i < argc; i++)
        run_below(argv[i], counts);
    printf("programs: %u passed, %u failed\n", counts[true], counts[false]);
    return counts[false] > 0 || counts[true] == 0;
}
