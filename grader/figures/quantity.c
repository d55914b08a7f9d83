// Writes numbers with units; see quantity.h.
#include "figures/quantity.h"

#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

static const double largest_whole = 1e5;

struct quantity quantity(double value, const char *unit)
{
    static const char *const decimal[] = {"p", "n", "µ", "m", "", "k", "M", "G", "T", "P"};
    static const char *const binary[] = {"", "", "", "", "", "Ki", "Mi", "Gi", "Ti", "Pi"};
    enum { NO_PREFIX = 4 };
    const bool bytes = strcmp(unit, "B") == 0;
    const bool bare = !*unit && fabs(value) < largest_whole;
    const double base = bytes ? 1024 : 1000;
    int prefix = NO_PREFIX;
    // 999.5 would be rounded to four digits.
    for (; !bare && fabs(value) >= base - 0.5 && prefix + 1 < (int)G_N_ELEMENTS(decimal); prefix++)
        value /= base;
    for (; strcmp(unit, "s") == 0 && value != 0 && fabs(value) < 0.9995 && prefix > 0; prefix--)
        value *= base;
    // A unit that is a word, such as "keys/s", stands apart from its prefix.
    const bool word = prefix != NO_PREFIX && g_ascii_islower(unit[0]) && g_ascii_islower(unit[1]);
    struct quantity result;
    g_snprintf(result.text, sizeof result.text, "%.*g%s%s%s%s", fabs(value) < 999.5 ? 3 : 5,
               fabs(value) < 999.5 ? value : round(value), *unit && !word ? " " : "",
               (bytes ? binary : decimal)[prefix], word ? " " : "", unit);
    return result;
}

struct quantity counted(double count, const char *one, const char *many)
{
    struct quantity result;
    g_snprintf(result.text, sizeof result.text, "%.10g %s", count, count == 1 ? one : many);
    return result;
}
