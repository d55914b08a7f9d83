// Tells a respelled pipe parameter by the type name that a compiler reports for it.
#ifndef FENCELINE_PIPES_PARAMETER_H
#define FENCELINE_PIPES_PARAMETER_H

// FENCELINE_READ_END or FENCELINE_WRITE_END (ring.h), and then `*packet_type` is set, for g_free;
// 0 if the type is no pipe. `source` is searched for a typedef of that name, and may be null.
unsigned parameter_end(const char *type_name, const char *source, char **packet_type);

#endif
