// fenceline new
#include <string.h>

#include "commands/command.h"
#include "core/files.h"
#include "core/kit.h"
#include "course/handout.h"
#include "labs/catalog.h"
#include "labs/skeleton.h"
#include "render/terminal.h"

static bool new_course(const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return refuse(error, "choose another name", "%s exists already", path);
    g_autofree char *template = kit_path("grader/templates/course.ini");
    g_autofree char *example = file_read_text(template, error);
    g_autoptr(GString) text = g_string_new(example);
    g_autofree char *secret = g_uuid_string_random();
    g_string_replace(text, "@UUID@", secret, 0);
    if (!example || !file_write(path, text->str, error))
        return false;
    say(stdout, INK_PLAIN,
        "Wrote %s, a twelve-week course with a secret seed. Set its dates, and keep it from "
        "students.\n",
        path);
    return true;
}

static bool copy_template(const char *name, const char *to, GError **error)
{
    g_autofree char *from = kit_path("grader/templates/lab/%s", name);
    return !g_file_test(to, G_FILE_TEST_EXISTS)
               ? tree_copy(from, to, NULL, error)
               : refuse(error, "move it away, or choose another name", "%s exists already", to);
}

// A new lab goes with the teacher's private labs, if there are any.
static char *labs_folder(void)
{
    const char *const private = g_getenv("FENCELINE_LABS");
    g_autofree char *first = private && *private ? g_strndup(private, strcspn(private, ":")) : NULL;
    return first ? g_canonicalize_filename(first, NULL) : workspace_path("labs");
}

static bool new_lab(const char *name, GError **error)
{
    if (!g_regex_match_simple(LAB_NAME_PATTERN, name, 0, 0))
        return refuse(error, "name a lab as 31-convolution, or a course as course.ini",
                      "'%s' is not a name for either", name);
    g_autofree char *number = g_strndup(name, 2);
    g_autofree char *rival = catalog_find(number, NULL);
    if (rival)
        return refuse(error, "choose another number", "%s has that number already", rival);
    g_autofree char *labs = labs_folder();
    g_autofree char *folder = g_build_filename(labs, name, NULL);
    g_autofree char *solution = catalog_solution_folder(folder);
    g_autofree char *chapter = catalog_chapter(folder);
    if (!copy_template("solutions", solution, error) || !copy_template("labs", folder, error) ||
        !copy_template("chapter.md", chapter, error))
        return false;
    g_autoptr(Definition) lab = definition_load(folder, error);
    if (!lab || !solution_write(lab, EDITION_SKELETON, labs, error))
        return false;
    say(stdout, INK_PLAIN,
        "Wrote\n  %s/\n  %s/\n  %s\nIt passes `%s audit %s`. book/manual/writing-labs.md says how "
        "to make it yours.\n",
        folder, solution, chapter, kit_command(), number);
    return true;
}

static enum status run_new(char **operands, GError **error)
{
    return (g_str_has_suffix(operands[0], ".ini") ? new_course : new_lab)(operands[0], error)
               ? STATUS_PASS
               : STATUS_USAGE;
}

const struct subcommand command_new = {
    .name = "new",
    .operands = "NN-NAME | FILE.ini",
    .summary = "start a lab that already passes its audit, or a course file",
    .example = "new 31-convolution",
    .least = 1,
    .most = 1,
    .run = run_new,
};
