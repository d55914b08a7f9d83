// Each letter carries its place in the word.
#include "shout.h"

int main(void)
{
    return shout(__FILE__, sizeof(cl_char2));
}
