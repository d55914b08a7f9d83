// Keeps and sends the counters; see counters.h.
#include "strict/counters.h"

enum { MOST_SPENDERS = 8 };
enum combine { SUM, MAX };

static const struct {
    const char *name;
    enum combine combine;
} definitions[] = {
#define COUNTER(name, source, combine, text) {#name, combine},
#include "strict/counters.def"
#undef COUNTER
};

struct share {
    const struct site *site;
    uint64_t amount;
};

static struct {
    uint64_t value;
    GHashTable *shares; // by site
} tallies[COUNTER_COUNT];

static unsigned round_number = 1;

static uint64_t combined(enum counter counter, uint64_t value, uint64_t amount)
{
    return definitions[counter].combine == SUM ? value + amount : MAX(value, amount);
}

void count(enum counter counter, uint64_t amount, const struct site *site)
{
    tallies[counter].value = combined(counter, tallies[counter].value, amount);
    if (!site || amount == 0)
        return;
    if (!tallies[counter].shares)
        tallies[counter].shares = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    struct share *share = g_hash_table_lookup(tallies[counter].shares, site);
    if (!share)
        g_hash_table_insert(tallies[counter].shares, (void *)site, share = g_new0(struct share, 1));
    *share = (struct share){site, combined(counter, share->amount, amount)};
}

void counters_reset(void)
{
    round_number++;
    for (enum counter counter = 0; counter < COUNTER_COUNT; counter++) {
        tallies[counter].value = 0;
        g_clear_pointer(&tallies[counter].shares, g_hash_table_unref);
    }
}

bool first_this_round(unsigned *stamp)
{
    const bool is_first = *stamp != round_number;
    *stamp = round_number;
    return is_first;
}

static int larger_first(const void *one, const void *other)
{
    const struct share *const left = one, *const right = other;
    return (left->amount < right->amount) - (left->amount > right->amount);
}

static void add_spenders(json_t *spent, enum counter counter)
{
    g_autoptr(GList) shares =
        g_list_sort(g_hash_table_get_values(tallies[counter].shares), larger_first);
    const GList *link = shares;
    for (int i = 0; link && i < MOST_SPENDERS; i++, link = link->next) {
        const struct share *const share = link->data;
        json_array_append_new(
            spent, json_pack("{ss sI so}", "counter", definitions[counter].name, "amount",
                             (json_int_t)share->amount, "mark",
                             news_host_mark(&share->site->stack, "%s", share->site->call)));
    }
}

void counters_send(void)
{
    json_t *const values = json_object(), *const spent = json_array();
    for (enum counter counter = 0; counter < COUNTER_COUNT; counter++) {
        json_object_set_new(values, definitions[counter].name,
                            json_integer((json_int_t)tallies[counter].value));
        if (tallies[counter].shares)
            add_spenders(spent, counter);
    }
    news_send(json_pack("{ss so so}", "type", "counters", "values", values, "spent", spent));
}
