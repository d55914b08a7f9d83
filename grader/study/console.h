// The terminal, as `watch` uses it: single keys in, and a footer that stays below the output.
// Standard input and output may each be a file or a pipe instead; nothing then moves the cursor.
#ifndef FENCELINE_CONSOLE_H
#define FENCELINE_CONSOLE_H

#include <stdbool.h>
#include <termios.h>

struct console {
    int keys;      // the descriptor to read keys from, or -1
    bool is_live;  // the output is a terminal that can erase
    bool is_taken; // the input is a terminal whose settings were `usual`
    struct termios usual;
    int footer_lines; // on the screen now
};

// Takes the terminal, and gives it back as it was. The two may alternate.
void console_open(struct console *console);
void console_close(struct console *console);

// The key that was pressed, when `keys` is readable; 0 at the end of the input.
char console_key(struct console *console);

// Starts a fresh screen.
void console_clear(struct console *console);

// What is printed between these two is the footer: `lines` lines, with no newline after the last.
// Only for a live console.
void console_begin_footer(struct console *console);
void console_end_footer(struct console *console, int lines);

// To be called before anything else is printed.
void console_erase_footer(struct console *console);

#endif
