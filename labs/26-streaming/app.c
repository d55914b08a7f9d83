// Lab 26's application. Two arrays stand for a file that is being read and one being written.
#include <string.h>

#include "app.h"
#include "problem.h"

static struct stream {
    const cl_uint *input;
    cl_uint *output;
    size_t n, fetched, stored;
    size_t most_held; // words that had been fetched and not yet stored
} stream;

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

static size_t fetch(cl_uint *words, size_t most)
{
    const size_t count = least(most, stream.n - stream.fetched);
    if (count > 0)
        memcpy(words, stream.input + stream.fetched, count * sizeof *words);
    stream.fetched += count;
    if (stream.fetched > stream.stored + stream.most_held)
        stream.most_held = stream.fetched - stream.stored;
    return count;
}

static void store(const cl_uint *words, size_t count)
{
    const size_t kept = least(count, stream.n - stream.stored);
    if (kept > 0)
        memcpy(stream.output + stream.stored, words, kept * sizeof *words);
    stream.stored += kept;
    app_count("app_words_stored", (double)count);
}

cl_int app_before(const struct lab *lab, struct problem *problem)
{
    (void)lab;
    stream = (struct stream){.input = problem->input, .output = problem->output, .n = problem->n};
    problem->input = problem->output = NULL;
    problem->fetch = fetch;
    problem->store = store;
    return CL_SUCCESS;
}

cl_int app_after(const struct lab *lab, struct problem *problem)
{
    (void)lab;
    (void)problem;
    app_count("app_bytes_held", (double)(stream.most_held * sizeof(cl_uint)));
    return CL_SUCCESS;
}
