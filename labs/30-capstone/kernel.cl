// The kernels of the edge detector; see problem.h.

// TODO: Decide what a packet holds, and write a kernel that finds a frame's hits and sends
// them (about 50 lines).

// TODO: Write a kernel that drains the pipe into the histogram and the trail (about 20 lines).
