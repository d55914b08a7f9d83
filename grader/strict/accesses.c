// Finds conflicting commands that nothing orders; see accesses.h.
#include "strict/accesses.h"

#include "strict/backing.h"
#include "strict/counters.h"
#include "strict/maps.h"

static struct ranges *set_of(const struct access *access)
{
    return access->writes ? &access->memory->root->writers : &access->memory->root->readers;
}

static void access_free(void *owned)
{
    g_autofree struct access *access = owned;
    struct memory *const root = access->memory->root;
    ranges_remove(set_of(access), &access->range);
    if (--root->users == 0 && !object_is_alive(&root->object))
        backing_end(root);
    object_unpin(access->memory);
}

void access_add(struct command *command, struct access access)
{
    if (!access.memory)
        return;
    access.command = command;
    object_pin(access.memory);
    access.memory->root->users++;
    backing_compare(access.memory->root, command);
    if (!command->accesses)
        command->accesses = g_ptr_array_new_with_free_func(access_free);
    g_ptr_array_add(command->accesses, g_memdup2(&access, sizeof access));
}

void accesses_drop(struct command *command)
{
    g_clear_pointer(&command->accesses, g_ptr_array_unref);
}

const struct command *accesses_any(const struct memory *root)
{
    for (const GList *link = root->users ? pending_commands()->tail : NULL; link;
         link = link->prev) {
        const struct command *const command = link->data;
        for (guint i = 0; command->accesses && i < command->accesses->len; i++)
            if (((struct access *)command->accesses->pdata[i])->memory->root == root)
                return command;
    }
    return NULL;
}

void report_guess(json_t *finding)
{
    news_severity(finding, "warning");
    news_note(finding, "the kernel's code was not inspected; if it only reads the argument, "
                       "declare the parameter const");
    if (in_lab())
        json_decref(finding);
    else
        news_send(finding);
}

static bool is_launch(const struct access *access)
{
    return access->command->class == COMMAND_KERNEL;
}

// Which bytes a launch touches is not known. This tells whether the program shows signs of sharing
// the object out in parts, so that the two may well keep to different bytes.
static bool may_be_disjoint(const struct access *one, const struct access *other)
{
    if (!is_launch(one))
        return is_launch(other) && may_be_disjoint(other, one);
    if (one->memory->type == CL_MEM_OBJECT_PIPE)
        return false;
    if (is_launch(other))
        return one->offset_launch || other->offset_launch || (!one->reads && !other->reads) ||
               (one->argument == other->argument && one->values != other->values &&
                g_str_equal(one->command->kernel, other->command->kernel)) ||
               one->memory != other->memory || one->memory->root->transferred_in_parts;
    const bool covers = other->bytes.start <= one->bytes.start &&
                        region_end(&other->bytes) >= region_end(&one->bytes) &&
                        region_bytes(&other->bytes) >= region_bytes(&one->bytes);
    return !covers && (one->offset_launch || one->memory != other->memory ||
                       one->memory->root->transferred_in_parts);
}

static void mark_access(json_t *finding, const struct access *access)
{
    const struct command *const command = access->command;
    news_mark(finding, news_host_mark(&command->site->stack, "%s %s it",
                                      command->kernel ? command->kernel : "this command",
                                      access->writes ? "writes" : "reads"));
}

static void report_race(const struct access *earlier, const struct access *later)
{
    const bool is_sure = !earlier->guessed && !later->guessed && !may_be_disjoint(earlier, later);
    // A missing edge shows again in all that follows either end. A doubt must not hide a certainty.
    const char *const key = is_sure ? "command-race" : "command-race, perhaps";
    if (!report_is_new(key, earlier->command->site) ||
        (later->command->site != earlier->command->site &&
         !report_is_new(key, later->command->site)))
        return;
    json_t *const finding =
        news_finding("command-race", "two commands use %s, and nothing orders them",
                     object_name(&later->memory->object));
    mark_access(finding, later);
    mark_access(finding, earlier);
    report_mark(finding, earlier->command->polled, "this query does not synchronise");
    news_note(finding, "they are on %s: put the first one's event in the second one's wait list",
              earlier->command->queue == later->command->queue ? "an out-of-order queue"
                                                               : "different queues");
    if (earlier->guessed || later->guessed) {
        report_guess(finding);
        return;
    }
    if (!is_sure) {
        news_severity(finding, "warning");
        news_note(finding, "if they keep to different bytes, sub-buffers would say so");
    }
    news_send(finding);
}

static bool conflict(const struct access *earlier, const struct access *later)
{
    // Maps that meet are maps.c's to judge.
    if (earlier->command->class == COMMAND_MAP &&
        (later->command->class == COMMAND_MAP || later->command->class == COMMAND_UNMAP))
        return false;
    return !command_precedes(earlier->command, later->command) &&
           regions_overlap(&earlier->bytes, &later->bytes);
}

static void check_against(const struct ranges *set, const struct access *access)
{
    struct found found;
    ranges_find(set, access->bytes.start, region_end(&access->bytes), &found);
    for (size_t i = 0; i < found.count; i++)
        if (conflict(found.owners[i], access))
            report_race(found.owners[i], access);
}

static void admit(struct access *access)
{
    struct memory *const memory = access->memory, *const root = memory->root;
    if (!is_launch(access) && access->bytes.start > memory->offset)
        root->transferred_in_parts = true;
    if ((root->flags & CL_MEM_ALLOC_HOST_PTR) && first_this_round(&root->counted_in_use))
        count(COUNTER_alloc_host_bytes, root->size, access->command->site);
    if (root->host.address && root->type)
        backing_check_use(access);
    root->used = true;
    if (!access->reads && !access->writes)
        return;
    const struct mapping *const mapping = access->command->mapping;
    if (mapping ? !mapping->was_intruded_on : maps_allow(access)) {
        check_against(&root->writers, access);
        if (access->writes)
            check_against(&root->readers, access);
    }
    ranges_add(set_of(access), &access->range, access->bytes.start, region_end(&access->bytes),
               access);
}

void accesses_admit(struct command *command)
{
    for (guint i = 0; command->accesses && i < command->accesses->len; i++)
        admit(command->accesses->pdata[i]);
}
