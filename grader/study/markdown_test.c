// Tests Markdown and listings as a terminal shows them.
#include "study/markdown.h"

#include <string.h>

#include "base/suite.h"
#include "core/files.h"
#include "run/cleanup.h"

#define TEN_WORDS "wörd wörd wörd wörd wörd wörd wörd wörd wörd wörd"

static bool shows(const char *markdown, const char *folder, const char *expected)
{
    g_autofree char *text = NULL;
    size_t size;
    FILE *const out = open_memstream(&text, &size);
    print_markdown(out, markdown, folder);
    fclose(out);
    if (strcmp(text, expected) != 0)
        printf("\nIt shows:\n%s", text);
    return strcmp(text, expected) == 0;
}

static void wraps_by_characters(void)
{
    CU_ASSERT(shows("1. " TEN_WORDS "\n   " TEN_WORDS "\n2. two\n", NULL,
                    "1. " TEN_WORDS " wörd wörd wörd wörd wörd\n"
                    "   wörd wörd wörd wörd wörd\n2. two\n"));
    CU_ASSERT(shows("It is\n32. So.\n", NULL, "It is 32. So.\n"));
}

static void drops_markup_but_not_code(void)
{
    CU_ASSERT(shows("## A {answers=\"x\"}\n**b** *c* [d](e.md), [](finding:f) \\*\n", NULL,
                    "A\n\nb c d, f *\n"));
    CU_ASSERT(shows("2 * a * b, `*p[i](q)*`", NULL, "2 * a * b, `*p[i](q)*`\n"));
    CU_ASSERT(shows("```c\n# a *b*\n\n  c\n```\nd", NULL, "    # a *b*\n\n      c\n\nd\n"));
}

static void names_boxes_and_figures(void)
{
    CU_ASSERT(shows("::: {.figure #a alt=\"b\nc\"}\n```diagram\nrow: 1\n```\nCaption.\n:::\n\n"
                    "::: question\nWhy?\n:::\n",
                    NULL, "    (a figure: see the book)\n\nCaption.\n\nQuestion: Why?\n"));
}

static void fills_in_listings(void)
{
    g_autofree char *folder = scratch_folder(NULL);
    g_autofree char *path = g_build_filename(folder, "k.cl", NULL);
    CU_ASSERT(file_write(path,
                         "a\n  // [r]\n  //> // TODO\n  b // expect: x\n    c\n  //<\n  // [/r]\n"
                         "d\n// [r]\ne\n// [/r]\n",
                         NULL));
    CU_ASSERT(
        shows("```listing\nk.cl r\n```", folder, "  k.cl:\n    b\n      c\n    // ...\n    e\n"));
    CU_ASSERT(shows("```listing\nk.cl\n```", folder,
                    "  k.cl:\n    a\n      b\n        c\n    d\n    e\n"));
    CU_ASSERT(shows("```listing\nk.cl s\n```", folder, "  k.cl (a listing: see the book)\n"));
}

static void survives_broken_text(void)
{
    CU_ASSERT(shows("", NULL, ""));
    CU_ASSERT(shows("a\033[2J\377\n```\nb", NULL, "a\uFFFD[2J\uFFFD\n\n    b\n"));
}

TEST_SUITE("markdown", TEST(wraps_by_characters), TEST(drops_markup_but_not_code),
           TEST(names_boxes_and_figures), TEST(fills_in_listings), TEST(survives_broken_text))
