// Finds the strict layer in this process; see watch.h.
#include "watch.h"

#include <dlfcn.h>

const struct watch *watch_find(void)
{
    void *const layer = dlopen(WATCH_LIBRARY, RTLD_LAZY | RTLD_NOLOAD);
    return layer ? dlsym(layer, WATCH_SYMBOL) : NULL;
}
