// Splits OpenCL C into tokens, without preprocessing it, so that some can be respelled while every
// comment, space and line stays where it was.
#ifndef FENCELINE_PIPES_TOKENS_H
#define FENCELINE_PIPES_TOKENS_H

#include <glib.h>
#include <stdbool.h>

struct token {
    char *gap;          // the spaces and comments before it
    GString *text;      // what is written out; empty only for the last token, until respelled
    char *word;         // as the source has it
    bool is_name;       // an identifier or a keyword
    unsigned directive; // which preprocessor line it is on, counting from 1; 0 for none
};

// A GArray of struct token, which frees them. The last is an empty one, at the end of the source.
GArray *tokens_split(const char *source);

// Inserts a copy of `model`, as part of the same line as the token before it.
void tokens_insert(GArray *tokens, unsigned at, const struct token *model);

void tokens_join(const GArray *tokens, GString *out);

#endif
