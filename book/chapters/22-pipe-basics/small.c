// A pipe with a packet's room for each work-item, which is not enough.
#include "factors.h"

int main(void)
{
    return factorise(__FILE__, 8);
}
