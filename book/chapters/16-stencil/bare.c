// Smooths readings through a tile that holds only the work-group's own readings.
#include "smooth.h"

int main(void)
{
    run_smooth(__FILE__);
    return 0;
}
