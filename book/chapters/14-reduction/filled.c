// The warmest reading, by a kernel that puts a sure loser in the spare slots.
#include "winter.h"

int main(int argc, char **argv)
{
    run_winter(__FILE__, argc, argv);
    return 0;
}
