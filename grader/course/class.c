// A class and its students; see class.h.
#include "course/class.h"

#include <string.h>

#include "core/list.h"
#include "core/text.h"
#include "run/cleanup.h"

enum { LONGEST_SLUG = 60 };

static void piece_free(struct piece *piece)
{
    g_free(piece->folder);
    g_free(piece->key);
    g_free(piece->first_code);
    g_free(piece);
}

static void student_free(struct student *student)
{
    g_free(student->id);
    g_free(student->name);
    g_free(student->label);
    g_free(student->clone);
    g_ptr_array_unref(student->sections);
    g_ptr_array_unref(student->parts);
    g_ptr_array_unref(student->pieces);
    g_ptr_array_unref(student->remarks);
    g_free(student);
}

struct class *class_new(struct course *course, const char *device, const char *out, GError **error)
{
    g_autoptr(Class) class = g_new(struct class, 1);
    *class = (struct class){
        .course = course,
        .device = device,
        .scratch = scratch_folder(error),
        .students = LIST(student_free),
        .remarks = LIST(g_free),
    };
    class->out = out ? out : class->scratch;
    return class->scratch ? g_steal_pointer(&class) : NULL;
}

void class_free(struct class *class)
{
    g_ptr_array_unref(class->students);
    g_ptr_array_unref(class->remarks);
    g_clear_pointer(&class->roster.rows, g_ptr_array_unref);
    course_free(class->course);
    scratch_remove(class->scratch);
    g_free(class->scratch);
    g_free(class);
}

// Composed, as macOS stores names decomposed.
static char *tidy_name(const char *name)
{
    g_autofree char *printable = g_strdelimit(text_printable(name), "\n\t", ' ');
    return g_utf8_normalize(printable, -1, G_NORMALIZE_NFC);
}

struct student *class_student(struct class *class, const char *id, const char *name)
{
    g_autofree char *tidy_id = tidy_name(id);
    EACH (struct student, student, class->students)
        if (strcmp(student->id, tidy_id) == 0)
            return student;
    struct student *const student = g_new(struct student, 1);
    *student = (struct student){
        .id = g_steal_pointer(&tidy_id),
        .name = tidy_name(name),
        .parts = LIST(upload_part_free),
        .pieces = LIST(piece_free),
        .sections = g_ptr_array_new(),
        .remarks = LIST(g_free),
    };
    g_ptr_array_add(class->students, student);
    return student;
}

void class_label_students(struct class *class)
{
    EACH (struct student, student, class->students) {
        bool shared = false;
        EACH (const struct student, other, class->students)
            shared |= other != student && strcmp(other->name, student->name) == 0;
        student->label = shared || !*student->name
                             ? g_strdup_printf("%s (%s)", student->name, roster_id(class, student))
                             : g_strdup(student->name);
    }
}

void student_remark(struct student *student, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_ptr_array_add(student->remarks, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

const struct piece *student_piece(const struct student *student, const struct definition *lab)
{
    EACH (const struct piece, piece, student->pieces)
        if (piece->lab == lab)
            return piece;
    return NULL;
}

char *student_slug(const struct student *student)
{
    g_autofree char *ascii = g_str_to_ascii(student->id, "C");
    g_strcanon(ascii, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_", '_');
    if (strcmp(ascii, student->id) == 0 && strlen(ascii) <= LONGEST_SLUG && g_ascii_isalnum(*ascii))
        return g_steal_pointer(&ascii);
    return g_strdup_printf("%.*s.%08x", LONGEST_SLUG, ascii + strspn(ascii, "-"),
                           (unsigned)text_hash_number(student->id));
}
