// Four work-groups each send a word, a letter to a work-item.
#include "words.h"

int main(void)
{
    return converse(__FILE__, LETTERS, 4);
}
