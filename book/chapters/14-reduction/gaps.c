// The warmest reading, by a kernel that leaves the spare slots of its local array unwritten.
#include "winter.h"

int main(int argc, char **argv)
{
    run_winter(__FILE__, argc, argv);
    return 0;
}
