// Takes and describes host call stacks; see stack.h.
#include "stack.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <limits.h>
#include <link.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

void stack_capture(struct stack *stack)
{
    stack->depth = backtrace(stack->frames, STACK_DEPTH);
}

void stack_describe(const void *frame, char text[STACK_FRAME_TEXT])
{
    Dl_info info;
    struct link_map *module = NULL;
    text[0] = '\0';
    if (!dladdr1(frame, &info, (void **)&module, RTLD_DL_LINKMAP))
        return;
    char program[PATH_MAX] = "";
    const bool is_program = module->l_name[0] == '\0';
    if (is_program && readlink("/proc/self/exe", program, sizeof program - 1) < 0)
        return;
    // One byte back is inside the call; the return address may already be on the next line.
    snprintf(text, STACK_FRAME_TEXT, "%s+0x%jx", is_program ? program : module->l_name,
             (uintmax_t)((uintptr_t)frame - module->l_addr - 1));
}
