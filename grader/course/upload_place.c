// Reads from a path which lab a file is for; see upload.h. A path may name several, as
// "lab1.zip/02-host-program/host.c" and "19-compaction/scan.cl" do. The surest mention wins, and of
// equally sure ones the innermost.
#include "course/upload.h"

#include <stdlib.h>
#include <string.h>

#include "core/list.h"

enum mention { NO_MENTION, WORDS_IN_FILE_NAME, NUMBER_OR_WORDS, FULL_NAME };

// `step` is a folder's or a file's name, with a hyphen on each side of each word.
static enum mention mention_of(const char *step, bool is_folder, const char *lab, bool expected)
{
    if (strstr(step, lab))
        return FULL_NAME;
    if (!expected)
        return NO_MENTION;
    g_autofree char *number =
        g_strdup_printf(is_folder ? "(-lab-?|^-(?=\\d+-$))0?%d-" : "-lab-?0?%d-", atoi(lab));
    if (g_regex_match_simple(number, step, G_REGEX_RAW, 0))
        return NUMBER_OR_WORDS;
    g_autofree char *words = g_strconcat(strchr(lab, '-'), "-", NULL);
    return !strstr(step, words) ? NO_MENTION : is_folder ? NUMBER_OR_WORDS : WORDS_IN_FILE_NAME;
}

static bool is_expected(const struct upload *upload, const char *folder)
{
    EACH (const struct definition, lab, upload->labs)
        if (strcmp(lab->folder, folder) == 0)
            return true;
    return false;
}

const char *upload_lab_of(const struct upload *upload, const char *path)
{
    g_autofree char *lower = g_strdelimit(g_ascii_strdown(path, -1), "_ .", '-');
    g_auto(GStrv) steps = g_strsplit(lower, "/", -1);
    const char *found = NULL;
    enum mention surest = WORDS_IN_FILE_NAME;
    for (char **step = steps; *step; step++) {
        g_autofree char *hyphened = g_strconcat("-", *step, "-", NULL);
        bool found_here = false;
        EACH (const char, folder, upload->catalog) {
            const char *const lab = strrchr(folder, '/') + 1;
            const enum mention mention =
                mention_of(hyphened, step[1] != NULL, lab, is_expected(upload, folder));
            if (mention < surest)
                continue;
            found = found_here && mention == surest ? NULL : lab;
            found_here = true;
            surest = mention;
        }
    }
    return found;
}
