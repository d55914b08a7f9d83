// Names things for findings; see report.h.
#include "engine/report.h"

static struct phrase name_id(const struct run *run, const char *noun, const size_t id[3])
{
    static const char one[] = "%s %zu", two[] = "%s (%zu, %zu)", three[] = "%s (%zu, %zu, %zu)";
    struct phrase phrase;
    if (run->launch->dimensions == 1)
        g_snprintf(phrase.text, sizeof phrase.text, one, noun, id[0]);
    else if (run->launch->dimensions == 2)
        g_snprintf(phrase.text, sizeof phrase.text, two, noun, id[0], id[1]);
    else
        g_snprintf(phrase.text, sizeof phrase.text, three, noun, id[0], id[1], id[2]);
    return phrase;
}

struct phrase name_item(const struct run *run, uint32_t item)
{
    size_t group[3], global[3];
    run_identify(run, item, group, global);
    return run_is_copier(run, item) ? name_id(run, "the copy of work-group", group)
                                    : name_id(run, "work-item", global);
}

struct phrase name_group(const struct run *run, uint32_t item)
{
    size_t group[3], global[3];
    run_identify(run, item, group, global);
    return name_id(run, "work-group", group);
}

struct phrase name_place(const struct object *object, int64_t offset)
{
    struct phrase phrase;
    const int64_t element = MAX(object->element, 1), columns = object->columns;
    const long long index = (offset - (offset < 0 ? element - 1 : 0)) / element;
    const char *const name = object->name;
    if (object->element == 0)
        g_strlcpy(phrase.text, name, sizeof phrase.text);
    else if (object->space == SPACE_IMAGE)
        g_snprintf(phrase.text, sizeof phrase.text, "pixel (%lld, %lld) of %s", index % columns,
                   index / columns, name);
    else if (columns)
        g_snprintf(phrase.text, sizeof phrase.text, "%s[%lld][%lld]", name, index / columns,
                   index % columns);
    else
        g_snprintf(phrase.text, sizeof phrase.text, "%s[%lld]", name, index);
    return phrase;
}

const char *name_space(const struct object *object)
{
    return object->space == SPACE_LOCAL ? "local" : "global";
}

json_t *report_hold(struct run *run, json_t *finding)
{
    json_decref(run->finding);
    run->finding = finding;
    run->unset_object = NULL;
    run->yields = false;
    news_fact(finding, "kernel", wire_text(run->kernel->name));
    return finding;
}

void report_alias(const struct run *run, const struct object *object)
{
    if (object->other_name)
        news_note(run->finding, "in this launch, %s and %s are the same buffer", object->name,
                  object->other_name);
}
