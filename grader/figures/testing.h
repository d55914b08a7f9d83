// What the tests of pictures and pages share: strict parsing, and questions asked in XPath.
#ifndef FENCELINE_FIGURES_TESTING_H
#define FENCELINE_FIGURES_TESTING_H

#include <glib.h>
#include <libxml/parser.h>
#include <libxml/xpath.h>

// Markup, quotes, a control character and a byte that is not UTF-8.
#define HOSTILE "<script>\"'&]]>\001\377"
#define HOSTILE_SHOWN "<script>" // how it starts, once it has been parsed

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

// Null unless `text` is well-formed. SVG's namespace is dropped, so that paths can be short.
static inline xmlDoc *parse_markup(GString *text)
{
    g_string_replace(text, " xmlns=\"http://www.w3.org/2000/svg\"", "", 0);
    return xmlReadMemory(text->str, (int)text->len, NULL, "UTF-8", XML_PARSE_NONET);
}

// The value of an XPath expression as a number: 1 or 0 for a condition.
static inline double ask(xmlDoc *document, const char *expression)
{
    xmlXPathContext *const context = xmlXPathNewContext(document);
    xmlXPathObject *const answer = xmlXPathEvalExpression(BAD_CAST expression, context);
    const double number = xmlXPathCastToNumber(answer);
    xmlXPathFreeObject(answer);
    xmlXPathFreeContext(context);
    return number;
}

#define HOLDS(document, expression) CU_ASSERT(ask(document, "boolean(" expression ")") == 1)

#endif
