// Shows a sanitised program's memory accesses to the strict layer; see hooks.h.
//
// hooks.flags makes the compiler call AddressSanitizer for every load and store, and makes the
// linker send those calls, and the C library's bulk accesses, through here first. gcc leaves out
// the calls that AddressSanitizer has no need of: for a static variable, and for the store of
// `*p += 1`. So the flags also turn on ThreadSanitizer's pass, and this file stands in for that
// library. Neither pass is enough alone, as the second skips structs that are passed or returned.
// This file is itself built without sanitizers.
#include "strict/hooks.h"

#include <printf.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/types.h>

// AddressSanitizer has these, but gcc ships no header for them.
int __sanitizer_get_ownership(const void *block);
size_t __sanitizer_get_allocated_size(const void *block);

enum { MOST_FORMATTED = 16 };

struct hooks fenceline_hooks;

#define WRAP(type, name, ...)                                                                      \
    type __real_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__);                                                               \
    type __wrap_##name(__VA_ARGS__)

static inline bool is_watched(uintptr_t start, size_t pages_on, enum host_access access)
{
    return atomic_load_explicit(
        &fenceline_hooks.watchers[access != HOST_READ][hook_slot(start, pages_on)],
        memory_order_relaxed);
}

static bool allows(const void *address, size_t size, enum host_access access)
{
    const uintptr_t start = (uintptr_t)address;
    const size_t slots = size > 0 && fenceline_hooks.touch ? hook_slot_count(start, size) : 0;
    for (size_t i = 0; i < slots; i++)
        if (is_watched(start, i, access))
            return fenceline_hooks.touch(start, size, access);
    return true;
}

static inline void sees(const void *address, size_t size, enum host_access access)
{
    const uintptr_t start = (uintptr_t)address;
    if (__builtin_expect(is_watched(start, 0, access) || is_watched(start + size - 1, 0, access),
                         0))
        allows(address, size, access);
}

// Defines a function that only the compiler calls, and so no header declares.
#define SUPPLY(type, name, ...)                                                                    \
    type name(__VA_ARGS__);                                                                        \
    type name(__VA_ARGS__)

// The last call is a jump, so that AddressSanitizer's own reports name the program's line.
#define SCALAR(asan_name, tsan_name, size, access)                                                 \
    WRAP(void, asan_name, const void *address)                                                     \
    {                                                                                              \
        sees(address, size, access);                                                               \
        __real_##asan_name(address);                                                               \
    }                                                                                              \
    SUPPLY(void, tsan_name, const void *address)                                                   \
    {                                                                                              \
        sees(address, size, access);                                                               \
    }
#define SCALARS(size)                                                                              \
    SCALAR(__asan_load##size, __tsan_read##size, size, HOST_READ)                                  \
    SCALAR(__asan_store##size, __tsan_write##size, size, HOST_WRITE)

SCALARS(1)
SCALARS(2)
SCALARS(4)
SCALARS(8)
SCALARS(16)

WRAP(void, __asan_loadN, const void *address, size_t size)
{
    allows(address, size, HOST_READ);
    __real___asan_loadN(address, size);
}

WRAP(void, __asan_storeN, const void *address, size_t size)
{
    allows(address, size, HOST_WRITE);
    __real___asan_storeN(address, size);
}

SUPPLY(void, __tsan_read_range, const void *address, size_t size)
{
    allows(address, size, HOST_READ);
}

SUPPLY(void, __tsan_write_range, const void *address, size_t size)
{
    allows(address, size, HOST_WRITE);
}

// ThreadSanitizer's pass turns atomics into calls. They take the strongest order, whichever is asked.
#define ATOMIC(type, bits, name, ...) SUPPLY(type, __tsan_atomic##bits##_##name, __VA_ARGS__)
#define UPDATE(bits, name, builtin)                                                                \
    ATOMIC(uint##bits##_t, bits, name, void *at, uint##bits##_t value)                             \
    {                                                                                              \
        return builtin((uint##bits##_t *)at, value, __ATOMIC_SEQ_CST);                             \
    }
#define COMPARE(bits, name)                                                                        \
    ATOMIC(bool, bits, name, void *at, void *expected, uint##bits##_t value)                       \
    {                                                                                              \
        return __atomic_compare_exchange_n((uint##bits##_t *)at, (uint##bits##_t *)expected,       \
                                           value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);      \
    }
#define ATOMICS(bits)                                                                              \
    ATOMIC(uint##bits##_t, bits, load, const void *at)                                             \
    {                                                                                              \
        return __atomic_load_n((const uint##bits##_t *)at, __ATOMIC_SEQ_CST);                      \
    }                                                                                              \
    UPDATE(bits, store, __atomic_exchange_n)                                                       \
    UPDATE(bits, exchange, __atomic_exchange_n)                                                    \
    UPDATE(bits, fetch_add, __atomic_fetch_add)                                                    \
    UPDATE(bits, fetch_sub, __atomic_fetch_sub)                                                    \
    UPDATE(bits, fetch_and, __atomic_fetch_and)                                                    \
    UPDATE(bits, fetch_or, __atomic_fetch_or)                                                      \
    UPDATE(bits, fetch_xor, __atomic_fetch_xor)                                                    \
    UPDATE(bits, fetch_nand, __atomic_fetch_nand)                                                  \
    COMPARE(bits, compare_exchange_strong)                                                         \
    COMPARE(bits, compare_exchange_weak)

ATOMICS(8)
ATOMICS(16)
ATOMICS(32)
ATOMICS(64)

SUPPLY(void, __tsan_atomic_thread_fence, void)
{
    atomic_thread_fence(memory_order_seq_cst);
}

SUPPLY(void, __tsan_atomic_signal_fence, void)
{
}

static void copies(void *to, const void *from, size_t size)
{
    allows(from, size, HOST_READ);
    allows(to, size, HOST_WRITE);
}

WRAP(void *, memcpy, void *to, const void *from, size_t size)
{
    copies(to, from, size);
    return __real_memcpy(to, from, size);
}

WRAP(void *, memmove, void *to, const void *from, size_t size)
{
    copies(to, from, size);
    return __real_memmove(to, from, size);
}

WRAP(void *, memset, void *to, int byte, size_t size)
{
    allows(to, size, HOST_WRITE);
    return __real_memset(to, byte, size);
}

WRAP(void, bzero, void *to, size_t size)
{
    __wrap_memset(to, 0, size);
}

WRAP(int, memcmp, const void *left, const void *right, size_t size)
{
    allows(left, size, HOST_READ);
    allows(right, size, HOST_READ);
    return __real_memcmp(left, right, size);
}

WRAP(void *, memchr, const char *bytes, int byte, size_t size)
{
    char *const found = __real_memchr(bytes, byte, size);
    allows(bytes, found ? (size_t)(found - bytes) + 1 : size, HOST_READ);
    return found;
}

WRAP(size_t, strlen, const char *text)
{
    const size_t length = __real_strlen(text);
    allows(text, length + 1, HOST_READ);
    return length;
}

// The bytes of `text` that a function reads if it stops at the terminator or after `most`.
static size_t text_size(const char *text, size_t most)
{
    const size_t length = strnlen(text, most);
    return length < most ? length + 1 : most;
}

WRAP(char *, strcpy, char *to, const char *from)
{
    copies(to, from, __real_strlen(from) + 1);
    return __real_strcpy(to, from);
}

WRAP(char *, stpcpy, char *to, const char *from)
{
    copies(to, from, __real_strlen(from) + 1);
    return __real_stpcpy(to, from);
}

WRAP(char *, strdup, const char *text)
{
    __wrap_strlen(text);
    return __real_strdup(text);
}

WRAP(char *, strndup, const char *text, size_t most)
{
    allows(text, text_size(text, most), HOST_READ);
    return __real_strndup(text, most);
}

WRAP(char *, strchr, const char *text, int byte)
{
    char *const found = __real_strchr(text, byte);
    allows(text, (found ? (size_t)(found - text) : __real_strlen(text)) + 1, HOST_READ);
    return found;
}

WRAP(char *, strncpy, char *to, const char *from, size_t size)
{
    allows(from, text_size(from, size), HOST_READ);
    allows(to, size, HOST_WRITE);
    return __real_strncpy(to, from, size);
}

WRAP(char *, strcat, char *to, const char *from)
{
    copies(to + __wrap_strlen(to), from, __real_strlen(from) + 1);
    return __real_strcat(to, from);
}

WRAP(char *, strncat, char *to, const char *from, size_t most)
{
    allows(from, text_size(from, most), HOST_READ);
    allows(to + __wrap_strlen(to), strnlen(from, most) + 1, HOST_WRITE);
    return __real_strncat(to, from, most);
}

static void compares(const char *left, const char *right, size_t most)
{
    size_t same = 0;
    while (same < most && left[same] && left[same] == right[same])
        same++;
    allows(left, same + (same < most), HOST_READ);
    allows(right, same + (same < most), HOST_READ);
}

WRAP(int, strcmp, const char *left, const char *right)
{
    const int order = __real_strcmp(left, right);
    compares(left, right, SIZE_MAX);
    return order;
}

WRAP(int, strncmp, const char *left, const char *right, size_t most)
{
    const int order = __real_strncmp(left, right, most);
    compares(left, right, most);
    return order;
}

WRAP(int, puts, const char *text)
{
    __wrap_strlen(text);
    return __real_puts(text);
}

WRAP(int, fputs, const char *text, FILE *file)
{
    __wrap_strlen(text);
    return __real_fputs(text, file);
}

// Only the first byte of each string counts, since a precision may end it anywhere.
static void formats(const char *format, va_list arguments)
{
    int types[MOST_FORMATTED];
    const size_t count = parse_printf_format(format, MOST_FORMATTED, types);
    va_list next;
    va_copy(next, arguments);
    for (size_t i = 0; i < count && i < MOST_FORMATTED; i++) {
        if (types[i] == (PA_DOUBLE | PA_FLAG_LONG_DOUBLE))
            (void)va_arg(next, long double); // NOLINT(bugprone-branch-clone): the types differ
        else if (types[i] == PA_DOUBLE)
            (void)va_arg(next, double);
        else if (types[i] == PA_STRING)
            allows(va_arg(next, const char *), 1, HOST_READ);
        else
            (void)va_arg(next, uintptr_t);
    }
    va_end(next);
}

// `call` formats `arguments`, and may fill up to `room` bytes at `to`.
#define PRINTS(call, to, room)                                                                     \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    formats(format, arguments);                                                                    \
    const int length = (call);                                                                     \
    va_end(arguments);                                                                             \
    if (length >= 0)                                                                               \
        allows(to, (size_t)length + 1 > (room) ? (room) : (size_t)length + 1, HOST_WRITE);         \
    return length

WRAP(int, printf, const char *format, ...)
{
    PRINTS(vprintf(format, arguments), NULL, 0);
}

WRAP(int, fprintf, FILE *file, const char *format, ...)
{
    PRINTS(vfprintf(file, format, arguments), NULL, 0);
}

WRAP(int, sprintf, char *to, const char *format, ...)
{
    PRINTS(vsprintf(to, format, arguments), to, SIZE_MAX);
}

WRAP(int, snprintf, char *to, size_t size, const char *format, ...)
{
    PRINTS(vsnprintf(to, size, format, arguments), to, size);
}

WRAP(size_t, fread, void *to, size_t size, size_t count, FILE *file)
{
    const size_t got = __real_fread(to, size, count, file);
    allows(to, size * got, HOST_WRITE);
    return got;
}

WRAP(char *, fgets, char *to, int size, FILE *file)
{
    char *const line = __real_fgets(to, size, file);
    allows(to, line ? __real_strlen(line) + 1 : 0, HOST_WRITE);
    return line;
}

WRAP(size_t, fwrite, const void *from, size_t size, size_t count, FILE *file)
{
    allows(from, size * count, HOST_READ);
    return __real_fwrite(from, size, count, file);
}

WRAP(ssize_t, read, int fd, void *to, size_t size)
{
    const ssize_t got = __real_read(fd, to, size);
    allows(to, got > 0 ? (size_t)got : 0, HOST_WRITE);
    return got;
}

WRAP(ssize_t, write, int fd, const void *from, size_t size)
{
    allows(from, size, HOST_READ);
    return __real_write(fd, from, size);
}

WRAP(ssize_t, pread, int fd, void *to, size_t size, off_t offset)
{
    const ssize_t got = __real_pread(fd, to, size, offset);
    allows(to, got > 0 ? (size_t)got : 0, HOST_WRITE);
    return got;
}

WRAP(ssize_t, pwrite, int fd, const void *from, size_t size, off_t offset)
{
    allows(from, size, HOST_READ);
    return __real_pwrite(fd, from, size, offset);
}

WRAP(void, qsort, void *items, size_t count, size_t size, int (*order)(const void *, const void *))
{
    copies(items, items, count * size);
    __real_qsort(items, count, size, order);
}

// 0 for what malloc did not give: freeing that is AddressSanitizer's to report.
static size_t block_size(const void *block)
{
    return block && __sanitizer_get_ownership(block) ? __sanitizer_get_allocated_size(block) : 0;
}

// Memory that the driver may still use is never given back, so the program can safely go on.
WRAP(void, free, void *block)
{
    if (allows(block, block_size(block), HOST_FREE))
        __real_free(block);
}

WRAP(void *, realloc, void *block, size_t size)
{
    const size_t old_size = block_size(block);
    if (allows(block, old_size, HOST_FREE))
        return __real_realloc(block, size);
    void *const moved = __real_realloc(NULL, size);
    return moved ? __real_memcpy(moved, block, size < old_size ? size : old_size) : NULL;
}

WRAP(void *, reallocarray, void *block, size_t count, size_t size)
{
    size_t total;
    return __builtin_mul_overflow(count, size, &total) ? __real_reallocarray(block, count, size)
                                                       : __wrap_realloc(block, total);
}

WRAP(int, munmap, void *pages, size_t size)
{
    return allows(pages, size, HOST_FREE) ? __real_munmap(pages, size) : 0;
}
