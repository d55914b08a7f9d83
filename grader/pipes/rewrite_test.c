// The respelling of sources, without a compiler.
#include <glib.h>
#include <string.h>

#include "base/news.h"
#include "base/suite.h"
#include "pipes/rewrite.h"
#include "pipes/source.h"

static void sources_without_pipes_are_left_alone(void)
{
    const char *const sources[] = {
        "",
        "kernel void pipeline(global int *pipe) { pipe[0] = 1; }",
        "// read_only pipe int p \\\n read_pipe(p, &x)\n/* reserve_id_t */",
        "constant char text[] = \"\\\" pipe int p\";",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++)
        CU_ASSERT_PTR_NULL(rewrite_pipes(sources[i]));
}

static void types_and_calls_are_respelled(void)
{
    const char *const pairs[][2] = {
        {"f(pipe unsigned int p)", "f(__fl_pipe( unsigned int) p)"},
        {"f(__write_only pipe struct s p)", "f( __fl_write_only_pipe( struct s) p)"},
        {"f(pipe V(int, 4) write_only p)", "f(__fl_write_only_pipe( V(int, 4))  p)"},
        {"#define P(n) pipe int##n\nx", "#define P(n) __fl_pipe( int##n)\nx"},
        {"#define A B\npipe int p)", "#define A B\n__fl_pipe( int) p)"},
        {"#define R a\n#define R read_pipe\nR(1, 2, 3, 4)",
         "#define R a\n#define R read_pipe\nR(1, 2, 3, 4)"},
        {"read_pipe(p, f(a, b, c))", "read_pipe(p, f(a, b, c))"},
        {"read_pipe (p, id, 0, &x)", "__fl_read_pipe_at (p, id, 0, &x)"},
        {"#define P pipe\n#undef P\n(P int, pipe int)",
         "#define P pipe\n#undef P\n(P int, __fl_pipe( int))"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_autofree char *respelled = rewrite_pipes(pairs[i][0]);
        CU_ASSERT_STRING_EQUAL(respelled, pairs[i][1]);
    }
}

static size_t count_lines(const char *text)
{
    size_t lines = 0;
    for (; *text; text++)
        lines += *text == '\n';
    return lines;
}

static void any_text_keeps_its_lines_and_identity(void)
{
    const char *const pieces[] = {"pipe ", "read_only ", "int ", "P ",         "read_pipe",
                                  "(",     ")",          ",",    "{",          "}",
                                  "\n",    "\\\n",       "/*",   "*/",         "//",
                                  "\"",    "##",         "\xff", "\n#define ", "struct "};
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int round = 0; round < 5000; round++) {
        g_autoptr(GString) text = g_string_new("reserve_id_t ");
        for (int i = g_rand_int_range(random, 0, 24); i > 0; i--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autofree char *respelled = rewrite_pipes(text->str);
        g_autofree char *whole = source_with_pipes(text->str), *original = source_original(whole);
        g_autofree char *before = source_identity(text->str), *after = source_identity(whole);
        CU_ASSERT_EQUAL(count_lines(respelled), count_lines(text->str));
        CU_ASSERT_STRING_EQUAL(original, text->str);
        CU_ASSERT_STRING_EQUAL(before, after);
    }
}

static void a_log_that_ignores_line_directives_is_corrected(void)
{
    g_autofree char *whole = source_with_pipes("\nkernel void k(pipe int p) { wrong; }");
    g_autofree char *log = g_strdup_printf(
        "<kernel>:%zu:9: error: \xff\n<kernel>:5:1: note\na.h:7:", count_lines(whole) + 1);
    g_autofree char *corrected = source_correct_log(log);
    CU_ASSERT_STRING_EQUAL(corrected,
                           "input.cl:2:9: error: \xff\nfenceline-runtime:2:1: note\na.h:7:");
}

TEST_SUITE("pipes: rewrite", TEST(sources_without_pipes_are_left_alone),
           TEST(types_and_calls_are_respelled), TEST(any_text_keeps_its_lines_and_identity),
           TEST(a_log_that_ignores_line_directives_is_corrected))
