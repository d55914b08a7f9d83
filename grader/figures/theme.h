// The book's colours and its palette of classes (book/theme/), which are built into the program.
#ifndef FENCELINE_THEME_H
#define FENCELINE_THEME_H

#include <glib.h>

// Defines `const char name[]` as the text of a file. part.mk must list the file for the object.
// NOLINTBEGIN(bugprone-macro-parentheses): it declares the name
#define EMBED_TEXT(name, path)                                                                     \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"" path "\"\n.byte 0\n.popsection");        \
    extern const char name[] __attribute__((visibility("hidden")))
// NOLINTEND(bugprone-macro-parentheses)

// Appends the CSS of a page: the variables, light and dark, and the palette.
void theme_for_page(GString *css);

// Appends the palette with its colours written out, since many viewers of SVG lack variables.
void theme_for_picture(GString *css);

#endif
