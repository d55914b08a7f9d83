// Changes one word, which costs nothing: the time that is left is that of handing the buffer over.
kernel void touch(global uint *words)
{
    words[0]++;
}
