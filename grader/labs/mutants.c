// Makes and grades mutants; see mutants.h.
#include "labs/mutants.h"

#include <string.h>

#include "core/files.h"
#include "core/list.h"
#include "core/text.h"
#include "grade/grade.h"
#include "labs/catalog.h"
#include "labs/skeleton.h"
#include "render/terminal.h"
#include "run/cleanup.h"

// Put before each mutant. A plain operation gives what its atomic would.
#define PRELUDE                                                                                    \
    "#define dropped(...) 0\n"                                                                     \
    "#define plain_inc(p) ((*(p))++)\n"                                                            \
    "#define plain_dec(p) ((*(p))--)\n"                                                            \
    "#define plain_add(p, v) ((*(p) += (v)) - (v))\n"                                              \
    "#define plain_sub(p, v) ((*(p) -= (v)) + (v))\n"                                              \
    "#define plain_or(p, v) (*(p) |= (v))\n"                                                       \
    "#define plain_and(p, v) (*(p) &= (v))\n"                                                      \
    "#define plain_xchg(p, v) (*(p) = (v))\n"                                                      \
    "#define plain_min(p, v) (*(p) = *(p) < (v) ? *(p) : (v))\n"                                   \
    "#define plain_max(p, v) (*(p) = *(p) > (v) ? *(p) : (v))\n"                                   \
    "#define plain_load(p, ...) (*(global uint *)(p))\n"                                           \
    "#define plain_store(p, v, ...) (*(global uint *)(p) = (v))\n"                                 \
    "#define plain_fetch_add(p, v, ...) plain_add((global uint *)(p), v)\n"                        \
    "#line 1\n"

static const struct {
    const char *name, *pattern, *replacement;
} operators[] = {
    {"drop a barrier", "\\b(work_group_barrier|barrier|wait_group_events)(?=\\()", "dropped"},
    {"drop a fence", "\\b((read_|write_)?mem_fence|atomic_work_item_fence)(?=\\()", "dropped"},
    {"swap a flag", "CLK_LOCAL_MEM_FENCE", "CLK_GLOBAL_MEM_FENCE"},
    {"swap a flag", "CLK_GLOBAL_MEM_FENCE", "CLK_LOCAL_MEM_FENCE"},
    {"swap a flag", "memory_order_(release|acquire|acq_rel|seq_cst)", "memory_order_relaxed"},
    {"swap a flag", "memory_scope_device", "memory_scope_work_group"},
    {"swap a flag", "CL_MAP_READ\\b", "CL_MAP_WRITE_INVALIDATE_REGION"},
    {"swap a flag", "CL_MAP_WRITE\\w*", "CL_MAP_READ"},
    {"swap a flag", "CL_MEM_READ_ONLY", "CL_MEM_WRITE_ONLY"},
    {"swap a flag", "CL_MEM_WRITE_ONLY", "CL_MEM_READ_ONLY"},
    {"make an atomic plain",
     "\\batomic_(inc|dec|add|sub|or|and|xchg|min|max|load|store|fetch_add)(_explicit)?(?=\\()",
     "plain_\\1"},
    {"shift a bound", "(?<= )([<>])(?=\\s)", "\\1="},
    {"shift a bound", "(?<= )([<>])=(?=\\s)", "\\1"},
    {"drop a commit", "\\b(work_group_)?commit_(read|write)_pipe(?=\\()", "dropped"},
    {"drop an unmap", "\\bclEnqueue(UnmapMemObject|SVMUnmap)(?=\\()", "dropped"},
    {"drop a wait", "\\b(clWaitForEvents|clFinish|clFlush)(?=\\()", "dropped"},
    {"drop a wait", "\\bCL_TRUE\\b", "CL_FALSE"},
    // A wait list is the two arguments before the last, or in a map before the last two.
    {"drop an event",
     "(\\bclEnqueue(?!Map)\\w+\\((?:[^;]*?,)?)(?!\\s*0,)[^,;]+,[^,;]+(,[^,;()]+\\)+;)",
     "\\1 0, NULL\\2"},
    {"drop an event",
     "(\\bclEnqueueMap\\w+\\([^;]*?,)(?!\\s*0,)[^,;]+,[^,;]+(,[^,;]+,[^,;()]+\\)+;)",
     "\\1 0, NULL\\2"},
};

static void mutant_free(struct mutant *mutant)
{
    g_free(mutant->name);
    g_free(mutant->text);
    g_free(mutant);
}

// Null for a place in a comment.
static char *name_place(const char *file, const char *operator, const char * text, int start,
                        const GPtrArray *earlier)
{
    g_autofree char *line = text_line(text, text_line_number(text, text + start));
    const char *const before = g_strrstr_len(text, start, "\n");
    char *const comment = strstr(line, "//");
    if (comment && comment - line < text + start - (before ? before + 1 : text))
        return NULL;
    if (comment)
        *comment = '\0';
    g_autofree char *stem = g_strdup_printf("%s: %s: %s [", file, operator, g_strstrip(line));
    unsigned number = 1;
    EACH (const struct mutant, mutant, earlier)
        number += g_str_has_prefix(mutant->name, stem);
    return g_strdup_printf("%s%u]", stem, number);
}

GPtrArray *mutants_of(const char *file, const char *text)
{
    GPtrArray *const mutants = LIST(mutant_free);
    for (size_t i = 0; i < G_N_ELEMENTS(operators); i++) {
        g_autoptr(GRegex) pattern = g_regex_new(operators[i].pattern, G_REGEX_RAW, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            int start;
            int end;
            g_match_info_fetch_pos(match, 0, &start, &end);
            char *const name = name_place(file, operators[i].name, text, start, mutants);
            if (!name)
                continue;
            g_autofree char *changed =
                g_match_info_expand_references(match, operators[i].replacement, NULL);
            struct mutant *const mutant = g_new(struct mutant, 1);
            *mutant = (struct mutant){
                name, g_strdup_printf(PRELUDE "%.*s%s%s", start, text, changed, text + end)};
            g_ptr_array_add(mutants, mutant);
        }
    }
    return mutants;
}

// Null if the mutant went as it should. A mutant that does not compile has tested nothing.
static const char *complaint_about(const struct result *result, bool explained)
{
    if (!result || result->status == STATUS_INCOMPLETE || result_has(result, "compile-error") ||
        result_has(result, "kernel-compile-error"))
        return "could not be graded";
    if (result->status == STATUS_PASS)
        return explained ? NULL : "survives";
    return explained ? "is in survivors.txt, but fails" : NULL;
}

static struct result *grade_mutant(const struct definition *lab, const char *file,
                                   const struct mutant *mutant, guint64 seed)
{
    g_autofree char *from = scratch_folder(NULL);
    g_autofree char *path = g_build_filename(from, lab->name, file, NULL);
    struct result *const result =
        from && solution_write(lab, EDITION_ANSWER, from, NULL) &&
                file_write(path, mutant->text, NULL)
            ? grade_lab(lab->folder,
                        &(struct grade_options){
                            .from = from, .seed = seed, .untimed = true, .first_error_only = true},
                        NULL)
            : NULL;
    scratch_remove(from);
    return result;
}

void mutate_lab(const struct definition *lab, guint64 seed, unsigned counts[2])
{
    g_autofree char *folder = catalog_solution_folder(lab->folder);
    g_autofree char *path = g_build_filename(folder, "survivors.txt", NULL);
    g_autofree char *explanations = file_read_text(path, NULL);
    unsigned survivors = 0;
    for (char **file = lab->files; *file; file++) {
        g_autofree char *answer = solution_edition(lab, *file, EDITION_ANSWER, NULL);
        g_autoptr(GPtrArray) mutants = mutants_of(*file, answer ? answer : "");
        EACH (const struct mutant, mutant, mutants) {
            g_autofree char *paragraph = g_strconcat(mutant->name, "\n    ", NULL);
            const bool explained = explanations && strstr(explanations, paragraph);
            g_autoptr(Result) result = grade_mutant(lab, *file, mutant, seed);
            const char *const complaint = complaint_about(result, explained);
            counts[complaint == NULL]++;
            survivors += explained;
            if (complaint)
                say(stdout, INK_BAD, "%s: this mutant %s:\n%s\n", lab->name, complaint,
                    mutant->name);
        }
    }
    say(stdout, INK_PLAIN, "%s: %u survivors are shown to be right\n", lab->name, survivors);
}
