// The tokens of OpenCL C; see tokens.h.
#include "pipes/tokens.h"

#include <string.h>

// The length of a backslash and line ending at `at`, or 0.
static size_t splice_length(const char *at)
{
    if (at[0] != '\\')
        return 0;
    const size_t ending = at[1] == '\r' ? 2 : 1;
    return at[ending] == '\n' ? ending + 1 : 0;
}

static const char *skip_line(const char *at)
{
    while (*at && *at != '\n')
        at += MAX(splice_length(at), 1);
    return at;
}

// Passes over spaces and comments. A line ending among them ends any directive.
static const char *skip_gap(const char *at, bool *line_ended)
{
    for (;;) {
        if (g_ascii_isspace(*at)) {
            *line_ended |= *at++ == '\n';
        } else if (splice_length(at)) {
            at += splice_length(at);
        } else if (at[0] == '/' && at[1] == '/') {
            at = skip_line(at);
        } else if (at[0] == '/' && at[1] == '*') {
            const char *const close = strstr(at + 2, "*/");
            at = close ? close + 2 : at + strlen(at);
        } else {
            return at;
        }
    }
}

// A quote left open, as in the prose under an `#if 0`, ends with its line.
static const char *skip_literal(const char *at)
{
    const char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += at[0] == '\\' && at[1] ? MAX(splice_length(at), 2) : 1;
    return *at == quote ? at + 1 : at;
}

static bool in_word(char letter)
{
    return g_ascii_isalnum(letter) || letter == '_' || (letter & 0x80);
}

static const char *skip_token(const char *at)
{
    if (*at == '"' || *at == '\'')
        return skip_literal(at);
    if (at[0] == '#' && at[1] == '#')
        return at + 2;
    if (!in_word(*at))
        return *at ? at + 1 : at;
    while (in_word(*at))
        at++;
    return at;
}

static void clear_token(void *element)
{
    const struct token *const token = element;
    g_free(token->gap);
    g_free(token->word);
    g_string_free(token->text, TRUE);
}

GArray *tokens_split(const char *source)
{
    GArray *const tokens = g_array_new(FALSE, FALSE, sizeof(struct token));
    g_array_set_clear_func(tokens, clear_token);
    unsigned directives = 0, directive = 0;
    for (const char *at = source;;) {
        bool line_ended = at == source;
        const char *const start = skip_gap(at, &line_ended);
        const char *const end = skip_token(start);
        if (line_ended)
            directive = *start == '#' ? ++directives : 0;
        const struct token token = {.gap = g_strndup(at, start - at),
                                    .text = g_string_new_len(start, end - start),
                                    .word = g_strndup(start, end - start),
                                    .is_name = in_word(*start) && !g_ascii_isdigit(*start),
                                    .directive = directive};
        g_array_append_val(tokens, token);
        if (!*start)
            return tokens;
        at = end;
    }
}

void tokens_insert(GArray *tokens, unsigned at, const struct token *model)
{
    const struct token token = {.gap = g_strdup(" "),
                                .text = g_string_new(model->word),
                                .word = g_strdup(model->word),
                                .is_name = model->is_name,
                                .directive = g_array_index(tokens, struct token, at - 1).directive};
    g_array_insert_val(tokens, at, token);
}

void tokens_join(const GArray *tokens, GString *out)
{
    for (unsigned i = 0; i < tokens->len; i++) {
        const struct token *const token = &g_array_index(tokens, struct token, i);
        g_string_append(out, token->gap);
        g_string_append(out, token->text->str);
    }
}
