// A program with a kernel beside it.
