// Lab 22: a gauge has logged n levels, one each second. A level above `limit` is an alarm.
//
//   count     becomes the number of alarms.
//   excess    becomes the sum of level - limit over the alarms. It fits in 32 bits.
//   earliest  becomes the lowest index of an alarm, and keeps its value if there is none.
//
// One kernel finds the alarms and sends each through a pipe. Another works out the three results
// from what it reads there. Any number of the levels may be alarms, from none to all.
#ifndef PROBLEM_H
#define PROBLEM_H

#include <CL/cl.h>

struct problem {
    cl_uint n; // from 1 to 2^22
    cl_uint limit;
    cl_mem levels;        // n uints, already on the device
    cl_mem count, excess; // one uint each, on the device; they start as 0
    cl_mem earliest;      // one uint, on the device; it starts as UINT_MAX
};

#endif
