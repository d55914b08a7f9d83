// Which bytes of its memories a launch read and wrote, for base/footprint.h.
#ifndef FENCELINE_TOUCHES_H
#define FENCELINE_TOUCHES_H

#include "simulator/request.h"

// Gives each of the request's memories an empty record for the engine to fill.
void touches_open(struct request *request);

// Frees those records, and gives their runs as an array of struct stretch. Clears `*complete` if there
// were too many to list.
GArray *touches_close(struct request *request, unsigned argument_count, bool *complete);

#endif
