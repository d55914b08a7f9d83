// The labs and the learner's standing; see syllabus.h.
#include "study/syllabus.h"

#include <string.h>

#include "core/files.h"
#include "core/kit.h"
#include "core/list.h"
#include "labs/catalog.h"
#include "labs/progress.h"
#include "labs/skeleton.h"
#include "render/terminal.h"

static void lesson_free(struct lesson *lesson)
{
    definition_free(lesson->lab);
    g_clear_pointer(&lesson->result, result_free);
    g_free(lesson);
}

void syllabus_refresh(const GPtrArray *syllabus)
{
    EACH (struct lesson, lesson, syllabus) {
        if (!lesson_passed(lesson) || !progress_covers(lesson->lab, lesson->result->files)) {
            g_clear_pointer(&lesson->result, result_free);
            lesson->result = progress_current(lesson->lab);
        }
        lesson->skipped = progress_note(lesson->lab, NOTE_SKIPPED) > 0;
    }
}

GPtrArray *syllabus_load(GError **error)
{
    g_autoptr(GPtrArray) folders = catalog_select((char *[]){NULL}, error);
    if (!folders)
        return NULL;
    g_autoptr(GPtrArray) syllabus = LIST(lesson_free);
    EACH (const char, folder, folders) {
        struct definition *const lab = definition_load(folder, error);
        if (!lab)
            return NULL;
        struct lesson *const lesson = g_new0(struct lesson, 1);
        lesson->lab = lab;
        g_ptr_array_add(syllabus, lesson);
    }
    syllabus_refresh(syllabus);
    return g_steal_pointer(&syllabus);
}

bool lesson_passed(const struct lesson *lesson)
{
    return lesson->result && lesson->result->status == STATUS_PASS;
}

bool lesson_skip(struct lesson *lesson, bool skipped, GError **error)
{
    if (lesson->skipped != skipped && !progress_set_note(lesson->lab, NOTE_SKIPPED, skipped, error))
        return false;
    lesson->skipped = skipped;
    return true;
}

bool lesson_untouched(const struct lesson *lesson)
{
    g_autofree char *work = catalog_work_folder(lesson->lab->folder, NULL);
    for (char **file = lesson->lab->files; *file; file++) {
        g_autofree char *path = g_build_filename(work, *file, NULL);
        g_autofree char *text = file_read_text(path, NULL);
        g_autofree char *skeleton = solution_edition(lesson->lab, *file, EDITION_SKELETON, NULL);
        if (!text || g_strcmp0(text, skeleton) != 0)
            return false;
    }
    return true;
}

struct lesson *syllabus_next(const GPtrArray *syllabus, const struct lesson *after)
{
    guint start = 0;
    if (after)
        g_ptr_array_find((GPtrArray *)syllabus, after, &start);
    struct lesson *first_skipped = NULL;
    for (guint i = 0; i < syllabus->len; i++) {
        struct lesson *const lesson = syllabus->pdata[(start + i) % syllabus->len];
        if (lesson == after || lesson_passed(lesson))
            continue;
        if (!lesson->skipped)
            return lesson;
        if (!first_skipped)
            first_skipped = lesson;
    }
    return first_skipped;
}

struct lesson *syllabus_choose(const GPtrArray *syllabus, const char *wanted, GError **error)
{
    if (!wanted) {
        struct lesson *const next = syllabus_next(syllabus, NULL);
        if (!next)
            refuse(error, "name a lab, by its number or its name", "every lab passes");
        return next;
    }
    g_autofree char *folder = catalog_find(wanted, error);
    EACH (struct lesson, lesson, syllabus)
        if (g_strcmp0(folder, lesson->lab->folder) == 0)
            return lesson;
    return NULL;
}

static void print_standing(const struct lesson *lesson)
{
    if (lesson_passed(lesson))
        say(stdout, INK_GOOD, "%7s", "pass");
    else if (lesson->skipped)
        say(stdout, INK_CAUTION, "%7s", "skipped");
    else if (lesson->result)
        say(stdout, INK_BAD, "%3u/%d", result_score(lesson->result), FULL_SCORE);
    else
        say(stdout, INK_PLAIN, "%7s", progress_exists(lesson->lab) ? "edited" : "-");
}

void print_syllabus(const GPtrArray *syllabus, const struct lesson *current)
{
    int name_width = 0;
    EACH (const struct lesson, lesson, syllabus)
        name_width = MAX(name_width, (int)strlen(lesson->lab->name));
    const char *unit = NULL;
    EACH (const struct lesson, lesson, syllabus) {
        const struct definition *const lab = lesson->lab;
        if (g_strcmp0(unit, lab->unit) != 0)
            say(stdout, INK_STRONG, "%s%s\n", unit ? "\n" : "", lab->unit);
        unit = lab->unit;
        say(stdout, INK_STRONG, lesson == current ? "> " : "  ");
        print_standing(lesson);
        say(stdout, lesson == current ? INK_STRONG : INK_PLAIN, "  %-*s  %s", name_width, lab->name,
            lab->title);
        say(stdout, INK_PLAIN, " (%s)\n", lab->length);
    }
}

void print_progress(const GPtrArray *syllabus, const struct lesson *current)
{
    unsigned passed = 0;
    putchar('[');
    EACH (const struct lesson, lesson, syllabus) {
        passed += lesson_passed(lesson);
        if (lesson_passed(lesson))
            say(stdout, INK_GOOD, "#");
        else if (lesson == current)
            say(stdout, INK_STRONG, ">");
        else
            say(stdout, lesson->skipped ? INK_CAUTION : INK_PLAIN, lesson->skipped ? "s" : "-");
    }
    printf("] %u of %u labs passed", passed, syllabus->len);
}

void print_lesson_title(const struct lesson *lesson)
{
    say(stdout, INK_STRONG, "Lab %02u: %s", lesson->lab->number, lesson->lab->title);
    say(stdout, INK_PLAIN, " (%s)\n\n", lesson->lab->length);
}

void print_directions(const struct lesson *lesson)
{
    const struct definition *const lab = lesson->lab;
    g_autofree char *page = kit_path("build/book/%s.html", lab->name);
    g_autofree char *source = catalog_chapter(lab->folder);
    g_autofree char *chapter = path_shown(g_file_test(page, G_FILE_TEST_EXISTS) ? page : source);
    say(stdout, INK_STRONG, " read:");
    say(stdout, INK_PLAIN, " %s\n", chapter);
    g_autofree char *work = catalog_work_folder(lab->folder, NULL);
    for (char **file = lab->files; *file; file++) {
        g_autofree char *path = g_build_filename(work, *file, NULL);
        g_autofree char *shown = path_shown(path);
        say(stdout, INK_STRONG, file == lab->files ? " edit:" : "      ");
        say(stdout, INK_PLAIN, " %s\n", shown);
    }
}
