// Takes the order of the blocks in the pipe for that of the work-groups.
#include "shout.h"

int main(void)
{
    return shout(__FILE__, sizeof(cl_char));
}
