// Guards the source or target of a pending transfer; see transfers.h.
#include "strict/transfers.h"

#include "strict/call.h"
#include "strict/sanitizer.h"

// For report_is_new: a call that has had any finding about its host memory.
#define ANY_CONFLICT "transfer"

// Digests taken in an earlier era mean nothing.
static uint64_t era;

static bool conflicts(const struct transfer *transfer, const struct touch *touch)
{
    return (transfer->touch.access != HOST_READ || touch->access != HOST_READ) &&
           regions_overlap(&transfer->touch.bytes, &touch->bytes);
}

static void report_conflict(const struct transfer *transfer, const struct touch *touch)
{
    const struct command *const command = transfer->touch.by;
    const bool is_source = transfer->touch.access == HOST_READ;
    g_autofree char *what =
        g_strdup_printf("the %s of %s", is_source ? "source" : "target", command->site->call);
    const char *const code = is_source ? "source-in-use" : "target-not-ready";
    report_is_new(ANY_CONFLICT, command->site);
    report_too_early(touch->access == HOST_FREE ? "freed-in-use" : code, what, command, touch);
}

// A variable whose block has ended is gone as surely as freed memory, though no call said so.
static bool has_vanished(const struct transfer *transfer)
{
    return !transfer->blocking && sanitizer_forbids(transfer->touch.bytes.start);
}

static void report_vanished(const struct transfer *transfer)
{
    const struct site *const site = transfer->touch.by->site;
    if (fault_has_struck() || !report_is_new(ANY_CONFLICT, site))
        return;
    json_t *const finding =
        news_finding("freed-in-use", "the %s of %s is gone before the host has waited",
                     transfer->touch.access == HOST_READ ? "source" : "target", site->call);
    report_mark(finding, site, "enqueued here, without blocking");
    news_note(finding,
              "make the call blocking, or wait before a local variable's block ends, or a free");
    news_send(finding);
}

// Other commands are judged when they are admitted, by transfers_check_order.
static bool judge(void *owner, const struct touch *touch)
{
    if (touch->by || !conflicts(owner, touch))
        return true;
    if (has_vanished(owner))
        report_vanished(owner);
    else
        report_conflict(owner, touch);
    return false;
}

static struct transfer *transfer_of(const struct guard *guard)
{
    return guard->judge == judge ? guard->owner : NULL;
}

void transfer_add(struct command *command, struct region bytes, enum host_access access,
                  bool blocking)
{
    struct transfer *const transfer = g_new(struct transfer, 1);
    *transfer = (struct transfer){
        .touch = {bytes, access, command},
        .guard = {.judge = judge, .owner = transfer, .hears_reads = access != HOST_READ},
        .blocking = blocking,
        .next = command->host,
    };
    command->host = transfer;
}

// A source is compared with its digest only if nothing but the host could change it meanwhile.
static void manage_digests(struct transfer *transfer)
{
    const bool writes = transfer->touch.access != HOST_READ;
    struct found found;
    guards_find(&transfer->touch.bytes, &found);
    bool may_change = writes || found.count == MOST_FOUND;
    era += writes && found.count == MOST_FOUND;
    for (size_t i = 0; i < found.count; i++) {
        struct transfer *const other = transfer_of(found.owners[i]);
        may_change |= !other || other->touch.access != HOST_READ;
        if (other && writes)
            other->digest = 0;
    }
    if (!may_change && !transfer->blocking) {
        transfer->digest = region_digest(&transfer->touch.bytes);
        transfer->digest_era = era;
    }
}

void transfer_submit(struct command *command)
{
    for (struct transfer *transfer = command->host; transfer; transfer = transfer->next) {
        const struct region *const bytes = &transfer->touch.bytes;
        guards_allow(&transfer->touch);
        manage_digests(transfer);
        if (!transfer->blocking)
            guard_raise(&transfer->guard, bytes->start, region_end(bytes));
    }
}

void transfers_check_order(const struct touch *touch)
{
    struct found found;
    guards_find(&touch->bytes, &found);
    for (size_t i = 0; i < found.count; i++) {
        const struct transfer *const other = transfer_of(found.owners[i]);
        if (other && other->touch.by->admitted && conflicts(other, touch) &&
            !command_precedes(other->touch.by, touch->by)) {
            report_conflict(other, touch);
            return;
        }
    }
}

void transfer_admit(struct command *command)
{
    for (const struct transfer *transfer = command->host; transfer; transfer = transfer->next)
        transfers_check_order(&transfer->touch);
}

void transfers_check_alive(void)
{
    LOCKED;
    for (const GList *link = pending_commands()->head; link; link = link->next) {
        const struct command *const command = link->data;
        for (const struct transfer *each = command->host; each; each = each->next)
            if (!command->finished && has_vanished(each))
                report_vanished(each);
    }
}

bool transfers_use(const struct region *bytes)
{
    struct found found;
    guards_find(bytes, &found);
    for (size_t i = 0; i < found.count; i++)
        if (transfer_of(found.owners[i]))
            return true;
    return false;
}

void transfer_finish(struct command *command, bool compare)
{
    for (const struct transfer *each = command->host; each && compare; each = each->next) {
        if (has_vanished(each)) {
            report_vanished(each);
            continue;
        }
        if (!each->digest || each->digest_era != era ||
            each->digest == region_digest(&each->touch.bytes) ||
            !report_is_new("source-in-use", command->site))
            continue;
        json_t *const finding =
            news_finding("source-in-use", "the source of %s changed before the host had waited",
                         command->site->call);
        report_mark(finding, command->site, "enqueued here, without blocking");
        news_send(finding);
    }
}

void transfer_drop(struct command *command)
{
    while (command->host) {
        g_autofree struct transfer *transfer = command->host;
        guard_lower(&transfer->guard);
        command->host = transfer->next;
    }
}
