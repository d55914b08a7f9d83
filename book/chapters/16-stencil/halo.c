// Smooths readings through a tile that has a halo.
#include "smooth.h"

int main(void)
{
    run_smooth(__FILE__);
    return 0;
}
