// fenceline init
#include <string.h>

#include "commands/command.h"
#include "core/kit.h"
#include "core/text.h"
#include "render/terminal.h"
#include "study/editors.h"
#include "study/workspace.h"

static gboolean editors_only;

static bool may_hold_work(const char *root, GError **error)
{
    g_autofree char *kit = kit_path("/");
    g_autofree char *inside = g_strconcat(root, "/", NULL);
    const char *const fix = "name a folder of your own, such as ~/opencl";
    if (kit_is_installed() && g_str_has_prefix(inside, kit))
        return refuse(error, fix, "%s belongs to the installed kit, which updates replace", root);
    g_autofree char *labs = workspace_path("labs/");
    if (g_str_has_prefix(inside, labs))
        return refuse(error, "to update that workspace, name its top folder",
                      "%s is among the labs of a workspace", root);
    return !g_file_test(root, G_FILE_TEST_EXISTS) || g_file_test(root, G_FILE_TEST_IS_DIR) ||
           refuse(error, fix, "%s is not a folder", root);
}

static void print_how_to_start(const char *root, const char *typed)
{
    g_autofree char *current = g_get_current_dir();
    g_autofree char *folder = text_quoted(typed);
    // A relative path to this program would lead nowhere from there.
    g_autofree char *absolute = kit_path("build/fenceline");
    g_autofree char *program = text_quoted(absolute);
    const bool relative = strchr(kit_command(), '/') && !g_path_is_absolute(kit_command());
    say(stdout, INK_STRONG, "Next:");
    if (strcmp(current, root) == 0)
        say(stdout, INK_PLAIN, " %s watch\n", kit_command());
    else
        say(stdout, INK_PLAIN, " cd %s && %s watch\n", folder, relative ? program : kit_command());
}

static enum status run_init(char **operands, GError **error)
{
    g_autofree char *root = g_canonicalize_filename(operands[0], NULL);
    if (!may_hold_work(root, error) || (!editors_only && !workspace_update(root, error)) ||
        !editors_write(root, error))
        return STATUS_INCOMPLETE;
    if (!editors_only)
        print_how_to_start(root, operands[0]);
    return STATUS_PASS;
}

const struct subcommand command_init = {
    .name = "init",
    .operands = "DIR",
    .summary = "make a workspace, or update one and keep your work",
    .example = "init ~/opencl",
    .options =
        (const GOptionEntry[]){
            OPTION_FLAG("editors", &editors_only, "write only compile_commands.json"), {0}},
    .least = 1,
    .most = 1,
    .run = run_init,
};
