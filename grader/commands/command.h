// A subcommand of fenceline. Each file of this folder defines one or more, as command_NAME, and
// commands.def lists them in the order of the help.
#ifndef FENCELINE_COMMAND_H
#define FENCELINE_COMMAND_H

#include "core/error.h"

struct subcommand {
    const char *name;
    const char *operands; // as the help shows them
    const char *summary;
    const char *example;         // less the word "fenceline"
    const GOptionEntry *options; // or null
    unsigned least, most;        // how many operands
    bool options_end_at_operand; // what follows the first operand is another program's
    // `operands` ends with null. If `error` is set, main prints it and takes the status from it.
    enum status (*run)(char **operands, GError **error);
};

#define ANY_NUMBER G_MAXUINT

// Entries of an options table. Values are taken as bytes, so that they need no locale.
// clang-format off
#define OPTION_FLAG(name, variable, help) {name, 0, 0, G_OPTION_ARG_NONE, variable, help, NULL}
#define OPTION_TEXT(name, variable, value, help) {name, 0, 0, G_OPTION_ARG_FILENAME, variable, help, value}
#define OPTION_NUMBER(name, variable, value, help) {name, 0, 0, G_OPTION_ARG_INT, variable, help, value}
#define OPTION_DEVICE(variable) OPTION_TEXT("device", variable, "D", "the device: its index, its type or part of its name (PoCL)")
#define OPTION_SEED(variable) OPTION_TEXT("seed", variable, "N", "the seed of the inputs (a fresh one)")
#define OPTION_TRACE(variable) OPTION_FLAG("trace", variable, "add the traces that figures are drawn from to the JSON")
#define OPTION_OUTPUT(variable) OPTION_TEXT("output", variable, "FILE", "write the report there")
#define OPTION_COURSE(variable) OPTION_TEXT("course", variable, "FILE", "the course file (course.ini)")
#define OPTION_ASSIGNMENT(variable) OPTION_TEXT("assignment", variable, "NAME", "only this assignment of the course")
// clang-format on

// The value of a --seed option, or a fresh seed for null.
bool seed_from_option(const char *text, guint64 *seed, GError **error);

// Sends standard output to the file of an --output option, unless that is null.
bool output_from_option(const char *path, GError **error);

// The course of a --course option, narrowed by an --assignment option, which may be null.
struct course *course_from_options(const char *path, const char *assignment, GError **error);

// Whether the value of a --wave option will do; 0 means the usual.
bool wave_is_possible(int lanes, GError **error);

#define GROUP(title)
#define COMMAND(name) extern const struct subcommand command_##name;
#include "commands/commands.def"
#undef GROUP
#undef COMMAND

#endif
