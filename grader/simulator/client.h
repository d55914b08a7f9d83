// Serves the clients that come in through the door (door.h), each on a thread of its own, so that
// one that stalls or vanishes holds up nobody else.
#ifndef FENCELINE_CLIENT_H
#define FENCELINE_CLIENT_H

enum { MOST_CLIENTS = 64 };

// Returns once no further client can come. A client beyond MOST_CLIENTS finds its socket closed.
void clients_admit(int door);

#endif
