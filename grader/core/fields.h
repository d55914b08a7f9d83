// Typed reads of a JSON object's fields. A missing field, or one of another type, reads as
// null, "" or 0.
#ifndef FENCELINE_FIELDS_H
#define FENCELINE_FIELDS_H

#include "base/wire.h"

const char *field_text(const json_t *object, const char *name); // never null
char *field_copy(const json_t *object, const char *name);       // for g_free; may be null
double field_number(const json_t *object, const char *name);
bool field_is(const json_t *object, const char *name, const char *text);

// Appends copies of the strings in an array field to `texts`.
void field_texts(const json_t *object, const char *name, GPtrArray *texts);

// The other way: a JSON string or null; an array of strings; a number, whole where it can be.
json_t *json_text(const char *text);
json_t *json_texts(const GPtrArray *texts);
json_t *json_amount(double number);

#endif
