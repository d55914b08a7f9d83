kernel void places(global int *picture, uint width, uint height)
{
    const size_t column = get_global_id(0);
    const size_t row = get_global_id(1);
    if (column < width && row < height)
        picture[row * width + column] = 10 * row + column;
}
