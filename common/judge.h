// For a lab's judge.c: the oracle, in serial C. It runs inside the grader, so the learner's program
// never sees an expected value. It defines `pose`, which describes one case:
//
//     struct problem *const problem = judge_problem(judge);
//     problem->n = judge_size(judge, "n");
//     float *x = judge_input(judge, &problem->x, (struct array){"x", F32, ON_DEVICE, problem->n});
//     float *y = judge_output(judge, &problem->y, (struct array){"y", F32, ON_DEVICE, problem->n});
//
// and then fills x with fresh data, and y with what is expected. All arrays start as zeros.
#ifndef FENCELINE_JUDGE_H
#define FENCELINE_JUDGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct judge;

enum element { F32, F64, I32, U32, U64, U16, U8 };

enum place {
    ON_DEVICE, // the problem's field is a cl_mem, filled before `run` and read after it
    ON_HOST,   // the field is a pointer
};

struct array {
    const char *name; // a literal
    enum element type;
    enum place place;
    size_t width;
    size_t height;   // 0 for one row
    size_t channels; // elements in a cell, such as 4 for a pixel; 0 for one
    uint64_t flags;  // cl_mem_flags; 0 gives READ_ONLY to an input and READ_WRITE to an output
    bool picture;    // `fenceline run` draws it, and so does a wrong output
    bool from_host;  // an output that the host is meant to compute, not a kernel
};

void pose(struct judge *judge);

// Optional. Called after `run` and before the comparison, for what a table of expected values
// cannot say: it may sort an output that comes in any order, set expected values from a counter,
// or reject the output.
void review(struct judge *judge);

// The problem that `run` will get, zeroed; at most 1,024 bytes.
void *judge_problem(struct judge *judge);

// A parameter of the case, from lab.ini.
double judge_number(struct judge *judge, const char *name);
size_t judge_size(struct judge *judge, const char *name);

// `field` is the address of the problem's cl_mem or pointer. An array has at least one element.
// judge_input gives the values to fill, and judge_output the values to expect.
void *judge_input(struct judge *judge, void *field, struct array array);
void *judge_output(struct judge *judge, void *field, struct array array);

// Makes an input an output too: `run` changes it in place. Gives the values to expect.
void *judge_update(struct judge *judge, const char *name);

// How far each element of an output may be from its expected value. Without this they must be
// equal. NaN never matches, nor does an element that was never written.
float *judge_tolerances(struct judge *judge, const char *name);

// Compares only the first `count` elements of an output.
void judge_compare_first(struct judge *judge, const char *name, size_t count);

// Fresh for each case, and fixed by the seed. Ranges include `low` and exclude `high`.
uint32_t judge_random(struct judge *judge);
uint32_t judge_below(struct judge *judge, uint32_t high);
float judge_uniform(struct judge *judge, float low, float high);
void judge_fill(struct judge *judge, float *values, size_t count, float low, float high);

// For `review`. The output that came back is the grader's to rearrange.
const void *judge_given(struct judge *judge, const char *name);
void *judge_expected(struct judge *judge, const char *name);
void *judge_actual(struct judge *judge, const char *name);
double judge_counter(struct judge *judge, const char *name); // NaN while timing: nothing is counted
void judge_reject(struct judge *judge, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// A rejection points at the learner's first line that holds `text`, a literal, if there is one.
void judge_blame(struct judge *judge, const char *text);

#endif
