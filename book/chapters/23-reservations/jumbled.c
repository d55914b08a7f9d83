// Four work-items each send a word, letter by letter.
#include "words.h"

int main(void)
{
    return converse(__FILE__, 4, 4);
}
