// Shows the book's Markdown in a terminal: wrapped, with listings filled in and figures named.
#ifndef FENCELINE_MARKDOWN_H
#define FENCELINE_MARKDOWN_H

#include <stdio.h>

// The columns that prose may fill on `out`.
unsigned prose_width(FILE *out);

// `folder` is where a listing's bare file name is looked for; it may be null.
void print_markdown(FILE *out, const char *text, const char *folder);

// One paragraph, from `column` of the present line, with its further lines under its first.
void print_hanging(FILE *out, const char *text, unsigned column);

// Lines of code, indented and never wrapped.
void print_code(FILE *out, const char *code);

#endif
