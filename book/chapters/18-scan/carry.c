// A running maximum in two work-groups, the second of which looks at the first one's result.
#include "river.h"

int main(void)
{
    find_records(__FILE__, DAYS / 2);
    return 0;
}
