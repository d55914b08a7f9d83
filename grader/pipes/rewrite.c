// Respells pipe types and indexed calls; see rewrite.h. Conditionals are not evaluated: the
// respelling is the same in every branch, and in the bodies of macros.
#include "pipes/rewrite.h"

#include <string.h>

#include "pipes/tokens.h"

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define ACCESS_WORDS                                                                               \
    WORDS("read_only", "write_only", "read_write", "__read_only", "__write_only", "__read_write")
#define QUALIFIER_WORDS WORDS("const", "volatile")
#define ARITHMETIC_WORDS WORDS("signed", "unsigned", "char", "short", "int", "long")
#define MOVE_WORDS WORDS("read_pipe", "write_pipe")

enum { PLAIN_ARGUMENTS = 2, INDEXED_ARGUMENTS = 4, LONGEST_ALIAS = 8 };

// The tokens that may belong with one of them: those of its directive, or those of no directive.
struct view {
    GArray *tokens;
    unsigned directive;
};

static struct token *token_at(const GArray *tokens, unsigned at)
{
    return &g_array_index(tokens, struct token, MIN(at, tokens->len - 1));
}

static struct view view_from(GArray *tokens, unsigned at)
{
    return (struct view){tokens, token_at(tokens, at)->directive};
}

// Outside the view stands the empty token that ends the source.
static struct token *seen(struct view view, unsigned at)
{
    struct token *const token = token_at(view.tokens, at);
    return token->directive == view.directive ? token : token_at(view.tokens, G_MAXUINT);
}

static bool is(struct view view, unsigned at, const char *word)
{
    return strcmp(seen(view, at)->word, word) == 0;
}

static bool is_among(struct view view, unsigned at, const char *const *words)
{
    return g_strv_contains(words, seen(view, at)->word);
}

static int nesting_change(const struct token *token)
{
    return !token->word[0]                 ? 0
           : strchr("([{", token->word[0]) ? 1
           : strchr(")]}", token->word[0]) ? -1
                                           : 0;
}

// The bracket that closes the one at `open`, or the first token outside the view.
static unsigned closing(struct view view, unsigned open)
{
    unsigned at = open;
    for (int depth = 1; depth > 0 && !is(view, at, "");)
        depth += nesting_change(seen(view, ++at));
    return at;
}

static bool is_being_defined(struct view view, unsigned at)
{
    return view.directive && is(view, at - 2, "#");
}

// ---- Aliases

// The last token of the macro whose name is at `name`, if that macro is only a few names that end
// with a word to respell, as in `#define INPUT read_only pipe`. Otherwise 0.
static unsigned alias_end(struct view view, unsigned name)
{
    if (!is_being_defined(view, name) || !is(view, name - 1, "define"))
        return 0;
    unsigned last = name;
    while (seen(view, last + 1)->is_name && last - name < LONGEST_ALIAS)
        last++;
    const bool open = is(view, last, "pipe") || is_among(view, last, MOVE_WORDS);
    return last > name && open && is(view, last + 1, "") ? last : 0;
}

// Which of several definitions holds may depend on a conditional.
static bool is_defined_once(GArray *tokens, unsigned name)
{
    unsigned definitions = 0;
    for (unsigned at = 0; at < tokens->len; at++) {
        const struct view view = view_from(tokens, at);
        definitions += is(view, at, token_at(tokens, name)->word) && is_being_defined(view, at) &&
                       is(view, at - 1, "define");
    }
    return definitions == 1;
}

// Such a macro needs the tokens after it, so it is expanded here, up to any #undef.
static void expand_alias(GArray *tokens, unsigned name, unsigned last)
{
    for (unsigned at = last + 1; at < tokens->len; at++) {
        if (strcmp(token_at(tokens, at)->word, token_at(tokens, name)->word) != 0)
            continue;
        const struct view view = view_from(tokens, at);
        if (is_being_defined(view, at) && is(view, at - 1, "undef"))
            return;
        if (is_being_defined(view, at) || is(view, at - 1, "defined") ||
            is(view, at - 2, "defined"))
            continue;
        for (unsigned from = name + 1; from <= last; from++)
            tokens_insert(tokens, at + from - name, token_at(tokens, from));
        // The first copy takes the place of the macro's name.
        struct token *const use = token_at(tokens, at), *const first = token_at(tokens, at + 1);
        g_free(first->gap);
        first->gap = g_steal_pointer(&use->gap);
        g_array_remove_index(tokens, at);
        at += last - name - 1;
    }
}

// ---- Types

static bool is_specifier(struct view view, unsigned at)
{
    return is_among(view, at, ACCESS_WORDS) || is_among(view, at, QUALIFIER_WORDS);
}

// The last token of the type that starts at `at`.
static unsigned type_end(struct view view, unsigned at)
{
    if (is_among(view, at, ARITHMETIC_WORDS) && !is(view, at + 1, "##")) {
        while (is_among(view, at + 1, ARITHMETIC_WORDS))
            at++;
        return at;
    }
    if (is_among(view, at, WORDS("struct", "union", "enum")))
        at++;
    while (is(view, at + 1, "##"))
        at += 2;
    return is(view, at + 1, "(") ? closing(view, at + 1) : at;
}

// Whether the name at `at`, which stands before `pipe`, can only be a macro for its access.
static bool stands_for_access(struct view view, unsigned at)
{
    return seen(view, at)->is_name && !is(view, at, "typedef") && !is_being_defined(view, at);
}

// Removes the qualifiers from `first` to `last`, and names the runtime's macro for their access.
static char *take_access(struct view view, unsigned first, unsigned last)
{
    const char *access = NULL;
    for (unsigned at = first; at <= last; at++) {
        if (is_among(view, at, ACCESS_WORDS))
            access = seen(view, at)->word + strspn(seen(view, at)->word, "_");
        if (is_specifier(view, at))
            g_string_truncate(seen(view, at)->text, 0);
    }
    if (access)
        return g_strdup_printf("__fl_%s_pipe(", access);
    if (!stands_for_access(view, first - 1))
        return g_strdup("__fl_pipe(");
    GString *const opening = g_string_new(",");
    for (unsigned at = first - 1; at == first - 1 || is(view, at, "##") || is(view, at + 1, "##");
         at--) {
        g_string_prepend(opening, seen(view, at)->word);
        g_string_truncate(seen(view, at)->text, 0);
    }
    return g_string_free(g_string_prepend(opening, "__fl_pipe_with("), FALSE);
}

// A `pipe` that is left as it is gets the runtime's error.
static void respell_type(struct view view, unsigned pipe)
{
    unsigned first = pipe, type = pipe + 1;
    while (is_specifier(view, first - 1))
        first--;
    while (is_specifier(view, type))
        type++;
    const unsigned end = type_end(view, type);
    unsigned last = end;
    while (is_specifier(view, last + 1))
        last++;
    const bool in_typedef = is(view, first - 1, "typedef") || is(view, first - 2, "typedef");
    const bool derived = is(view, last + 1, "*") || is(view, last + 2, "[");
    const bool parameter = view.directive || !is_among(view, last + 2, WORDS(";", "=", "(")) ||
                           is(view, last + 1, ")");
    if (!seen(view, type)->is_name || is(view, end, "") || derived || !(parameter || in_typedef))
        return;
    g_autofree char *opening = take_access(view, first, last);
    g_string_assign(seen(view, pipe)->text, opening);
    g_string_append_c(seen(view, end)->text, ')');
}

// ---- Calls

// The comma or bracket that ends the argument which starts at `at`.
static unsigned argument_end(struct view view, unsigned at, bool *has_braces)
{
    for (; !is_among(view, at, WORDS(",", ")", "")); at++) {
        *has_braces |= is(view, at, "{");
        if (nesting_change(seen(view, at)) > 0)
            at = closing(view, at);
    }
    return at;
}

static void respell_call(struct view view, unsigned name)
{
    unsigned arguments = 0, at = name + 1;
    do {
        bool has_braces = false;
        const unsigned start = at + 1;
        at = argument_end(view, start, &has_braces);
        arguments++;
        if (has_braces) { // the commas of a compound literal would split a macro's argument
            g_string_prepend_c(seen(view, start)->text, '(');
            g_string_append_c(seen(view, at - 1)->text, ')');
        }
    } while (is(view, at, ","));
    if (arguments > PLAIN_ARGUMENTS)
        g_string_printf(seen(view, name)->text, "__fl_%s_%s", seen(view, name)->word,
                        arguments == INDEXED_ARGUMENTS ? "at" : "miscalled");
}

// ---- The whole source

static bool speaks_of_pipes(struct view view, unsigned at)
{
    if (is(view, at, "pipe"))
        return seen(view, at + 1)->is_name || is_among(view, at - 1, ACCESS_WORDS);
    return g_regex_match_simple("^(reserve_id_t|get_pipe_(num|max)_packets|"
                                "((work_group_|sub_group_)?(reserve_|commit_))?(read|write)_pipe)$",
                                seen(view, at)->word, 0, 0);
}

static bool may_speak_of_pipes(const char *text)
{
    return strstr(text, "pipe") || strstr(text, "reserve_id_t");
}

static bool uses_pipes(GArray *tokens)
{
    for (unsigned at = 0; at < tokens->len; at++)
        if (may_speak_of_pipes(token_at(tokens, at)->word) &&
            speaks_of_pipes(view_from(tokens, at), at))
            return true;
    return false;
}

static void expand_aliases(GArray *tokens)
{
    for (unsigned at = 0; at < tokens->len; at++) {
        const unsigned last = alias_end(view_from(tokens, at), at);
        if (last && is_defined_once(tokens, at))
            expand_alias(tokens, at, last);
    }
}

char *rewrite_pipes(const char *source)
{
    if (!may_speak_of_pipes(source))
        return NULL;
    g_autoptr(GArray) tokens = tokens_split(source);
    expand_aliases(tokens);
    if (!uses_pipes(tokens))
        return NULL;
    for (unsigned at = 0; at < tokens->len; at++) {
        const struct view view = view_from(tokens, at);
        if (is_being_defined(view, at))
            continue;
        if (is(view, at, "pipe"))
            respell_type(view, at);
        else if (is_among(view, at, MOVE_WORDS) && is(view, at + 1, "("))
            respell_call(view, at);
    }
    GString *const text = g_string_new(NULL);
    tokens_join(tokens, text);
    return g_string_free(text, FALSE);
}
