// Evaluates formulas by recursive descent; see formula.h. After a mistake the parser stands at the
// end of the text, so every rule just unwinds.
#include "labs/formula.h"

#include <glib.h>
#include <math.h>
#include <string.h>

struct parser {
    const char *at;
    const struct names *names;
    char *mistake;
};

static double sum(struct parser *parser);

// Takes `mistake`.
static double give_up(struct parser *parser, char *mistake)
{
    if (parser->mistake)
        g_free(mistake);
    else
        parser->mistake = mistake;
    parser->at += strlen(parser->at);
    return NAN;
}

static double expected(struct parser *parser, const char *what)
{
    return give_up(parser, *parser->at ? g_strdup_printf("expected %s at '%s'", what, parser->at)
                                       : g_strdup_printf("expected %s at the end", what));
}

static bool accept(struct parser *parser, const char *token)
{
    parser->at += strspn(parser->at, " \t");
    if (!g_str_has_prefix(parser->at, token))
        return false;
    parser->at += strlen(token);
    return true;
}

static double closed(struct parser *parser, double value)
{
    return accept(parser, ")") ? value : expected(parser, "')'");
}

static double call(struct parser *parser, const char *name)
{
    static const struct {
        const char *name;
        double (*of_one)(double);
        double (*of_two)(double, double);
    } functions[] = {{"ceil", ceil, NULL}, {"floor", floor, NULL}, {"log2", log2, NULL},
                     {"sqrt", sqrt, NULL}, {"min", NULL, fmin},    {"max", NULL, fmax}};
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++) {
        if (strcmp(name, functions[i].name) != 0)
            continue;
        const double first = sum(parser);
        if (functions[i].of_one)
            return closed(parser, functions[i].of_one(first));
        return accept(parser, ",") ? closed(parser, functions[i].of_two(first, sum(parser)))
                                   : expected(parser, "','");
    }
    return give_up(parser, g_strdup_printf("there is no function '%s'", name));
}

static double atom(struct parser *parser)
{
    if (accept(parser, "("))
        return closed(parser, sum(parser));
    if (g_ascii_isdigit(*parser->at))
        return g_ascii_strtod(parser->at, (char **)&parser->at);
    const size_t length = strspn(parser->at, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
    if (length == 0)
        return expected(parser, "a number or a name");
    g_autofree char *name = g_strndup(parser->at, length);
    parser->at += length;
    if (accept(parser, "("))
        return call(parser, name);
    double value;
    if (parser->names && parser->names->find(parser->names->context, name, &value))
        return value;
    return give_up(parser,
                   g_strdup_printf("'%s' is neither a counter nor a parameter of the case", name));
}

static double power(struct parser *parser)
{
    if (accept(parser, "-"))
        return -power(parser);
    const double base = atom(parser);
    return accept(parser, "^") ? pow(base, power(parser)) : base;
}

static double product(struct parser *parser)
{
    for (double value = power(parser);;) {
        if (accept(parser, "*"))
            value *= power(parser);
        else if (accept(parser, "/"))
            value /= power(parser);
        else
            return value;
    }
}

static double sum(struct parser *parser)
{
    for (double value = product(parser);;) {
        if (accept(parser, "+"))
            value += product(parser);
        else if (accept(parser, "-"))
            value -= product(parser);
        else
            return value;
    }
}

static char *finish(struct parser *parser)
{
    if (*parser->at)
        expected(parser, "an operator");
    return parser->mistake;
}

char *formula_value(const char *text, const struct names *names, double *value)
{
    struct parser parser = {text, names, NULL};
    *value = sum(&parser);
    return finish(&parser);
}

char *formula_compare(const char *text, const struct names *names, struct comparison *comparison)
{
    struct parser parser = {text, names, NULL};
    const double left = sum(&parser);
    enum relation relation = EXACTLY;
    if (accept(&parser, "<="))
        relation = AT_MOST;
    else if (accept(&parser, ">="))
        relation = AT_LEAST;
    else if (!accept(&parser, "=="))
        expected(&parser, "<=, >= or ==");
    const double right = sum(&parser);
    const bool holds = relation == AT_MOST    ? left <= right
                       : relation == AT_LEAST ? left >= right
                                              : left == right;
    *comparison = (struct comparison){left, right, relation, holds};
    return finish(&parser);
}
