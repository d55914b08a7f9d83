// The HTML format shows what a record holds, keeps its text as text, and needs only the record.
#include "render/html.h"

#include "base/suite.h"
#include "core/list.h"
#include "figures/testing.h"
#include "render/render.h"

static const char record[] =
    "{'lab': '09-barrier', 'title': 'Barriers', 'status': 'fail', 'seed': 7, 'device': 'a CPU',"
    " 'marks': {'output': {'score': 50, 'max_score': 50}, 'rules': {'score': 0, 'max_score': 25}},"
    " 'cases': [{'name': 'one', 'stage': 'inspect', 'right': true}],"
    " 'budgets': [{'name': 'sectors', 'rule': 'sectors <= b', 'spent': 80,"
    "              'allowed': 40, 'met': false}],"
    " 'timing': {'pairs': 6, 'ratio': 3, 'low': 2.5, 'high': 3.5, 'limit': 2},"
    " 'sources': {'k.cl': 'one\\ntwo\\nthree\\nfour\\nfive\\nsix\\nseven\\neight\\nnine\\n'},"
    " 'traces': [{'kind': 'race', 'name': 'tile', 'index': 0, 'items': [0, 1], 'accesses':"
    "             [{'item': 0, 'op': 'store', 'line': 1}, {'item': 1, 'op': 'load', 'line': 8}]},"
    "            {'kind': 'access', 'name': 'in', 'offsets': [0, 64], 'cost': 2, 'least': 1,"
    "             'space': 'global', 'file': 'k.cl', 'line': 4},"
    "            {'kind': 'timeline', 'commands': [{'id': 1, 'class': 'kernel', 'name': 'k'}, "
    "{'id': 2}]}]}";

static struct result *raced(void)
{
    g_autofree char *text = g_strdelimit(g_strdup(record), "'", '"');
    g_autoptr(json_t) object = json_loads(text, 0, NULL);
    struct result *const result = result_from_json(object);
    struct finding *const finding = finding_new("local-race", "two work-items touch `tile[0]`");
    finding_mark(finding, mark_new("k.cl", 8, "eight", "reads here"));
    finding_mark(finding, mark_new("k.cl", 1, "one", "writes here"));
    json_object_update_new(finding->facts,
                           json_pack("{ss si s[ii]}", "name", "tile", "index", 0, "items", 0, 1));
    result_add(result, finding);
    return result;
}

// Takes the results; `second` may be null.
static GString *rendered(struct result *first, struct result *second)
{
    g_autoptr(GPtrArray) results = LIST(result_free);
    g_ptr_array_add(results, first);
    if (second)
        g_ptr_array_add(results, second);
    g_autofree char *text = NULL;
    size_t size;
    FILE *const out = open_memstream(&text, &size);
    render_html(out, results);
    fclose(out);
    return g_string_new(text);
}

static xmlDoc *page_of(struct result *first, struct result *second)
{
    g_autoptr(GString) text = rendered(first, second);
    xmlDoc *const page = parse_markup(text);
    CU_ASSERT_PTR_NOT_NULL_FATAL(page);
    HOLDS(page, "not(//script | //link | //@src | //@href[not(starts-with(., '#'))])");
    return page;
}

static void shows_each_part(void)
{
    g_autoptr(xmlDoc) page = page_of(raced(), NULL);
    HOLDS(page, "//h1 = 'Barriers' and //*[@class='score soft'] = '50 / 100'");
    HOLDS(page, "//section//h3/code = 'tile[0]' and //section//svg[contains(title, 'tile[0]')]");
    HOLDS(page, "//section//div[@class='row marked fail'][i = 8]//em = 'reads here'");
    HOLDS(page, "//section//div[@class='row marked other'][i = 1]");
    HOLDS(page, "count(//section//i) = 8 and not(//section//i = 4)"); // 1 to 3, a gap, 6 to 9
    HOLDS(page, "//div[@class='budget']//span[@class='meter fail']");
    HOLDS(page, "//svg[contains(title, '3.00 times as long as the baseline, over')]");
    HOLDS(page, "count(//svg) = 4");
}

static void a_stored_record_gives_the_same_page(void)
{
    struct result *const fresh = raced();
    g_autoptr(json_t) stored = result_to_json(fresh);
    g_autoptr(GString) first = rendered(fresh, NULL);
    g_autoptr(GString) second = rendered(result_from_json(stored), NULL);
    CU_ASSERT_STRING_EQUAL(first->str, second->str);
}

static void a_missed_budget_shows_its_access(void)
{
    struct result *const result = raced();
    struct finding *const finding = finding_new("budget", "it is missed");
    finding_mark(finding, mark_new("k.cl", 4, "four", "this line adds the most"));
    json_object_set_new(finding->facts, "rule", json_string("sectors"));
    result_add(result, finding);
    g_autoptr(xmlDoc) page = page_of(result, NULL);
    HOLDS(page, "//section[2]//svg[contains(title, '2 sectors')] and count(//svg) = 4");
}

static void marks_need_no_sources(void)
{
    struct result *const result = raced();
    json_object_clear(result->sources);
    g_autoptr(xmlDoc) page = page_of(result, NULL);
    HOLDS(
        page,
        "count(//div[starts-with(@class, 'row marked')]) = 2 and //span[starts-with(., 'eight')]");
}

static void users_text_stays_text(void)
{
    struct result *const result = result_new(HOSTILE);
    struct finding *const finding = finding_new(HOSTILE, "`%s` and `%s", HOSTILE, HOSTILE);
    finding_mark(finding, mark_new(HOSTILE, G_MAXUINT, HOSTILE, HOSTILE));
    finding_note(finding, "%s\n  %s", HOSTILE, HOSTILE);
    finding->rerun = g_strdup(HOSTILE);
    result_add(result, finding);
    result_notice(result, "%s", HOSTILE);
    result_case(result, HOSTILE, HOSTILE, false);
    json_object_set_new_nocheck(result->sources, HOSTILE, json_string_nocheck(HOSTILE));
    g_autoptr(xmlDoc) page = page_of(result, NULL);
    HOLDS(page,
          "starts-with(//h1, '" HOSTILE_SHOWN "') and starts-with(//em, '" HOSTILE_SHOWN "')");
}

static void an_incomplete_grade_has_no_score(void)
{
    struct result *const result = raced();
    result->status = STATUS_INCOMPLETE;
    result->reason = g_strdup("no device");
    g_autoptr(xmlDoc) page = page_of(result, raced());
    HOLDS(page, "//article[1][.//dd = 'no device' and not(.//*[@class='marks'])]");
    HOLDS(page, "//tr[2]/td[3] = '' and //tr[3]/td[3] = 50");
    HOLDS(page, "//tr[3]//@href = concat('#', //article[2]/@id)");
}

TEST_SUITE("html", TEST(shows_each_part), TEST(a_stored_record_gives_the_same_page),
           TEST(a_missed_budget_shows_its_access), TEST(marks_need_no_sources),
           TEST(users_text_stays_text), TEST(an_incomplete_grade_has_no_score))
