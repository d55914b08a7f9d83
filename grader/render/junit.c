// The JUnit format: a test case for each lab. An incomplete grade is an error, not a failure.
#include "render/render.h"

#include <libxml/tree.h>

#include "core/list.h"
#include "core/text.h"
#include "render/text.h"

G_GNUC_PRINTF(3, 4)
static void set(xmlNode *node, const char *name, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *raw = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *value = text_printable(raw);
    xmlSetProp(node, BAD_CAST name, BAD_CAST value);
}

static xmlNode *add(xmlNode *parent, const char *name, const char *text)
{
    g_autofree char *content = text ? text_printable(text) : NULL;
    return xmlNewTextChild(parent, NULL, BAD_CAST name, BAD_CAST content);
}

static void add_failure(xmlNode *test, const struct result *result)
{
    const struct finding *const first = result_first_error(result);
    g_autoptr(GString) all = g_string_new("");
    EACH (const struct finding, finding, result->findings) {
        g_autofree char *text = finding_text(finding);
        g_string_append_printf(all, "%s\n", text);
    }
    xmlNode *const failure = add(test, "failure", all->str);
    set(failure, "type", "%s", first->code);
    set(failure, "message", "%s", first->message);
    const struct mark *const place = finding_place(first);
    if (place) {
        set(test, "file", "%s", place->file);
        set(test, "line", "%u", place->line);
    }
}

static void add_test(xmlNode *suite, const struct result *result)
{
    xmlNode *const test = add(suite, "testcase", NULL);
    set(test, "classname", "fenceline");
    set(test, "name", "%s", result->name);
    set(test, "time", "%.3f", result->seconds);
    if (result->status == STATUS_INCOMPLETE)
        set(add(test, "error", result->fix), "message", "%s", result->reason);
    else if (result->status == STATUS_FAIL)
        add_failure(test, result);
    if (result->title && result->status != STATUS_INCOMPLETE) {
        g_autofree char *score = g_strdup_printf("%u/%d", result_score(result), FULL_SCORE);
        add(test, "system-out", score);
    }
}

void render_junit(FILE *out, const GPtrArray *results)
{
    xmlDoc *const document = xmlNewDoc(BAD_CAST "1.0");
    xmlNode *const root = xmlNewNode(NULL, BAD_CAST "testsuites");
    xmlDocSetRootElement(document, root);
    xmlNode *const suite = add(root, "testsuite", NULL);
    unsigned counts[STATUS_INCOMPLETE + 1] = {0};
    EACH (const struct result, result, results) {
        add_test(suite, result);
        counts[result->status]++;
    }
    set(suite, "name", "fenceline");
    set(suite, "tests", "%u", results->len);
    set(suite, "failures", "%u", counts[STATUS_FAIL]);
    set(suite, "errors", "%u", counts[STATUS_INCOMPLETE]);
    xmlDocFormatDump(out, document, 1);
    xmlFreeDoc(document);
}
