// Build options. The engine passes over those that it does not know, where a driver refuses them.
#ifndef FENCELINE_OPTIONS_H
#define FENCELINE_OPTIONS_H

// Null if OpenCL defines all of `options`. Otherwise a build log, for g_free, that says why not.
char *options_fault(const char *options);

#endif
