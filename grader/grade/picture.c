// Draws arrays with libpng; see picture.h. A cell of three or more channels is a colour; any other
// is grey. Values are stretched over the range of the expected ones, and small arrays enlarged.
#include "grade/picture.h"

#include <errno.h>
#include <math.h>
#include <png.h>

#include "grade/compare.h"

enum { LEAST_SIDE = 256, GUTTER = 8, RGB = 3, WHITE = 255 };

struct canvas {
    const struct problem_array *array;
    size_t zoom, width, height;
    double low, high;
    unsigned char *pixels;
};

static struct canvas open_canvas(const struct problem_array *array, const void *model,
                                 size_t panels)
{
    const struct array *const shape = &array->shape;
    struct canvas canvas = {array, MAX(LEAST_SIDE / MAX(shape->width, shape->height), 1),
                            .low = INFINITY, .high = -INFINITY};
    canvas.width = panels * (shape->width * canvas.zoom + GUTTER) - GUTTER;
    canvas.height = shape->height * canvas.zoom;
    canvas.pixels = (unsigned char *)g_strnfill(canvas.width * canvas.height * RGB, (char)WHITE);
    for (size_t i = 0; i < array->count; i++) {
        canvas.low = fmin(canvas.low, element_value(model, shape->type, i));
        canvas.high = fmax(canvas.high, element_value(model, shape->type, i));
    }
    return canvas;
}

// With null `values`, wrong cells are red and unwritten ones blue, on black.
static unsigned char shade(const struct canvas *canvas, const void *values, size_t cell,
                           size_t colour)
{
    const struct array *const shape = &canvas->array->shape;
    if (!values) {
        for (size_t i = cell * shape->channels; i < (cell + 1) * shape->channels; i++)
            if (element_state(canvas->array, i) != ELEMENT_RIGHT)
                return colour == (element_state(canvas->array, i) == ELEMENT_WRONG ? 0 : 2)
                           ? WHITE
                           : WHITE / 3;
        return 0;
    }
    const double value = element_value(
        values, shape->type, cell * shape->channels + (shape->channels >= RGB ? colour : 0));
    return (unsigned char)(WHITE *
                           fmin(fmax((value - canvas->low) / (canvas->high - canvas->low), 0), 1));
}

static void paint(const struct canvas *canvas, size_t panel, const void *values)
{
    const size_t cells = canvas->array->shape.width;
    const size_t left = panel * (cells * canvas->zoom + GUTTER);
    for (size_t y = 0; y < canvas->height; y++)
        for (size_t x = 0; x < cells * canvas->zoom; x++)
            for (size_t colour = 0; colour < RGB; colour++)
                canvas->pixels[(y * canvas->width + left + x) * RGB + colour] =
                    shade(canvas, values, y / canvas->zoom * cells + x / canvas->zoom, colour);
}

// Frees the canvas.
static char *save(const struct canvas *canvas, const char *folder, const char *name, GError **error)
{
    g_autofree unsigned char *pixels = canvas->pixels;
    g_autofree char *path = g_strdup_printf("%s/%s.png", folder, name);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .format = PNG_FORMAT_RGB,
                       .width = (png_uint_32)canvas->width,
                       .height = (png_uint_32)canvas->height};
    if (g_mkdir_with_parents(folder, 0777) == 0 &&
        png_image_write_to_file(&image, path, 0, pixels, 0, NULL))
        return g_steal_pointer(&path);
    unable(error, "free some space, or get permission to write there", "cannot write %s: %s", path,
           g_strerror(errno));
    return NULL;
}

char *picture_write(const struct problem_array *array, const void *values, const char *folder,
                    const char *name, GError **error)
{
    const struct canvas canvas =
        open_canvas(array, values == array->actual ? array->expected : values, 1);
    paint(&canvas, 0, values);
    return save(&canvas, folder, name, error);
}

char *picture_write_difference(const struct problem_array *array, const char *folder,
                               const char *name, GError **error)
{
    const void *const panels[] = {array->expected, array->actual, NULL};
    const struct canvas canvas = open_canvas(array, array->expected, G_N_ELEMENTS(panels));
    for (size_t i = 0; i < G_N_ELEMENTS(panels); i++)
        paint(&canvas, i, panels[i]);
    return save(&canvas, folder, name, error);
}
