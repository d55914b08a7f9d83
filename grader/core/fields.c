// Typed reads and writes of JSON fields; see fields.h.
#include "core/fields.h"

#include <math.h>
#include <string.h>

#include "core/list.h"

const char *field_text(const json_t *object, const char *name)
{
    const char *const text = json_string_value(json_object_get(object, name));
    return text ? text : "";
}

char *field_copy(const json_t *object, const char *name)
{
    return g_strdup(json_string_value(json_object_get(object, name)));
}

double field_number(const json_t *object, const char *name)
{
    return json_number_value(json_object_get(object, name));
}

bool field_is(const json_t *object, const char *name, const char *text)
{
    return strcmp(field_text(object, name), text) == 0;
}

void field_texts(const json_t *object, const char *name, GPtrArray *texts)
{
    size_t i;
    const json_t *item;
    json_array_foreach (json_object_get(object, name), i, item)
        if (json_is_string(item))
            g_ptr_array_add(texts, g_strdup(json_string_value(item)));
}

json_t *json_text(const char *text)
{
    return text ? wire_text(text) : json_null();
}

json_t *json_texts(const GPtrArray *texts)
{
    json_t *const array = json_array();
    EACH (const char, text, texts)
        json_array_append_new(array, wire_text(text));
    return array;
}

json_t *json_amount(double number)
{
    if (!isfinite(number))
        return json_null();
    const bool whole = number == trunc(number) && fabs(number) < 0x1p62;
    return whole ? json_integer((json_int_t)number) : json_real(number);
}
