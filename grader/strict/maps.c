// The life of a map, and its rules for other commands; see maps.h.
#include "strict/maps.h"

#include "strict/call.h"
#include "strict/counters.h"
#include "strict/transfers.h"

// Closed maps keep their shadows for a while, so that a late access is caught and harms nothing.
enum { MOST_CLOSED = 256, MOST_CLOSED_BYTES = 64 << 20 };

static struct ranges open_by_address;
static GQueue closed;
static size_t closed_bytes;

struct mapping *mapping_new(struct memory *memory, cl_map_flags flags, struct region place)
{
    struct mapping *const mapping = g_new(struct mapping, 1);
    *mapping =
        (struct mapping){.pins = 1, .memory = object_pin(memory), .flags = flags, .place = place};
    return mapping;
}

struct mapping *mapping_pin(struct mapping *mapping)
{
    mapping->pins++;
    return mapping;
}

// Flags of 0 are valid, and drivers take them as reading and writing.
bool mapping_writes(const struct mapping *mapping)
{
    return mapping->flags != CL_MAP_READ;
}

static void leave_object(struct mapping *mapping)
{
    struct memory *const root = mapping->memory->root;
    ranges_remove(&root->open_maps[mapping_writes(mapping)], &mapping->by_place);
    ranges_remove(&root->mapped_objects[mapping_writes(mapping)], &mapping->by_object);
}

void mapping_unpin(struct mapping *mapping)
{
    if (--mapping->pins > 0)
        return;
    leave_object(mapping);
    guard_lower(&mapping->guard);
    guard_lower(&mapping->margins[0]);
    guard_lower(&mapping->margins[1]);
    g_clear_pointer(&mapping->shadow, shadow_release);
    command_unpin(mapping->map);
    object_unpin(mapping->memory);
    g_free(mapping->written);
    g_free(mapping);
}

static void count_map(const struct mapping *mapping, bool blocking)
{
    const struct site *const site = mapping->map->site;
    const size_t bytes = region_bytes(&mapping->place);
    const bool invalidates = mapping->flags == CL_MAP_WRITE_INVALIDATE_REGION;
    mapping->map->bytes = invalidates ? 0 : bytes;
    count(COUNTER_maps, 1, site);
    count(COUNTER_image_maps, memory_is_image(mapping->memory), site);
    count(COUNTER_svm_maps, !mapping->memory->type, site);
    count(COUNTER_nonblocking_maps, !blocking, site);
    count(COUNTER_bytes_mapped, bytes, site);
    count(COUNTER_bytes_mapped_in, mapping_writes(mapping) ? bytes : 0, site);
    count(COUNTER_bytes_mapped_out, mapping->flags & CL_MAP_READ ? bytes : 0, site);
    count(COUNTER_bytes_mapped_both_ways, mapping_writes(mapping) && !invalidates ? bytes : 0,
          site);
    count(COUNTER_bytes_invalidated, invalidates ? bytes : 0, site);
}

void mapping_open(struct mapping *mapping, struct command *map, bool blocking)
{
    const struct region *const host = &mapping->host;
    mapping->map = command_pin(map);
    map->mapping = mapping_pin(mapping);
    mapping->memory->map_count++;
    ranges_add(&open_by_address, &mapping_pin(mapping)->by_address, host->start, region_end(host),
               mapping);
    if (mapping->flags == CL_MAP_WRITE_INVALIDATE_REGION && guards_see_host()) {
        mapping->unwritten = region_end(host) - host->start;
        mapping->written = g_malloc0(mapping->unwritten / CHAR_BIT + 1);
    }
    if (mapping->shadow)
        mapping_guard(mapping);
    // Memory that backs an object is the host's to spoil only once the map is complete.
    else if (blocking && mapping->flags == CL_MAP_WRITE_INVALIDATE_REGION)
        region_poison(host);
    count_map(mapping, blocking);
    access_add(map, (struct access){mapping->memory, mapping->place, .reads = true,
                                    .writes = mapping_writes(mapping)});
}

// For what shows only in the contents, where no hook saw the store.
static void report_store(const char *code, const struct mapping *mapping, const char *wrongly)
{
    if (!report_is_new(code, mapping->map->site))
        return;
    json_t *const finding = news_finding(code, "the map of %s was written %s",
                                         object_name(&mapping->memory->object), wrongly);
    report_mark(finding, mapping->map->site, "mapped here");
    report_mark(finding, mapping->unmapped, "unmapped here");
    news_note(finding, "the contents show it; the line of the store is not known");
    news_send(finding);
}

static bool has_changed(const struct mapping *mapping)
{
    return mapping->digest && mapping->digest != region_digest(&mapping->host);
}

// Ends the host's use. The pin of open_by_address passes to the caller.
static void end_for_host(struct mapping *mapping, const struct site *site)
{
    mapping->unmapped = site;
    mapping->memory->map_count--;
    mapping->memory->root->host.unmapped = site;
    ranges_remove(&open_by_address, &mapping->by_address);
    g_clear_pointer(&mapping->written, g_free);
    mapping_update_guard(mapping);
    mapping_judge_padding(mapping);
    if (mapping->shadow && !shadow_margins_intact(mapping->shadow))
        report_store("map-out-of-range", mapping, "outside its range");
}

static void close_mapping(struct mapping *mapping, struct command *unmap)
{
    end_for_host(mapping, unmap->site);
    unmap->mapping = mapping;
    unmap->bytes = mapping_writes(mapping) ? region_bytes(&mapping->place) : 0;
    // Memory that backs an object may already be the device's again.
    if (mapping->shadow && has_changed(mapping))
        report_store("map-read-only", mapping, "though it is only for reading");
    const bool is_still = mapping->shadow && mapping->map->finished &&
                          !mapping->map->queue->shared && !transfers_use(&mapping->host);
    mapping->digest = is_still ? region_digest(&mapping->host) : 0;
    access_add(unmap, (struct access){mapping->memory, mapping->place, .reads = true,
                                      .writes = mapping_writes(mapping)});
}

struct mapping *mapping_claim(struct call *call, const struct memory *memory, const void *pointer)
{
    LOCKED;
    struct found found;
    ranges_find(&open_by_address, (uintptr_t)pointer, (uintptr_t)pointer + 1, &found);
    for (size_t i = 0; i < found.count; i++) {
        struct mapping *const mapping = found.owners[i];
        if (mapping->memory == memory && mapping->host.start == (uintptr_t)pointer &&
            !mapping->claimed) {
            mapping->claimed = true;
            return mapping_pin(mapping);
        }
    }
    call_refuse(call, CL_INVALID_VALUE);
    call_explain(call,
                 memory->map_count ? "no open map of %s gave this pointer" : "%s is not mapped",
                 object_name(&memory->object));
    return NULL;
}

void mapping_settle(const struct call *call, struct mapping *mapping, struct command *unmap)
{
    if (!mapping)
        return;
    LOCKED;
    mapping->claimed = false;
    if (!call->error && !mapping->unmapped)
        close_mapping(mapping, unmap);
    mapping_unpin(mapping);
}

static void check_overlap(const struct mapping *mapping, const struct ranges *others)
{
    struct found found;
    ranges_find(others, mapping->place.start, region_end(&mapping->place), &found);
    for (size_t i = 0; i < found.count; i++) {
        const struct mapping *const other = found.owners[i];
        if (!regions_overlap(&mapping->place, &other->place) ||
            !report_is_new("map-overlap", other->map->site))
            continue;
        json_t *const finding =
            news_finding("map-overlap", "two maps of %s overlap, and %s for writing",
                         object_name(&mapping->memory->object),
                         mapping_writes(mapping) == mapping_writes(other) ? "both are" : "one is");
        const struct mapping *const both[] = {mapping, other};
        for (size_t j = 0; j < G_N_ELEMENTS(both); j++)
            news_mark(finding,
                      news_host_mark(&both[j]->map->site->stack, "bytes %zu to %zu are mapped here",
                                     both[j]->place.start, region_end(&both[j]->place) - 1));
        news_send(finding);
    }
}

static void enter_object(struct mapping *mapping)
{
    const struct memory *const memory = mapping->memory;
    struct memory *const root = memory->root;
    const bool writes = mapping_writes(mapping);
    check_overlap(mapping, &root->open_maps[true]);
    if (writes)
        check_overlap(mapping, &root->open_maps[false]);
    const struct span place = {mapping->place.start, region_end(&mapping->place)};
    // A map takes all of a buffer or an image from the device, but only its own part of SVM.
    const struct span taken =
        memory->type ? (struct span){memory->offset, memory->offset + memory->size} : place;
    ranges_add(&root->open_maps[writes], &mapping->by_place, place.start, place.end, mapping);
    ranges_add(&root->mapped_objects[writes], &mapping->by_object, taken.start, taken.end, mapping);
}

void mapping_admit(struct command *command)
{
    struct mapping *const mapping = command->mapping;
    if (command->class == COMMAND_MAP) {
        if (!mapping->abandoned && (mapping->memory->type || memory_is_coarse_svm(mapping->memory)))
            enter_object(mapping);
        return;
    }
    leave_object(mapping);
    if (mapping->shadow || mapping_writes(mapping))
        transfers_check_order(&(struct touch){mapping->host, HOST_WRITE, command});
    if (command_precedes(mapping->map, command) || !report_is_new("command-race", command->site))
        return;
    json_t *const finding =
        news_finding("command-race", "nothing orders the unmap of %s after its map",
                     object_name(&mapping->memory->object));
    report_mark(finding, command->site, "unmapped here");
    report_mark(finding, mapping->map->site, "mapped here, without blocking");
    news_send(finding);
}

void mapping_finish(struct command *command, bool surely)
{
    struct mapping *const mapping = command->mapping;
    if (!surely || !mapping->shadow)
        return;
    if (command->class == COMMAND_MAP) {
        if (!mapping_writes(mapping) && !mapping->unmapped)
            mapping->digest = region_digest(&mapping->host);
        return;
    }
    if (has_changed(mapping))
        report_store("map-expired", mapping, "after it had ended");
    if (mapping->map->finished && !transfers_use(&mapping->host))
        shadow_spoil(mapping->shadow);
}

static void check_closed(void *closed_mapping, void *unused G_GNUC_UNUSED)
{
    const struct mapping *const mapping = closed_mapping;
    if (shadow_still_spoiled(mapping->shadow))
        return;
    report_store("map-expired", mapping, "after it had ended");
    shadow_spoil(mapping->shadow);
}

void maps_check_closed(void)
{
    g_queue_foreach(&closed, check_closed, NULL);
}

static void keep_closed(struct mapping *mapping)
{
    if (!mapping->shadow)
        return;
    g_queue_push_tail(&closed, mapping_pin(mapping));
    closed_bytes += region_bytes(&mapping->host);
    while (closed.length > MOST_CLOSED || (closed.length > 1 && closed_bytes > MOST_CLOSED_BYTES)) {
        struct mapping *const oldest = g_queue_pop_head(&closed);
        closed_bytes -= region_bytes(&oldest->host);
        check_closed(oldest, NULL);
        mapping_unpin(oldest);
    }
}

void mapping_retire(struct command *command)
{
    if (command->class == COMMAND_MAP)
        mapping_update_guard(command->mapping);
    else
        keep_closed(command->mapping);
}

static void report_in_use(struct mapping *mapping, const struct access *access)
{
    const struct command *const command = access->command;
    const bool is_partial_svm = !access->memory->type && command->class == COMMAND_KERNEL &&
                                mapping->place.width < mapping->memory->size;
    const bool is_sure = !is_partial_svm && (mapping_writes(mapping) || !access->guessed);
    mapping->was_intruded_on |= is_sure;
    if (!report_is_new(is_sure ? "mapped-in-use" : "mapped-in-use, perhaps", mapping->map->site))
        return;
    json_t *const finding = news_finding(
        "mapped-in-use", "%s %s %s while it is mapped for %s",
        command->kernel ? command->kernel : command->site->call, access->writes ? "writes" : "uses",
        object_name(&access->memory->object), mapping_writes(mapping) ? "writing" : "reading");
    report_mark(finding, command->site, "enqueued here");
    report_mark(finding, mapping->map->site,
                mapping->memory == access->memory
                    ? "mapped here"
                    : "an object that shares its bytes is mapped here");
    news_note(finding, "the unmap must come before this command runs");
    if (is_sure)
        news_send(finding);
    else
        report_guess(finding);
}

bool maps_allow(const struct access *access)
{
    const struct memory *const memory = access->memory;
    const struct region used = memory->type ? memory_run(memory, 0, memory->size) : access->bytes;
    struct found found;
    ranges_find(&memory->root->mapped_objects[true], used.start, region_end(&used), &found);
    if (found.count == 0 && access->writes)
        ranges_find(&memory->root->mapped_objects[false], used.start, region_end(&used), &found);
    if (found.count > 0)
        report_in_use(found.owners[0], access);
    return found.count == 0;
}

// How far a map covers host memory from `at`, which is in its span. Between its rows lie an image's
// other pixels, unless it has the whole width: then that is padding, which the program may touch.
static uintptr_t covered_until(const struct mapping *mapping, uintptr_t at)
{
    const struct memory *const memory = mapping->memory;
    const struct region *const host = &mapping->host;
    if (!memory_is_image(memory) || host->width == memory->pixels[0] * memory->element)
        return region_end(host);
    if (!region_touches(host, at, at + 1))
        return at;
    return at + host->width - (at - host->start) % host->slice_pitch % host->row_pitch;
}

bool maps_judge(const struct memory *root, const struct touch *touch, uintptr_t *start,
                uintptr_t end)
{
    while (*start < end) {
        struct found found;
        ranges_find(&open_by_address, *start, *start + 1, &found);
        struct mapping *permitting = NULL, *refusing = NULL;
        for (size_t i = 0; i < found.count && !permitting; i++) {
            struct mapping *const mapping = found.owners[i];
            if (mapping->memory->root == root && covered_until(mapping, *start) > *start)
                *(mapping_permits(mapping, touch, false) ? &permitting : &refusing) = mapping;
        }
        if (!permitting)
            return !refusing || mapping_permits(refusing, touch, true);
        *start = covered_until(permitting, *start);
    }
    return true;
}

static void report_open(const struct mapping *mapping, const struct site *released)
{
    if (fault_has_struck() || !report_is_new("map-left-open", mapping->map->site))
        return;
    json_t *const finding = news_finding("map-left-open", "a map of %s is never unmapped",
                                         object_name(&mapping->memory->object));
    report_as_hygiene(finding);
    report_mark(finding, mapping->map->site, "mapped here");
    report_mark(finding, released, "released here, still mapped");
    news_send(finding);
}

// Lists the open maps below `node`: all of them, which a search would not give.
static void list_open(const struct range *node, GPtrArray *list)
{
    for (; node; node = node->children[1]) {
        list_open(node->children[0], list);
        g_ptr_array_add(list, node->owner);
    }
}

void maps_abandon(struct memory *memory)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    if (memory->map_count > 0)
        list_open(open_by_address.root, open);
    for (guint i = 0; i < open->len; i++) {
        struct mapping *const mapping = open->pdata[i];
        if (mapping->memory != memory)
            continue;
        if (memory->type)
            report_open(mapping, memory->object.released);
        mapping->abandoned = true;
        end_for_host(mapping, memory->object.released);
        leave_object(mapping);
        keep_closed(mapping);
        mapping_unpin(mapping);
    }
}

void maps_report_open(uint64_t after)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    list_open(open_by_address.root, open);
    for (guint i = 0; i < open->len; i++) {
        struct mapping *const mapping = open->pdata[i];
        mapping_judge_padding(mapping);
        if (mapping->map->id > after)
            report_open(mapping, NULL);
    }
}
