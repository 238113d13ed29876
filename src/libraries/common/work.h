// A submitted routine, as its command holds it. Only this layer's own files use it.
#pragma once

#include <exception>
#include <memory>
#include <vector>

#include "libraries/common/routine.h"

namespace heddle::libraries {

struct Argument {
  enum class Home : uint8_t {
    device,   // The program's memory.
    scratch,  // Device memory that the checker does not know.
    host,
  };

  bool is_empty() const { return items.count == 0 || shape.is_empty(); }

  const void* address = nullptr;
  size_t element_bytes = 1;
  Shape shape;
  Items items;
  bool is_written = false;
  Home home = Home::device;
  Routine::Length late_length;  // If set, it takes the place of `shape`.
  std::shared_ptr<void> owner;  // Scratch memory, or the copy of a scalar.
};

struct Work {
  /// The argument's shape in this run. Throws illegal_address if its length is known only now, and does not fit.
  Shape shape_of(const Argument& argument, const Run& run) const;

  /// One pointer of a listed batch, whose list the host can read at `list`. Throws illegal_address if it is bad.
  const void* listed_item(const Argument& argument, const void* list, int64_t item) const;

  const char* name = nullptr;
  std::vector<Argument> arguments;
  Routine::Body cpu_body;
  Routine::Body gpu_body;
  bool is_awaited = false;
  std::exception_ptr failure;  // What the CPU body threw, if the routine is awaited.
};

}  // namespace heddle::libraries
