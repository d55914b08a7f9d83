// Where the loader starts the pipes layer; see pipes.h.
#include "base/news.h"
#include "pipes/pipes.h"

void layer_install(cl_icd_dispatch *table)
{
    device_install(table);
    memory_install(table);
    program_install(table);
    kernel_install(table);
    commands_install(table);
    news_send(json_pack("{ss ss}", "type", "hello", "from", "pipes"));
}
