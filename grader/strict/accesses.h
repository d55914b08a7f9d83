// What commands read and write in memory objects, and the races among them.
#ifndef FENCELINE_ACCESSES_H
#define FENCELINE_ACCESSES_H

#include "strict/commands.h"
#include "strict/memory.h"

struct access {
    struct memory *memory;
    struct region bytes; // a launch is taken to touch all of the object
    bool reads, writes;
    bool guessed;      // of a launch whose code is unknown: it may do less than this says
    unsigned argument; // of a launch
    bool in_place;     // a transfer between an object and its own USE_HOST_PTR memory
    struct command *command;
    struct range range;
};

// Before the command is submitted. Does nothing if `access.memory` is null.
void access_add(struct command *command, struct access access);

// Checks a command's accesses against maps and other pending commands, and records them.
void accesses_admit(struct command *command);

// Checks that the host memory behind a finished command's objects has lasted until now.
void accesses_finish(const struct command *command);
void accesses_drop(struct command *command);

// A pending command that uses a root, or null.
const struct command *accesses_any(const struct memory *root);

// Gives a finding that rests on a guess its due: a warning, or nothing in a lab, where the inspect
// stage has judged the same program with the kernels' code in hand.
void report_guess(json_t *finding);

#endif
