// Turns a frame of a stack into a line, from the module's debug information.
#ifndef FENCELINE_SYMBOLS_H
#define FENCELINE_SYMBOLS_H

// The absolute path, for g_free, of the source of `frame` ("module+0xoffset"). Null if that is not
// known, or if it is Fenceline's own code or a system header's.
char *symbols_line(const char *frame, unsigned *line);

#endif
