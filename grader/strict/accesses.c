// Finds conflicting commands that nothing orders; see accesses.h.
#include "strict/accesses.h"

#include "strict/backing.h"
#include "strict/counters.h"
#include "strict/maps.h"
#include "strict/suspects.h"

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

static bool covers(const struct access *one, const struct access *other)
{
    return !is_launch(one) && one->bytes.start <= other->bytes.start &&
           region_end(&one->bytes) >= region_end(&other->bytes) &&
           region_bytes(&one->bytes) >= region_bytes(&other->bytes);
}

static void judge_conflict(const struct access *earlier, const struct access *later)
{
    if (earlier->guessed || later->guessed)
        report_race(earlier, later, RACE_GUESSED);
    else if ((!is_launch(earlier) && !is_launch(later)) ||
             later->memory->type == CL_MEM_OBJECT_PIPE ||
             (covers(earlier, later) && earlier->writes) ||
             (covers(later, earlier) && later->writes))
        report_race(earlier, later, RACE_CERTAIN);
    else
        suspects_add(earlier, later);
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
            judge_conflict(found.owners[i], access);
}

static void admit(struct access *access)
{
    struct memory *const memory = access->memory, *const root = memory->root;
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

void accesses_finish(const struct command *command)
{
    for (guint i = 0; command->accesses && i < command->accesses->len; i++)
        backing_check_alive(command->accesses->pdata[i]);
}
