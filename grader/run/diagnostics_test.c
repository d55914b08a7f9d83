// Tests that each compiler's way of reporting an error leads to the right line.
#include "run/diagnostics.h"

#include "base/suite.h"

static void expect(struct finding *finding, const char *file, unsigned line, const char *message)
{
    const struct mark *const place = finding_place(finding);
    CU_ASSERT(place && g_str_equal(place->file, file) && place->line == line);
    CU_ASSERT_STRING_EQUAL(finding->message, message);
    finding_free(finding);
}

static void reads_gcc_and_the_linker(void)
{
    struct sources *const sources = sources_new();
    sources_add(sources, "/a b/host.c", "host.c", "1\n2\n3\n");
    expect(diagnose_c_error(
               sources, "/a b/host.c: In function 'run':\n/a b/host.c:2:5: error: expected ';'\n"),
           "host.c", 2, "expected ';'");
    expect(diagnose_c_error(
               sources,
               "/k/lab.h:9:1: error: void value\n/a b/host.c:3:5: note: in expansion of macro\n"),
           "host.c", 3, "void value");
    expect(diagnose_c_error(
               sources,
               "/usr/bin/ld: x.o: in function `run':\n/a b/host.c:1: undefined reference to `f'\n"),
           "host.c", 1, "undefined reference to `f'");
    expect(diagnose_c_error(sources,
                            "/usr/bin/ld: /a b/host.c:2:(.text+0x9): undefined reference to `g'\n"),
           "host.c", 2, "undefined reference to `g'");
    expect(diagnose_c_error(sources, "/usr/bin/ld: /k/main.c:80: undefined reference to `run'\n"),
           "host.c", 0, "undefined reference to `run'");
    CU_ASSERT_PTR_NULL(diagnose_c_warning(sources, ""));
    sources_free(sources);
}

static void reads_drivers(void)
{
    const char *const logs[] = {
        "input.cl:1:1: warning: odd\ninput.cl:3:7: error: no such name\n",
        "error: /cache/tempfile_x.cl:3:7: no such name\n",
        "error: /cache/tempfile_x.cl:3:7 <Spelling=/cache/tempfile_x.cl:1:9>: no such name\n",
        "<kernel>:3:7: error: no such name\n",
    };
    struct sources *const sources = sources_new();
    sources_add(sources, "/kernel.cl", "kernel.cl", "first\nsecond\n");
    g_hash_table_insert(sources->programs, g_strdup("id"),
                        g_strdup("#define N 4\nfirst\nsecond\n"));
    for (size_t i = 0; i < G_N_ELEMENTS(logs); i++)
        expect(diagnose_kernel_error(sources, "id", logs[i]), "kernel.cl", 2, "no such name");
    sources_free(sources);
}

static void follows_a_program_with_no_newlines(void)
{
    struct sources *const sources = sources_new();
    sources_add(sources, "/host.c", "host.c",
                "STRING(kernel void k(global int *a) {\n"
                "    a[0] = 1; printf(\"; }\", ';');\n"
                "    if (a[1])\n"
                "        a[0]  =  1;\n"
                "})\n");
    g_hash_table_insert(sources->programs, g_strdup("id"),
                        g_strdup("kernel void k(global int *a) { a[0] = 1; printf(\"; }\", ';'); "
                                 "if (a[1]) a[0] = 1; }"));
    expect(diagnose_kernel_error(sources, "id", "input.cl:2:1: error: odd\n"), "host.c", 2, "odd");
    expect(diagnose_kernel_error(sources, "id", "input.cl:5:1: error: odd\n"), "host.c", 4, "odd");
    sources_free(sources);
}

TEST_SUITE("diagnostics", TEST(reads_gcc_and_the_linker), TEST(reads_drivers),
           TEST(follows_a_program_with_no_newlines))
