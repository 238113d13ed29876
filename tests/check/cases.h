// Turns a file of planted faults into a program. Each FAULT(name) is a function of a flag, `bad`: it makes its mistake
// if the flag is set, and is correct otherwise. The CHECK comments above it say what `heddle check` must report.
//
//   PROGRAM          lists the names
//   PROGRAM NAME     runs that one with its mistake
//   PROGRAM mended   runs them all without their mistakes
#pragma once

#include <cstdio>
#include <cstring>

struct Case {
  Case(const char* given_name, void (*given_run)(bool)) noexcept : name(given_name), run(given_run) {
    *end = this;
    end = &next;
  }

  static inline Case* first = nullptr;
  static inline Case** end = &first;

  const char* name;
  void (*run)(bool bad);
  Case* next = nullptr;
};

#define FAULT(name)              \
  static void name(bool bad);    \
  Case name##_case(#name, name); \
  static void name(bool bad)

inline int run_cases(int count, char** words) {
  for (const Case* each = Case::first; each != nullptr; each = each->next) {
    if (count < 2) {
      std::puts(each->name);
    } else if (const bool bad = std::strcmp(words[1], each->name) == 0; bad || std::strcmp(words[1], "mended") == 0) {
      each->run(bad);
    }
  }
  return 0;
}

/// Reads a value in a way that the compiler cannot optimise away.
#define LOOK_AT(value) [[maybe_unused]] const volatile auto seen = (value)
