// Runs shell commands for tests; see driver.h.
#include "tests/driver.h"

#include <string.h>
#include <sys/wait.h>

#include "core/kit.h"
#include "run/cleanup.h"

// Users' folders have spaces and accents, so the tests' have too.
char *scratch_path(const char *relative)
{
    static char *folder;
    if (!folder) {
        g_autofree char *parent = scratch_folder(NULL);
        folder = g_build_filename(parent, "caf\xc3\xa9 tests", NULL);
        g_mkdir_with_parents(folder, 0777);
    }
    return g_build_filename(folder, relative, NULL);
}

const struct outcome *shell(const char *format, ...)
{
    static struct outcome outcome;
    g_free(outcome.out);
    g_free(outcome.err);
    json_decref(outcome.json);
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *folder = scratch_path("");
    g_autofree char *kit = kit_path("%s", "");
    g_autofree char *fenceline = kit_path("build/fenceline");
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "T", folder, TRUE);
    environment = g_environ_setenv(environment, "KIT", kit, TRUE);
    environment = g_environ_setenv(environment, "F", fenceline, TRUE);
    int status = 0;
    CU_ASSERT(g_spawn_sync(folder, (char **)(const char *[]){"/bin/sh", "-c", command, NULL},
                           environment, 0, NULL, NULL, &outcome.out, &outcome.err, &status, NULL));
    outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    outcome.json = json_loads(outcome.out, 0, NULL);
    return &outcome;
}

char *scratch_text(const char *relative)
{
    g_autofree char *path = scratch_path(relative);
    char *const text = file_read_text(path, NULL);
    return text ? text : g_strdup("");
}

void scratch_write(const char *relative, const char *text)
{
    g_autofree char *path = scratch_path(relative);
    CU_ASSERT(file_write(path, text, NULL));
}

void scratch_edit(const char *relative, const char *old, const char *replacement)
{
    g_autofree char *before = scratch_text(relative);
    g_autoptr(GString) text = g_string_new(before);
    CU_ASSERT_EQUAL(g_string_replace(text, old, replacement, 1), 1);
    scratch_write(relative, text->str);
}

bool holds(const char *text, const char *part)
{
    if (text && strstr(text, part))
        return true;
    printf("\nExpected \"%s\" in:\n%s\n", part, text ? text : "(nothing)");
    return false;
}
