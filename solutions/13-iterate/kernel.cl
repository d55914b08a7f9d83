// The two halves of a step of Heun's method; see problem.h. `size` holds nx, ny and nz.

// The sum of a cell's two neighbours along an axis of `count` cells, which lie `stride` apart.
float4 either_side(global const float4 *field, uint cell, uint stride, uint count)
{
    const uint at = cell / stride % count, first = cell - at * stride;
    const uint before = (at + count - 1) % count, after = (at + 1) % count;
    return field[first + before * stride] + field[first + after * stride];
}

// How fast a cell's vector is turning. It reads the cell and its six neighbours.
float4 slope(global const float4 *field, uint cell, uint4 size)
{
    const float4 pull = either_side(field, cell, 1, size.x) +
                        either_side(field, cell, size.x, size.y) +
                        either_side(field, cell, size.x * size.y, size.z);
    return cross(field[cell], pull);
}

// [predict]
kernel void predict(global const float4 *field, global float4 *guess, uint4 size, float dt)
{
    //> // TODO: The first line of a step, for this work-item's cell if it has one (3 lines).
    const uint cell = get_global_id(0);
    if (cell < size.x * size.y * size.z)
        guess[cell] = field[cell] + dt * slope(field, cell, size);
    //<
}
// [/predict]

// [correct]
kernel void correct(global float4 *field, global const float4 *guess, uint4 size, float dt)
{
    //> // TODO: The second line of a step (3 lines).
    const uint cell = get_global_id(0);
    if (cell < size.x * size.y * size.z) // in place, as nobody else reads this cell of `field`
        field[cell] = 0.5f * (field[cell] + guess[cell] + dt * slope(guess, cell, size));
    //<
}
// [/correct]
