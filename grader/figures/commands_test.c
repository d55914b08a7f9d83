// `fenceline draw` and the HTML format on a real program, and the book's stored measurements.
#include <string.h>
#include <sys/wait.h>

#include "base/suite.h"
#include "core/files.h"
#include "core/list.h"
#include "experiment.h"
#include "figures/testing.h"

#define PROGRAM "grader/figures/tests/pictured.c"

// Gives what it printed: standard output, or standard error if that is all.
static GString *fenceline(const char *arguments, enum status expected)
{
    g_autofree char *line = g_strconcat("build/fenceline ", arguments, NULL);
    g_autofree char *out = NULL;
    g_autofree char *errors = NULL;
    int status;
    CU_ASSERT_FATAL(g_spawn_command_line_sync(line, &out, &errors, &status, NULL));
    CU_ASSERT(WIFEXITED(status) && WEXITSTATUS(status) == (int)expected);
    return g_string_new(*out ? out : errors);
}

static xmlDoc *document_of(const char *arguments, enum status expected)
{
    g_autoptr(GString) text = fenceline(arguments, expected);
    xmlDoc *const document = parse_markup(text);
    CU_ASSERT_PTR_NOT_NULL_FATAL(document);
    return document;
}

static void draws_what_a_program_does(void)
{
    g_autoptr(xmlDoc) access =
        document_of("draw access " PROGRAM " --name tile --op load", STATUS_PASS);
    HOLDS(access, "//title = 'A wave reads tile[] in 32 passes where 1 would do'");
    g_autoptr(xmlDoc) page = document_of("check --format html " PROGRAM, STATUS_FAIL);
    HOLDS(page, "//section//svg[contains(title, 'while item 255 writes it')]");
    HOLDS(page, "//svg[contains(title, '32 sectors where 4 would do')]");
    HOLDS(page, "//svg[starts-with(title, '2 of these 3 commands are free')]");
}

static void offers_what_could_be_drawn(void)
{
    g_autoptr(GString) error = fenceline("draw access " PROGRAM " --name tiles", STATUS_USAGE);
    CU_ASSERT_PTR_NOT_NULL(strstr(error->str, "--kernel columns --name tile --op load --line 9"));
}

static void stored_measurements_can_be_drawn_and_repeated(void)
{
    g_autoptr(GPtrArray) names = folder_names("book/data");
    g_autoptr(GString) listed = fenceline("experiment", STATUS_PASS);
    CU_ASSERT(names->len > 0);
    EACH (const char, name, names) {
        g_autofree char *arguments = g_strconcat("draw plot ", name, NULL);
        g_autoptr(xmlDoc) plot = document_of(arguments, STATUS_PASS);
        HOLDS(plot, "//path[@class='spread']");
        CU_ASSERT_PTR_NOT_NULL(strstr(listed->str, name));
    }
}

static void an_experiment_records_medians(void)
{
    g_autofree char *folder = g_dir_make_tmp("experiment-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, "record", NULL);
    g_setenv(EXPERIMENT_VARIABLE, path, TRUE);
    g_autoptr(GString) said =
        fenceline("check --plain grader/figures/tests/measured.c", STATUS_PASS);
    g_unsetenv(EXPERIMENT_VARIABLE);
    g_autofree char *record = file_read_text(path, NULL);
    CU_ASSERT(record && strstr(record, "\npoint\t\tonly\t0\t5\t"));
    remove(path);
    remove(folder);
}

TEST_SUITE("drawing commands", TEST(draws_what_a_program_does), TEST(offers_what_could_be_drawn),
           TEST(an_experiment_records_medians), TEST(stored_measurements_can_be_drawn_and_repeated))
