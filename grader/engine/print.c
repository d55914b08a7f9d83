// A kernel's printf. Each conversion is rebuilt from its parts and from the type of its argument,
// so that no format of the kernel's reaches the C library.
#include <stdio.h>

#include "engine/unset.h"

enum { LONGEST_FLAGS = 8, MOST_DIGITS = 3 };

// Null unless a whole string lies there.
static const char *string_at(const struct run *run, uint64_t address)
{
    const size_t number = address >> OBJECT_SHIFT, offset = address - object_address(number);
    if (number >= run->object_count)
        return NULL;
    const struct object *const object = &run->objects[number];
    if (!object->bytes || offset >= object->size ||
        !memchr(object->bytes + offset, 0, object->size - offset))
        return NULL;
    return (const char *)object->bytes + offset;
}

static const char *take(GString *format, const char *text, const char *set, size_t most)
{
    const size_t length = strspn(text, set);
    g_string_append_len(format, text, MIN(length, most));
    return text + length;
}

#pragma GCC diagnostic ignored "-Wformat-nonliteral"
static void print_lane(const struct run *run, const char *start, char conversion,
                       const uint64_t *words, struct shape shape, size_t lane, unsigned bits)
{
    const bool integer = strchr("diouxX", conversion);
    const uint64_t value = lane_get(words, lane_bytes(shape), lane);
    g_autofree char *format = g_strdup_printf("%s%s%c", start, integer ? "ll" : "", conversion);
    if (conversion == 'd' || conversion == 'i')
        printf(format, (long long)integer_signed(value, bits));
    else if (integer)
        printf(format, (unsigned long long)(value & integer_mask(bits)));
    else if (conversion == 'c')
        printf(format, (int)value);
    else if (conversion == 'p')
        printf(format, (void *)value);
    else if (conversion == 's')
        printf(format, string_at(run, value) ? string_at(run, value) : "(null)");
    else
        printf(format, lane_real(words, lane_bytes(shape), lane));
}

// `text` follows a percent sign. Gives what follows the conversion.
static const char *print_conversion(const struct run *run, const struct item *item,
                                    const struct op *op, size_t index, const char *text)
{
    g_autoptr(GString) start = g_string_new("%");
    text = take(start, take(start, text, "-+ #0", LONGEST_FLAGS), "0123456789", MOST_DIGITS);
    text = take(start, take(start, text, ".", 1), "0123456789", MOST_DIGITS);
    text += strspn(text, "v0123456789");
    const unsigned narrow = g_str_has_prefix(text, "hh")       ? 8
                            : text[0] == 'h' && text[1] != 'l' ? 16
                                                               : 64;
    text += strspn(text, "hl");
    if (!*text || !strchr("diouxXcpsfFeEgGaA", *text) || index >= op->in_count)
        return text;
    const struct shape shape = operand_shape(run, op, index);
    for (size_t lane = 0; lane < shape.lanes; lane++) {
        if (lane > 0)
            putchar(',');
        print_lane(run, start->str, *text, &item->words[op->in[index]], shape, lane,
                   MIN(shape.bits, narrow));
    }
    return text + 1;
}

void print_step(struct run *run, struct item *item, const struct op *op)
{
    const char *text = string_at(run, operand(item, op, 0));
    for (size_t i = 1; i < op->in_count; i++)
        unset_use(run, item, op, item->taints[op->in[i]], "prints it");
    if (run->purpose != RUN_CHECK || run->launch->sample_items || !text)
        return;
    for (size_t next = 1; *text;) {
        if (*text == '%' && text[1] != '%') {
            text = print_conversion(run, item, op, next++, text + 1);
        } else {
            putchar(*text);
            text += *text == '%' ? 2 : 1;
        }
    }
}
