// Looks addresses up with libdw; see symbols.h.
#include "run/symbols.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>
#include <glib.h>
#include <stdbool.h>
#include <string.h>
#include <unistd.h>

// make compiles our own code under relative names; the grader compiles a user's under absolute ones.
static bool is_ours(Dwarf_Die *unit)
{
    const char *const name = dwarf_diename(unit);
    return !name || g_str_has_prefix(name, "common/") || g_str_has_prefix(name, "grader/") ||
           strstr(name, "/libsanitizer/");
}

static char *source_of(Dwarf *dwarf, Dwarf_Addr address, unsigned *line)
{
    // Units are walked, because clang writes no index of their addresses.
    Dwarf_CU *cursor = NULL;
    Dwarf_Die unit;
    while (dwarf_get_units(dwarf, cursor, &cursor, NULL, NULL, &unit, NULL) == 0) {
        if (dwarf_haspc(&unit, address) <= 0)
            continue;
        Dwarf_Line *const row = dwarf_getsrc_die(&unit, address);
        const char *const file = dwarf_linesrc(row, NULL, NULL);
        int number = 0;
        if (!file || is_ours(&unit) || g_str_has_prefix(file, "/usr/include/") ||
            dwarf_lineno(row, &number) != 0)
            return NULL;
        Dwarf_Attribute attribute;
        const char *const folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
        *line = (unsigned)number;
        return g_canonicalize_filename(file, folder && folder[0] == '/' ? folder : NULL);
    }
    return NULL;
}

char *symbols_line(const char *frame, unsigned *line)
{
    const char *const plus = frame ? strrchr(frame, '+') : NULL;
    if (!plus || strstr(frame, "/libfenceline-"))
        return NULL;
    g_autofree char *module = g_strndup(frame, (size_t)(plus - frame));
    if (!g_file_test(module, G_FILE_TEST_IS_REGULAR))
        return NULL;
    const int fd = open(module, O_RDONLY | O_CLOEXEC);
    Dwarf *const dwarf = dwarf_begin(fd, DWARF_C_READ);
    char *const path = dwarf ? source_of(dwarf, g_ascii_strtoull(plus + 1, NULL, 16), line) : NULL;
    dwarf_end(dwarf);
    close(fd);
    return path;
}
