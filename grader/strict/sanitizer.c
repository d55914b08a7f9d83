// See sanitizer.h.
#include "strict/sanitizer.h"

// Null in a program built without the sanitizer.
__attribute__((weak)) void *__asan_region_is_poisoned(uintptr_t start, size_t size);
__attribute__((weak)) void __asan_loadN(uintptr_t start, size_t size);
__attribute__((weak)) void __asan_storeN(uintptr_t start, size_t size);

static uintptr_t first_forbidden(uintptr_t start, size_t size)
{
    return __asan_region_is_poisoned ? (uintptr_t)__asan_region_is_poisoned(start, size) : 0;
}

bool sanitizer_forbids(uintptr_t address)
{
    return first_forbidden(address, 1);
}

void sanitize_region(const struct region *bytes, enum host_access access)
{
    for (size_t row = 0; bytes->start && row < bytes->rows * bytes->slices; row++) {
        const uintptr_t start = region_row(bytes, row);
        const uintptr_t bad = first_forbidden(start, bytes->width);
        if (bad)
            (access == HOST_READ ? __asan_loadN : __asan_storeN)(bad, start + bytes->width - bad);
    }
}

void sanitize(const void *start, size_t size, enum host_access access)
{
    const struct region bytes = region_run((uintptr_t)start, size);
    sanitize_region(&bytes, access);
}
