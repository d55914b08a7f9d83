// Where the driver keeps a memory object's bytes. On a CPU they are in this process and never move,
// and a native kernel is told their address, even for an object that the host may not map.
#ifndef FENCELINE_ADDRESS_H
#define FENCELINE_ADDRESS_H

#include <CL/cl.h>

// `root` is no sub-buffer. Waits for the driver the first time. Null if it has no room for it.
unsigned char *address_of(cl_mem root);

#endif
