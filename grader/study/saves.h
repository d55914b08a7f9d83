// Notices when the learner's files of one lab change. Their contents decide, so it does not matter
// how an editor saves. inotify only says when to look; where it is silent, as on a folder shared
// with Windows or macOS, a look twice a second serves.
#ifndef FENCELINE_SAVES_H
#define FENCELINE_SAVES_H

#include "labs/definition.h"

struct saves {
    int fd; // when it is readable, call saves_stir; may be -1
    int watch;
    const struct definition *lab;
    json_t *hashes; // at the last look
    gint64 look_at;
};

void saves_open(struct saves *saves);
void saves_close(struct saves *saves);

// Turns to `lab`, with its files as they are now.
void saves_follow(struct saves *saves, const struct definition *lab);

void saves_stir(struct saves *saves);

// The milliseconds until saves_changed should be called.
int saves_patience(const struct saves *saves);

bool saves_changed(struct saves *saves);

#endif
