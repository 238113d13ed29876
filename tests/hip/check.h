// The assertion for tests that cannot use GoogleTest's: programs in C, child processes and exit handlers.
#pragma once

#include <stdio.h>
#include <stdlib.h>

/// Ends the program at once, so that it also works in exit handlers.
#define CHECK(condition)                                                       \
  do {                                                                         \
    if (!(condition)) {                                                        \
      fprintf(stderr, "%s:%d: %s is false\n", __FILE__, __LINE__, #condition); \
      _Exit(1);                                                                \
    }                                                                          \
  } while (0)
