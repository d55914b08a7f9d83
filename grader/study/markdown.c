// Markdown for terminals; see markdown.h. It knows only what the book's own pages use.
#include "study/markdown.h"

#include <string.h>
#include <sys/ioctl.h>

#include "core/kit.h"
#include "core/text.h"
#include "render/terminal.h"
#include "study/listing.h"

enum { NARROWEST = 30, USUAL_WIDTH = 80, WIDEST = 100 };

struct page {
    FILE *out;
    const char *folder;
    GString *paragraph; // gathered, and not yet printed
    unsigned indent;    // of its first line
    unsigned hang;      // of its further lines
    unsigned column;    // where the first line starts
    enum ink ink;
    bool begun, gap; // something has been printed; a blank line is owed before more is
};

// Text less its mark-up, and an enum ink for each of its bytes.
struct inked {
    GString *text, *inks;
};

unsigned prose_width(FILE *out)
{
    struct winsize size = {0};
    if (ioctl(fileno(out), TIOCGWINSZ, &size) != 0 || size.ws_col == 0)
        return USUAL_WIDTH;
    return CLAMP(size.ws_col, NARROWEST, WIDEST);
}

static void add_inked(struct inked *inked, const char *text, size_t length, enum ink ink)
{
    g_string_append_len(inked->text, text, (gssize)length);
    while (length--)
        g_string_append_c(inked->inks, (char)ink);
}

static void add_spans(struct inked *inked, const char *text, enum ink ink);

// A link with no text shows the name at the end of its target, as in [](finding:local-race).
static void add_link(struct inked *inked, const GMatchInfo *match, enum ink ink)
{
    g_autofree char *label = g_match_info_fetch_named(match, "label");
    g_autofree char *target = g_match_info_fetch_named(match, "target");
    const char *const colon = strchr(target, ':');
    if (*label)
        add_spans(inked, label, ink);
    else if (colon)
        add_inked(inked, colon + 1, strlen(colon + 1), INK_MARGIN);
    else
        add_spans(inked, "the figure", ink);
}

static void add_spans(struct inked *inked, const char *text, enum ink ink)
{
    static GRegex *span;
    if (!span)
        span = g_regex_new(
            "`[^`]+`|\\\\[[:punct:]]|(?<!\\w)(\\*\\*?)(?<stressed>[^\\s*].*?)(?<!\\s)\\1"
            "|\\[(?<label>[^][]*)\\]\\((?<target>[^)\\s]+)\\)",
            G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int done = 0;
    for (g_regex_match(span, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        int start;
        int end;
        g_match_info_fetch_pos(match, 0, &start, &end);
        add_inked(inked, text + done, (size_t)(start - done), ink);
        g_autofree char *stressed = g_match_info_fetch_named(match, "stressed");
        if (text[start] == '`')
            add_inked(inked, text + start, (size_t)(end - start), INK_MARGIN);
        else if (text[start] == '\\')
            add_inked(inked, text + start + 1, 1, ink);
        else if (text[start] == '*')
            add_spans(inked, stressed, INK_STRONG);
        else
            add_link(inked, match, ink);
        done = end;
    }
    add_inked(inked, text + done, strlen(text + done), ink);
}

static void print_word(FILE *out, const struct inked *inked, size_t start, size_t end)
{
    const char *const inks = inked->inks->str;
    for (size_t at = start; start < end; start = at) {
        while (at < end && inks[at] == inks[start])
            at++;
        say(out, (enum ink)inks[start], "%.*s", (int)(at - start), inked->text->str + start);
    }
}

static void begin_block(struct page *page)
{
    if (page->begun && page->gap)
        fputc('\n', page->out);
    page->begun = true;
    page->gap = false;
}

static void end_paragraph(struct page *page)
{
    if (page->paragraph->len == 0)
        return;
    begin_block(page);
    g_autoptr(GString) text = g_string_new("");
    g_autoptr(GString) inks = g_string_new("");
    struct inked inked = {text, inks};
    add_spans(&inked, page->paragraph->str, page->ink);
    const long width = prose_width(page->out);
    long column = page->column;
    bool first = true;
    for (size_t at = 0, end; text->str[at += strspn(text->str + at, " ")]; at = end) {
        end = at + strcspn(text->str + at, " ");
        const long length = g_utf8_strlen(text->str + at, (gssize)(end - at));
        const bool wraps = !first && column + 1 + length > width;
        const unsigned spaces = wraps ? page->hang : first ? page->indent : 1;
        fprintf(page->out, "%s%*s", wraps ? "\n" : "", (int)spaces, "");
        print_word(page->out, &inked, at, end);
        column = (wraps ? 0 : column) + spaces + length;
        first = false;
    }
    fputc('\n', page->out);
    g_string_truncate(page->paragraph, 0);
    page->ink = INK_PLAIN;
}

static void end_block(struct page *page)
{
    end_paragraph(page);
    page->gap = true;
}

void print_hanging(FILE *out, const char *text, unsigned column)
{
    g_autoptr(GString) paragraph = g_string_new(text);
    end_paragraph(
        &(struct page){.out = out, .paragraph = paragraph, .hang = column, .column = column});
}

void print_code(FILE *out, const char *code)
{
    g_auto(GStrv) lines = g_strsplit(code, "\n", -1);
    for (char **line = lines; *line; line++)
        say(out, INK_PLAIN, "%s%s\n", **line ? "    " : "", *line);
}

static void print_listing(const struct page *page, const char *directive)
{
    g_auto(GStrv) words = text_words(directive);
    if (!words[0])
        return;
    g_autofree char *path = strchr(words[0], '/') || !page->folder
                                ? kit_path("%s", words[0])
                                : g_build_filename(page->folder, words[0], NULL);
    g_autofree char *code = listing_of(path, (const char *const *)words + 1);
    say(page->out, INK_MARGIN, "  %s%s\n", words[0], code ? ":" : " (a listing: see the book)");
    if (code)
        print_code(page->out, code);
}

// `line` opens a fenced block. Gives the block's last line.
static char **print_fenced(struct page *page, char **line)
{
    const char *const fence = *line + strspn(*line, " ");
    g_autofree char *closing = g_strndup(fence, strspn(fence, "`"));
    const char *const info = fence + strspn(fence, "`{. ");
    g_autofree char *kind = g_strndup(info, strcspn(info, " }"));
    g_autoptr(GString) body = g_string_new("");
    while (line[1] && !g_str_has_prefix(line[1] + strspn(line[1], " "), closing))
        g_string_append_printf(body, "%s\n", *++line);
    g_strchomp(body->str);
    begin_block(page);
    if (strcmp(kind, "listing") == 0)
        print_listing(page, body->str);
    else if (strcmp(kind, "transcript") == 0)
        say(page->out, INK_MARGIN, "    (the book shows the output of: %s)\n", body->str);
    else if (g_strv_contains((const char *[]){"diagram", "draw", "plot", "svg", NULL}, kind))
        say(page->out, INK_MARGIN, "    (a figure: see the book)\n");
    else
        print_code(page->out, body->str);
    page->gap = true;
    return line[1] ? line + 1 : line;
}

// `line` is a fence of a box, whose attributes may go on over more lines. Gives the last of them.
static char **enter_box(struct page *page, char **line)
{
    static const char *const titles[] = {"Predict", "Question", "Answer", "Rule", "Note", "CUDA"};
    const char *const kind = *line + strspn(*line, ": {.");
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        if (g_ascii_strncasecmp(kind, titles[i], strlen(titles[i])) == 0)
            g_string_printf(page->paragraph, "**%s:** ", titles[i]);
    page->indent = page->hang = 0;
    if (strchr(*line, '{'))
        while (line[1] && !g_str_has_suffix(g_strchomp(*line), "}"))
            line++;
    return line;
}

// The length of a list item's marker with its space, or 0.
static unsigned marker_length(const char *text)
{
    const size_t digits = strspn(text, "0123456789");
    if (digits > 0 && g_str_has_prefix(text + digits, ". "))
        return (unsigned)digits + 2;
    return g_str_has_prefix(text, "- ") || g_str_has_prefix(text, "* ") ? 2 : 0;
}

static void add_prose(struct page *page, const char *line)
{
    const unsigned indent = (unsigned)strspn(line, " ");
    const unsigned marker = marker_length(line + indent);
    // In a plain paragraph, a line that starts with a number only happens to.
    if (marker > 0 && (page->hang > 0 || !g_ascii_isdigit(line[indent])))
        end_paragraph(page);
    if (page->paragraph->len == 0) {
        page->indent = indent;
        page->hang = indent + marker;
    }
    g_string_append_printf(page->paragraph, "%s ", line + indent);
}

static void print_heading(struct page *page, const char *line)
{
    const char *const title = line + strspn(line, "# ");
    g_string_append_len(page->paragraph, title, (gssize)strcspn(title, "{"));
    page->indent = page->hang = 0;
    page->ink = INK_STRONG;
    end_block(page);
}

void print_markdown(FILE *out, const char *text, const char *folder)
{
    g_autofree char *printable = text_printable(text);
    g_auto(GStrv) lines = g_strsplit(printable, "\n", -1);
    g_autoptr(GString) paragraph = g_string_new("");
    struct page page = {.out = out, .folder = folder, .paragraph = paragraph};
    for (char **line = lines; *line; line++) {
        const char *const start = *line + strspn(*line, " ");
        const bool fenced = g_str_has_prefix(start, "```");
        const bool box = g_str_has_prefix(start, ":::");
        const bool heading = **line == '#' && (*line)[strspn(*line, "#")] == ' ';
        if (fenced || box || heading || !*start)
            end_block(&page);
        if (fenced) {
            line = print_fenced(&page, line);
        } else if (box) {
            line = enter_box(&page, line);
        } else if (heading) {
            print_heading(&page, *line);
        } else if (*start == '|' && paragraph->len == 0) {
            begin_block(&page);
            say(out, INK_PLAIN, "%s\n", *line);
        } else if (*start) {
            add_prose(&page, *line);
        }
    }
    end_paragraph(&page);
}
