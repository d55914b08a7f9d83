// Lab 26's kernel, which is complete. It masks each of `count` words, in place, with a number made
// from the key and the word's position in the whole stream. words[0] is at position `first`.
kernel void scramble(global uint *words, uint count, uint first, uint key)
{
    const uint i = get_global_id(0);
    if (i < count) {
        const uint mixed = (key + first + i) * 2654435761U;
        words[i] ^= mixed ^ mixed >> 15;
    }
}
