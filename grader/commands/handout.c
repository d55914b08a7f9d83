// fenceline handout, and fenceline pack: what goes to a student, and what comes back
#include "course/handout.h"
#include "commands/command.h"
#include "core/files.h"
#include "core/kit.h"
#include "core/list.h"
#include "course/archive.h"
#include "labs/catalog.h"
#include "labs/skeleton.h"
#include "render/terminal.h"
#include "run/cleanup.h"

#include <string.h>

static struct {
    const char *course, *output;
} given = {.output = "handin.zip"};

// Of struct definition.
static GPtrArray *load_labs(char *const *names, GError **error)
{
    g_autoptr(GPtrArray) folders = catalog_select(names, error);
    g_autoptr(GPtrArray) labs = LIST(definition_free);
    for (guint i = 0; folders && i < folders->len; i++) {
        struct definition *const lab = definition_load(folders->pdata[i], error);
        if (!lab)
            return NULL;
        g_ptr_array_add(labs, lab);
    }
    return folders ? g_steal_pointer(&labs) : NULL;
}

static bool deliver(const struct handout *handout, const char *path, GError **error)
{
    g_autofree char *lab = strchr(path, '/') ? NULL : catalog_find(path, NULL);
    if (lab)
        return refuse(error, "name the hand-out first, as in `handout week1.zip 01 02`",
                      "'%s' is a lab, and not a name for the hand-out", path);
    if (!is_archive_name(path))
        return !g_file_test(path, G_FILE_TEST_EXISTS)
                   ? handout_write(handout, path, error)
                   : refuse(error, "name a new folder, or a file that ends with .zip or .tar.gz",
                            "%s exists already", path);
    g_autofree char *folder = scratch_folder(error);
    return folder && handout_write(handout, folder, error) &&
           archive_pack(folder, "fenceline", path, error);
}

static enum status run_handout(char **operands, GError **error)
{
    const bool has_course = given.course || g_file_test(COURSE_FILE, G_FILE_TEST_EXISTS);
    g_autoptr(Course) course =
        has_course ? course_read(given.course ? given.course : COURSE_FILE, error) : NULL;
    if (has_course && !course)
        return STATUS_USAGE;
    g_autoptr(GPtrArray) labs =
        course && !operands[1] ? g_ptr_array_ref(course->labs) : load_labs(operands + 1, error);
    g_autofree char *text = course && labs ? course_text(course, labs, false) : NULL;
    if (!labs || !deliver(&(struct handout){labs, text, true}, operands[0], error))
        return STATUS_INCOMPLETE;
    say(stdout, INK_PLAIN, "Wrote %s, with %u lab%s. A student runs `make start` in it.\n",
        operands[0], labs->len, labs->len == 1 ? "" : "s");
    return STATUS_PASS;
}

const struct subcommand command_handout = {
    .name = "handout",
    .operands = "OUT [LAB...]",
    .summary = "pack labs, their chapters and the grader, with no solutions, for students",
    .example = "handout week1.zip 01 02 03",
    .options = (const GOptionEntry[]){OPTION_COURSE(&given.course), {0}},
    .least = 1,
    .most = ANY_NUMBER,
    .run = run_handout,
};

// Copies a lab's files into `folder` if they have been worked on, or are `wanted` anyway.
static bool pack_lab(const struct definition *lab, bool wanted, const char *folder, unsigned *count,
                     GError **error)
{
    g_autofree char *work = catalog_work_folder(lab->folder, NULL);
    for (char **file = lab->files; *file; file++) {
        g_autofree char *path = g_build_filename(work, *file, NULL);
        g_autofree char *text = file_read_text(path, NULL);
        g_autofree char *skeleton = solution_edition(lab, *file, EDITION_SKELETON, NULL);
        wanted |= g_file_test(path, G_FILE_TEST_EXISTS) && g_strcmp0(text, skeleton) != 0;
    }
    for (char **file = lab->files; wanted && *file; file++) {
        g_autofree char *from = g_build_filename(work, *file, NULL);
        g_autofree char *to = g_build_filename(folder, lab->name, *file, NULL);
        g_autofree char *text = file_read_text(from, error);
        if (!text || !file_write(to, text, error))
            return false;
    }
    if (wanted)
        say(stdout, INK_PLAIN, "  %s\n", lab->name);
    *count += wanted;
    return true;
}

static enum status run_pack(char **operands, GError **error)
{
    g_autoptr(GPtrArray) labs = workspace_require(error) ? load_labs(operands, error) : NULL;
    g_autofree char *folder = labs ? scratch_folder(error) : NULL;
    if (!folder)
        return STATUS_INCOMPLETE;
    unsigned count = 0;
    EACH (const struct definition, lab, labs)
        if (!pack_lab(lab, operands[0] != NULL, folder, &count, error))
            return STATUS_USAGE;
    if (count == 0)
        refuse(error, "work on a lab first, or name the labs to pack",
               "every lab is still its skeleton");
    else if (archive_pack(folder, "", given.output, error))
        say(stdout, INK_PLAIN, "Hand in %s.\n", given.output);
    return STATUS_PASS;
}

const struct subcommand command_pack = {
    .name = "pack",
    .operands = "[LAB...]",
    .summary = "make the one file to hand in, of the labs named or of all that you have worked on",
    .example = "pack 06 07",
    .options =
        (const GOptionEntry[]){
            OPTION_TEXT("output", &given.output, "FILE", "its name (handin.zip)"), {0}},
    .most = ANY_NUMBER,
    .run = run_pack,
};
