// Keys and the footer; see console.h.
#include "study/console.h"

#include <glib.h>
#include <stdio.h>
#include <unistd.h>

#define CLEAR_SCREEN "\033[H\033[2J"
#define CLEAR_BELOW "\r\033[J"
#define LINE_UP "\033[A"
#define WRAP_OFF "\033[?7l"
#define WRAP_ON "\033[?7h"

void console_open(struct console *console)
{
    const bool typed = isatty(STDIN_FILENO);
    // A job in the background would be stopped for touching its terminal.
    const pid_t foreground = typed ? tcgetpgrp(STDIN_FILENO) : -1;
    const bool behind = foreground >= 0 && foreground != getpgrp();
    console->keys = behind ? -1 : STDIN_FILENO;
    console->is_live = !behind && isatty(STDOUT_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    console->is_taken = typed && !behind && tcgetattr(STDIN_FILENO, &console->usual) == 0;
    if (!console->is_taken)
        return;
    struct termios single_keys = console->usual;
    single_keys.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    single_keys.c_cc[VMIN] = 1;
    single_keys.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &single_keys);
}

void console_close(struct console *console)
{
    console_erase_footer(console);
    fflush(stdout);
    if (console->is_taken)
        tcsetattr(STDIN_FILENO, TCSANOW, &console->usual);
    console->is_taken = false;
}

char console_key(struct console *console)
{
    char key = 0;
    if (read(console->keys, &key, 1) <= 0)
        console->keys = -1;
    return key;
}

void console_clear(struct console *console)
{
    console_erase_footer(console);
    if (console->is_live)
        fputs(CLEAR_SCREEN, stdout);
}

// The footer is cut off at the right edge, so that its height is known.
void console_begin_footer(struct console *console)
{
    console_erase_footer(console);
    fputs(WRAP_OFF, stdout);
}

void console_end_footer(struct console *console, int lines)
{
    fputs(WRAP_ON, stdout);
    console->footer_lines = lines;
}

void console_erase_footer(struct console *console)
{
    if (console->footer_lines == 0)
        return;
    while (--console->footer_lines > 0)
        fputs(LINE_UP, stdout);
    fputs(CLEAR_BELOW, stdout);
}
