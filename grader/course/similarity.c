// Lists look-alike work with sim_c, of Debian's similarity-tester. It compares tokens, so renaming
// hides nothing. Lines of the skeleton are taken out first, and the public solution takes part.
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "core/files.h"
#include "core/list.h"
#include "course/class.h"
#include "labs/skeleton.h"
#include "run/process.h"

#define SOLUTION_NAME "the public solution"

// Shorter runs of tokens are what any two right answers share.
#define LEAST_RUN "-r40"
#define LEAST_PERCENT "-t70"
enum { MOST_PAIRS_A_LAB = 50, SIMILARITY_SECONDS = 300 };

static void add_own_lines(GString *own, const char *text, const char *skeleton)
{
    g_auto(GStrv) given = g_strsplit(skeleton ? skeleton : "", "\n", -1);
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);
    for (char **line = given; *line; line++)
        g_strstrip(*line);
    for (char **line = lines; *line; line++)
        if (!g_strv_contains((const char *const *)given, g_strstrip(*line)))
            g_string_append_printf(own, "%s\n", *line);
}

// Writes folder/N.c, for the Nth of `names`. A null `piece` is the solution.
static void add_entrant(const struct definition *lab, const struct piece *piece, const char *name,
                        const char *folder, GPtrArray *names)
{
    g_autoptr(GString) own = g_string_new("");
    for (char **file = lab->files; *file; file++) {
        g_autofree char *path =
            piece ? g_build_filename(piece->folder, lab->name, *file, NULL) : NULL;
        g_autofree char *text =
            piece ? file_read_text(path, NULL) : solution_edition(lab, *file, EDITION_ANSWER, NULL);
        g_autofree char *skeleton = solution_edition(lab, *file, EDITION_SKELETON, NULL);
        add_own_lines(own, text, skeleton);
    }
    g_autofree char *path = g_strdup_printf("%s/%u.c", folder, names->len);
    if (file_write(path, own->str, NULL))
        g_ptr_array_add(names, (char *)name);
}

static int most_alike_first(const void *a, const void *b)
{
    return (int)((const struct likeness *)b)->percent - (int)((const struct likeness *)a)->percent;
}

static void read_pairs(const char *path, const struct definition *lab, const GPtrArray *names,
                       GArray *pairs)
{
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(struct likeness));
    FILE *const listing = fopen(path, "re");
    struct likeness pair = {.lab = lab->name};
    unsigned first;
    unsigned second;
    for (char line[LINE_MAX]; listing && fgets(line, sizeof line, listing);) {
        if (sscanf(line, "./%u.c consists for %u %% of ./%u.c", &first, &pair.percent, &second) !=
                3 ||
            MAX(first, second) >= names->len)
            continue;
        pair.first = names->pdata[first];
        pair.second = names->pdata[second];
        g_array_append_val(found, pair);
        if (found->len == 2 * MOST_PAIRS_A_LAB) { // a class has too many pairs to hold them all
            g_array_sort(found, most_alike_first);
            g_array_set_size(found, MOST_PAIRS_A_LAB);
        }
    }
    if (listing)
        fclose(listing);
    g_array_sort(found, most_alike_first);
    g_array_append_vals(pairs, found->data, MIN(found->len, MOST_PAIRS_A_LAB));
}

static bool compare(const struct class *class, const struct definition *lab, GArray *pairs)
{
    g_autofree char *folder = g_build_filename(class->scratch, "similarity", lab->name, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    add_entrant(lab, NULL, SOLUTION_NAME, folder, names);
    EACH (const struct student, student, class->students)
        if (student_piece(student, lab)->key)
            add_entrant(lab, student_piece(student, lab), student->label, folder, names);
    g_autofree char *listing = g_strconcat(folder, ".txt", NULL);
    g_autofree char *to_listing = g_strconcat("-o", listing, NULL);
    const char *const argv[] = {"sim_c",       "-p",       "-e", "-s", "-T", LEAST_RUN,
                                LEAST_PERCENT, to_listing, "-R", ".",  NULL};
    g_autoptr(Process) tool =
        process_start(&(struct command){.argv = argv, .folder = folder}, NULL);
    if (!tool)
        return false;
    process_finish(tool, (struct limits){.seconds = SIMILARITY_SECONDS});
    read_pairs(listing, lab, names, pairs);
    return true;
}

GArray *similarity_find(struct class *class)
{
    GArray *const pairs = g_array_new(FALSE, FALSE, sizeof(struct likeness));
    EACH (const struct definition, lab, class->course->labs)
        if (!compare(class, lab, pairs)) {
            g_ptr_array_add(
                class->remarks,
                g_strdup("look-alike work was not sought: install similarity-tester, for sim_c"));
            break;
        }
    return pairs;
}
