// Gives each instruction the line of the source that findings and counters name; see decode.h.
#include <llvm-c/DebugInfo.h>
#include <string.h>

#include "engine/decode.h"

static char *file_of(LLVMMetadataRef location)
{
    unsigned length;
    const char *const name =
        LLVMDIFileGetFilename(LLVMDIScopeGetFile(LLVMDILocationGetScope(location)), &length);
    g_autofree char *path = g_strndup(name, length);
    return g_path_get_basename(path);
}

uint32_t decode_site(struct decoder *decoder, uint32_t line)
{
    void *site;
    if (g_hash_table_lookup_extended(decoder->sites, GUINT_TO_POINTER(line), NULL, &site))
        return GPOINTER_TO_UINT(site);
    g_hash_table_insert(decoder->sites, GUINT_TO_POINTER(line),
                        GUINT_TO_POINTER(decoder->lines->len));
    g_array_append_val(decoder->lines, line);
    return decoder->lines->len - 1;
}

// The line is the innermost that is the source's own. An instruction that has none keeps that of
// the one before.
void decode_locate(struct decoder *decoder, LLVMValueRef instruction)
{
    for (LLVMMetadataRef at = LLVMInstructionGetDebugLoc(instruction); at;
         at = LLVMDILocationGetInlinedAt(at)) {
        g_autofree char *file = file_of(at);
        if (strcmp(file, RUNTIME_FILE) != 0 &&
            g_hash_table_contains(decoder->program->own_files, file)) {
            if (LLVMDILocationGetLine(at) != 0)
                decoder->site = decode_site(decoder, LLVMDILocationGetLine(at));
            return;
        }
    }
}
