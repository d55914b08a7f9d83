// Host call stacks. They leave a process as "module+0xoffset" strings, and the grader turns those
// into lines, so taking one costs no debug information.
#ifndef FENCELINE_STACK_H
#define FENCELINE_STACK_H

#include <stddef.h>

enum { STACK_DEPTH = 16, STACK_FRAME_TEXT = 4200 };

struct stack {
    int depth;
    void *frames[STACK_DEPTH]; // return addresses, innermost first
};

void stack_capture(struct stack *stack);

// Describes the call that returns to `frame`. Gives "" for an address in no module.
void stack_describe(const void *frame, char text[STACK_FRAME_TEXT]);

#endif
