// The text that the driver is given for a program that uses pipes. It holds the original too, so
// that the layer keeps no record of programs.
#ifndef FENCELINE_PIPES_SOURCE_H
#define FENCELINE_PIPES_SOURCE_H

// The runtime and the respelled `original`, for g_free; null if that uses no pipes.
char *source_with_pipes(const char *original);

// The original within such a text, for g_free; null for any other text, or for null.
char *source_original(const char *text);

// NVIDIA's compiler ignores #line in its messages. Gives its log, for g_free, with the places that
// any other compiler would name.
char *source_correct_log(const char *log);

#endif
