// Errors with a cause and a fix; see error.h.
#include "core/error.h"

#include <string.h>

#define FIX_SEPARATOR "\n  fix: "

static GQuark domain(void)
{
    return g_quark_from_static_string("fenceline");
}

G_GNUC_PRINTF(4, 0)
static void set_error(GError **error, enum status status, const char *fix, const char *format,
                      va_list arguments)
{
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    g_set_error(error, domain(), (int)status, "%s" FIX_SEPARATOR "%s", cause, fix);
}

bool refuse(GError **error, const char *fix, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(error, STATUS_USAGE, fix, format, arguments);
    va_end(arguments);
    return false;
}

bool unable(GError **error, const char *fix, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_error(error, STATUS_INCOMPLETE, fix, format, arguments);
    va_end(arguments);
    return false;
}

char *error_cause(const GError *error)
{
    const char *const end = g_strrstr(error->message, FIX_SEPARATOR);
    return end ? g_strndup(error->message, (size_t)(end - error->message))
               : g_strdup(error->message);
}

char *error_fix(const GError *error)
{
    const char *const start = g_strrstr(error->message, FIX_SEPARATOR);
    return start ? g_strdup(start + strlen(FIX_SEPARATOR)) : NULL;
}

enum status error_status(const GError *error)
{
    if (error->domain == domain())
        return (enum status)error->code;
    return error->domain == G_OPTION_ERROR ? STATUS_USAGE : STATUS_INCOMPLETE;
}

bool not_the_users(GError **error, const GError *cause)
{
    g_set_error_literal(error, domain(), STATUS_INCOMPLETE, cause->message);
    return false;
}
