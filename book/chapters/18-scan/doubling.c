// A running maximum in one work-group, or with any argument in two.
#include "river.h"

int main(int argc, char **argv)
{
    find_records(__FILE__, argc > 1 && argv[1][0] ? DAYS / 2 : DAYS);
    return 0;
}
