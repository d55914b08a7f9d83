// Packs and unpacks a launch's memories; see shipment.h.
#include "simulate/shipment.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 128, COMPARED_BYTES = 256 };

// A run of bytes that is contiguous both in this process and in the cargo.
struct piece {
    unsigned char *address;
    size_t size;
    size_t place;
};

static void add_piece(struct shipment *shipment, struct piece piece)
{
    piece.place = shipment->size;
    g_array_append_val(shipment->pieces, piece);
    shipment->size += piece.size;
}

static size_t next_place(struct shipment *shipment)
{
    return shipment->size = (shipment->size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

static size_t place_rows(struct shipment *shipment, const struct view *view)
{
    const size_t place = next_place(shipment);
    const size_t row_bytes = view->size / view->extent[1] / view->extent[2];
    for (size_t z = 0; z < view->extent[2]; z++)
        for (size_t y = 0; y < view->extent[1]; y++)
            add_piece(shipment, (struct piece){.address = view_start(view) + z * view->slice_pitch +
                                                          y * view->row_pitch,
                                               .size = row_bytes});
    return place;
}

// Views come in order of address, so only the last piece can overlap this one.
static size_t place_whole(struct shipment *shipment, const struct view *view)
{
    GArray *const pieces = shipment->pieces;
    struct piece *const last =
        pieces->len ? &g_array_index(pieces, struct piece, pieces->len - 1) : NULL;
    const size_t into = last ? (uintptr_t)view_start(view) - (uintptr_t)last->address : 0;
    if (!last || into >= last->size) {
        const size_t place = next_place(shipment);
        add_piece(shipment, (struct piece){.address = view_start(view), .size = view->size});
        return place;
    }
    last->size = MAX(last->size, into + view->size);
    shipment->size = last->place + last->size;
    return last->place + into;
}

static int compare_starts(const void *a, const void *b)
{
    const uintptr_t first = (uintptr_t)view_start(*(const struct view *const *)a);
    const uintptr_t second = (uintptr_t)view_start(*(const struct view *const *)b);
    return (first > second) - (first < second);
}

struct shipment shipment_plan(const struct view *views, unsigned count)
{
    struct shipment shipment = {.views = views,
                                .count = count,
                                .places = g_new0(size_t, count),
                                .pieces = g_array_new(FALSE, FALSE, sizeof(struct piece))};
    g_autoptr(GPtrArray) whole = g_ptr_array_new();
    for (unsigned i = 0; i < count; i++)
        if (views[i].identity && !view_is_padded(&views[i]))
            g_ptr_array_add(whole, (void *)&views[i]);
    g_ptr_array_sort(whole, compare_starts);
    for (unsigned i = 0; i < whole->len; i++) {
        const struct view *const view = whole->pdata[i];
        shipment.places[view - views] = place_whole(&shipment, view);
    }
    for (unsigned i = 0; i < count; i++)
        if (view_is_padded(&views[i]))
            shipment.places[i] = place_rows(&shipment, &views[i]);
    return shipment;
}

void shipment_clear(struct shipment *shipment)
{
    g_free(shipment->places);
    g_array_unref(shipment->pieces);
    free(shipment->cargo.bytes);
}

bool shipment_pack(struct shipment *shipment)
{
    if (!cargo_allocate(&shipment->cargo, shipment->size))
        return false;
    size_t end = 0;
    for (unsigned i = 0; i < shipment->pieces->len; i++) {
        const struct piece *const piece = &g_array_index(shipment->pieces, struct piece, i);
        memset(shipment->cargo.bytes + end, 0, piece->place - end);
        memcpy(shipment->cargo.bytes + piece->place, piece->address, piece->size);
        end = piece->place + piece->size;
    }
    return true;
}

static void store_changes(unsigned char *to, const unsigned char *before,
                          const unsigned char *after, size_t size)
{
    for (size_t start = 0; start < size; start += COMPARED_BYTES) {
        const size_t end = MIN(start + COMPARED_BYTES, size);
        if (memcmp(before + start, after + start, end - start) == 0)
            continue;
        for (size_t i = start; i < end; i++)
            if (before[i] != after[i])
                to[i] = after[i];
    }
}

void shipment_unpack(const struct shipment *shipment, const struct cargo *returned)
{
    if (returned->size != shipment->cargo.size)
        return;
    for (unsigned i = 0; i < shipment->pieces->len; i++) {
        const struct piece *const piece = &g_array_index(shipment->pieces, struct piece, i);
        store_changes(piece->address, shipment->cargo.bytes + piece->place,
                      returned->bytes + piece->place, piece->size);
    }
}
