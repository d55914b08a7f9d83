// Reads past the end of an array on the stack, of which the sanitizer has no history to give.
int main(int count, char **arguments)
{
    (void)arguments;
    const int values[4] = {0};
    const int *const volatile first = values;
    return first[3 + count]; // expect: host-memory
}
