// Judges each access through a mapped pointer; see maps.h.
#include "strict/maps.h"

static const char *name_of(const struct mapping *mapping)
{
    return object_name(&mapping->memory->object);
}

// A finding with its first marks.
static json_t *start_finding(const char *code, const struct mapping *mapping,
                             const struct touch *touch, const char *wrongly, const char *label)
{
    json_t *const finding =
        news_finding(code, "the map of %s is %s %s", name_of(mapping), touch_verb(touch), wrongly);
    touch_mark(finding, touch);
    report_mark(finding, mapping->unmapped, mapping->abandoned ? "released here" : "unmapped here");
    report_mark(finding, mapping->map->site, label);
    news_fact(finding, "offset",
              json_integer((intptr_t)(touch->bytes.start - mapping->host.start)));
    return finding;
}

static void report(const char *code, const struct mapping *mapping, const struct touch *touch,
                   const char *wrongly, const char *label, const char *note)
{
    if (!report_is_new(code, mapping->map->site))
        return;
    json_t *const finding = start_finding(code, mapping, touch, wrongly, label);
    news_note(finding, "%s", note);
    news_send(finding);
}

// Copying whole rows with their padding is fine. One run of just the pixels' size ignores the pitch.
static bool takes_rows_as_packed(const struct region *host, const struct region *bytes)
{
    return bytes->start == host->start && bytes->rows * bytes->slices == 1 &&
           bytes->width == region_bytes(host) && host->row_pitch > host->width &&
           bytes->width % host->row_pitch != 0 && bytes->width % host->row_pitch != host->width;
}

static json_t *outside_finding(const struct mapping *mapping, const struct touch *touch)
{
    const struct region *const host = &mapping->host;
    json_t *const finding =
        start_finding("map-out-of-range", mapping, touch, "outside its range", "mapped here");
    const intptr_t first = (intptr_t)(touch->bytes.start - host->start);
    const intptr_t last = (intptr_t)(region_end(&touch->bytes) - 1 - host->start);
    if (takes_rows_as_packed(host, &touch->bytes))
        news_note(
            finding,
            "this is %zu bytes in one piece; rows hold %zu and start %zu apart (the row pitch)",
            touch->bytes.width, host->width, host->row_pitch);
    else if (memory_is_image(mapping->memory))
        news_note(finding,
                  "this is byte %td; rows hold %zu bytes and start %zu apart (the row pitch)",
                  first, host->width, host->row_pitch);
    else
        news_note(finding, "this is bytes %td to %td from the pointer; the map holds %zu", first,
                  last, host->width);
    return finding;
}

// The padding between an image's rows is the program's to touch, but only a loop over the whole
// map, pitch and all, means to. Whether this was one is known when the map ends.
static void track_padding(struct mapping *mapping, const struct touch *touch, bool in_padding)
{
    if (touch->bytes.start <= mapping->host.start + mapping->swept)
        mapping->swept = MAX(mapping->swept, region_end(&touch->bytes) - mapping->host.start);
    if (in_padding && !mapping->stray)
        mapping->stray = outside_finding(mapping, touch);
}

void mapping_judge_padding(struct mapping *mapping)
{
    g_autoptr(json_t) stray = g_steal_pointer(&mapping->stray);
    if (stray && mapping->host.start + mapping->swept < region_end(&mapping->host) &&
        report_is_new("map-out-of-range", mapping->map->site))
        news_send(g_steal_pointer(&stray));
}

static bool has_bit(const unsigned char *bits, size_t index)
{
    return bits[index / CHAR_BIT] >> index % CHAR_BIT & 1;
}

// Notes a store to an invalidated map. False for a load of nothing but bytes never stored. Stores
// by code without hooks are not seen, so the bytes must also still hold their poison.
static bool track_invalidated(struct mapping *mapping, const struct touch *touch)
{
    const uintptr_t base = mapping->host.start, start = MAX(touch->bytes.start, base);
    const uintptr_t end = MIN(region_end(&touch->bytes), region_end(&mapping->host));
    for (size_t at = start - base; at < end - base; at++) {
        if (has_bit(mapping->written, at) && touch->access == HOST_READ)
            return true;
        if (!has_bit(mapping->written, at) && touch->access != HOST_READ) {
            mapping->written[at / CHAR_BIT] |= 1 << at % CHAR_BIT;
            mapping->unwritten--;
        }
    }
    if (touch->access == HOST_READ)
        return !holds_poison(start, end);
    if (mapping->unwritten == 0) {
        g_clear_pointer(&mapping->written, g_free);
        mapping_update_guard(mapping);
    }
    return true;
}

bool mapping_permits(struct mapping *mapping, const struct touch *touch, bool reports)
{
    if (!(touch->by ? command_precedes(mapping->map, touch->by) : mapping->map->retired)) {
        g_autofree char *what = g_strdup_printf("the map of %s", name_of(mapping));
        if (reports)
            report_too_early("map-not-ready", what, mapping->map, touch);
        return false;
    }
    if (touch->access != HOST_READ && !mapping_writes(mapping)) {
        if (reports)
            report("map-read-only", mapping, touch, "though it is only for reading",
                   "mapped with CL_MAP_READ here",
                   "the specification implies this rule: the unmap need not copy anything back");
        return false;
    }
    if (mapping->written && !track_invalidated(mapping, touch)) {
        if (reports)
            report("map-invalidated", mapping, touch, "where the host has written nothing",
                   "mapped with CL_MAP_WRITE_INVALIDATE_REGION here",
                   "that flag gives up the old contents; CL_MAP_WRITE keeps them");
        return false;
    }
    return true;
}

static bool judge_shadow(void *owner, const struct touch *touch)
{
    struct mapping *const mapping = owner;
    const uintptr_t start = touch->bytes.start, end = region_end(&touch->bytes);
    if (mapping->unmapped) {
        report("map-expired", mapping, touch, "after it has ended", "mapped here",
               "the pointer is void from the moment that the unmap is enqueued");
        return false;
    }
    if (start < mapping->shadow->start || end > mapping->shadow->end ||
        takes_rows_as_packed(&mapping->host, &touch->bytes)) {
        if (report_is_new("map-out-of-range", mapping->map->site))
            news_send(outside_finding(mapping, touch));
        return false;
    }
    const bool in_padding = !region_touches(&mapping->host, start, end);
    track_padding(mapping, touch, in_padding);
    return in_padding || mapping_permits(mapping, touch, true);
}

void mapping_guard(struct mapping *mapping)
{
    const struct shadow *const shadow = mapping->shadow;
    mapping->guard = mapping->margins[0] = mapping->margins[1] =
        (struct guard){.judge = judge_shadow, .owner = mapping, .hears_reads = true};
    guard_raise(&mapping->margins[0], shadow->first, shadow->start);
    guard_raise(&mapping->guard, shadow->start, shadow->end);
    guard_raise(&mapping->margins[1], shadow->end, shadow->last);
}

void mapping_update_guard(struct mapping *mapping)
{
    const bool reads_are_free = mapping->map->retired && !mapping->unmapped && !mapping->written &&
                                !memory_is_image(mapping->memory);
    guard_hear(&mapping->guard, !reads_are_free, !(reads_are_free && mapping_writes(mapping)));
}
