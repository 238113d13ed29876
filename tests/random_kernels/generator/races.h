// Finds the accesses whose order the language leaves open, as the interpreter makes them one after another.
//
// Two threads' accesses to one cell are in order if a barrier of their block lies between them. Lanes of one warp
// need no barrier for shared memory, or for volatile and atomic accesses, except:
//
//   cell[0] = lane;                                    // in one statement,
//   if (odd) cell[0] = 1; else x = cell[0];            // in the two sides of a branch,
//   for (...) { if (done) { cell[0] = 1; break; }      // or on a path that jumps away, which may run at any
//               x = cell[0]; }                         // time until the others get to where it jumps.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "tree.h"

namespace random_kernels {

struct Access {
  enum class Kind { read, write, commuting_update };

  Kind kind;
  unsigned thread;
  bool keeps_lockstep;  // It is to shared memory, or volatile, or atomic.
  Op op = Op::element;  // Updates commute only with those of the same operation.
};

class RaceDetector {
 public:
  using Time = unsigned;

  explicit RaceDetector(unsigned warp_size) : warp_size_(warp_size) {}

  /// Begins a step that all active threads take at once, and returns its time.
  Time step() { return ++now_; }
  void begin_block();
  void pass_barrier() { last_barrier_ = step(); }

  /// Throws Undefined if the access conflicts with an earlier one that need not come first.
  void note(uint64_t address, bool is_global, const Access& access);

  /// What ran from `begin` until now may really run later, at any time until the construct at `depth` ends.
  void may_be_delayed(Time begin, unsigned depth) { delayed_.push_back({begin, step(), depth}); }
  void end_construct(unsigned depth);

 private:
  struct Record {
    Access access;
    Time time;
  };
  struct History {
    std::vector<Record> reads, changes;
  };
  struct Span {
    Time begin, end;
    unsigned depth;
  };

  bool comes_before(const Record& earlier, const Access& later) const;

  unsigned warp_size_;
  Time now_ = 0;
  Time block_start_ = 0;
  Time last_barrier_ = 0;
  std::vector<Span> delayed_;
  std::unordered_map<uint64_t, History> global_, shared_;
};

}  // namespace random_kernels
