// The two ends of a pipe of alarms; see problem.h.
typedef struct {
    uint index;
    uint excess; // of the level over the limit
} alarm;

// Launched with at least n work-items.
kernel void find_alarms(write_only pipe alarm alarms, global const uint *levels, uint n, uint limit)
{
    // TODO: If this work-item has a level and it is an alarm, send it (about 5 lines).
}

// Launched with at least n work-items, however few the alarms.
kernel void summarise(read_only pipe alarm alarms, global uint *count, global uint *excess,
                      global uint *earliest)
{
    // TODO: Take an alarm, if any is left, and fold it into the three results (about 6 lines).
}
