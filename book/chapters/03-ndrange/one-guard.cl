kernel void places(global int *picture, uint width, uint height)
{
    const size_t column = get_global_id(0);
    const size_t row = get_global_id(1);
    const size_t at = row * width + column;
    if (at < width * height)
        picture[at] = 10 * row + column; // expect: global-race
}
