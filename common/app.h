// For a lab's optional app.c: the application around the learner's code, such as an allocator or
// a callback. It is part of the lab's definition, and is compiled with host.c.
#ifndef FENCELINE_APP_H
#define FENCELINE_APP_H

#include "lab.h"

// Define either or neither. They run off the clock and off the counters: the first once the
// problem's arrays are in place, the second after `run`, before the outputs are read.
cl_int app_before(const struct lab *lab, struct problem *problem);
cl_int app_after(const struct lab *lab, struct problem *problem);

// Adds to a counter that lab.ini's rules can use. `name` is a literal that starts with "app_".
void app_count(const char *name, double amount);

#endif
