// Numbers as people read them. Each result is a value: use `.text` within the same expression.
#ifndef FENCELINE_QUANTITY_H
#define FENCELINE_QUANTITY_H

enum { LONGEST_QUANTITY = 64 };

struct quantity {
    char text[LONGEST_QUANTITY];
};

// Three digits and a prefix: "12.5 GB/s", "340 µs". Bytes ("B") have binary prefixes. With no unit
// ("") a number is written whole where that is short.
struct quantity quantity(double value, const char *unit);

// "1 sector", "4 sectors".
struct quantity counted(double count, const char *one, const char *many);

#endif
