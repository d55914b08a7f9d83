// The measurements of an experiment on one device, as stored in book/data/NAME/LABEL.json:
//
//   {"version", "title", "x", "x_unit", "y", "unit", "device", "driver", "notes": [text...],
//    "points": [{"series", "category" or "x", "median", "low", "high", "repeats"}...]}
//
// "low" and "high" are the quartiles. A "run" below is one such object, with its "label" added:
// "" for one that was just made.
#ifndef FENCELINE_MEASUREMENTS_H
#define FENCELINE_MEASUREMENTS_H

#include "core/result.h"

enum { MOST_SERIES = 5, MOST_POINTS = 400 };

// Whether `name` will do for an experiment or a label, each of which names a file.
bool measurements_name_is_plain(const char *name, GError **error);

// From the record that common/experiment.h describes, and the result of running its program.
json_t *measurements_from_record(const char *record, const struct result *result, GError **error);

// An array of the runs that are stored for an experiment, which may be empty. PoCL's is first.
json_t *measurements_stored(const char *name, GError **error);

bool measurements_store(const json_t *run, const char *name, const char *label, GError **error);

// The different values of one field among the points of all runs, as they first appear.
json_t *measurements_distinct(const json_t *runs, const char *field);

// The point of a run that has this series, and this category or x; or null.
const json_t *measurements_find(const json_t *run, const json_t *series, const json_t *place);

// The field that places the points of these runs: "category" or "x".
const char *measurements_place(const json_t *runs);

// The driver and the notes of a run in one line, for g_free.
char *measurements_setting(const json_t *run);

#endif
