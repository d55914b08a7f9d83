// A pipe with room for the worst case: four factors from each work-item.
#include "factors.h"

int main(void)
{
    return factorise(__FILE__, 8 * 4);
}
