// Four work-items each reserve room for a word.
#include "words.h"

int main(void)
{
    return converse(__FILE__, 4, 4);
}
