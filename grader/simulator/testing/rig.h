// Plays the grader's part for tests: starts a simulator, asks it things and collects news.
#ifndef FENCELINE_SIMULATOR_RIG_H
#define FENCELINE_SIMULATOR_RIG_H

#include "base/wire.h"

struct channel {
    int fd;
    GString *pending;
};

struct rig {
    GPid simulator;
    struct channel control;
    int door;
    json_t *news; // an array of all that has been heard
};

struct rig rig_start(void);

// Closes the control socket and waits. True if the simulator then ended well.
bool rig_finish(struct rig *rig);

// Sends a request, whose reference it takes, and waits for the answer, which `news` owns.
const json_t *rig_ask(struct rig *rig, json_t *request);

// Adds what has arrived on `channel` to the news, without waiting.
void rig_listen(struct rig *rig, struct channel *channel);

// How many pieces of news have text under `key` that contains `text`.
unsigned rig_heard(const struct rig *rig, const char *key, const char *text);

#endif
