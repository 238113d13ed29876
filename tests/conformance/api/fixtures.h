// Owners that destroy HIP's handles after a test, and ways to keep a stream's work pending.
#pragma once

#include <unistd.h>

#include <atomic>
#include <cstdint>
#include <ctime>

#include "harness.h"

namespace conformance {

/// Owns a handle, and passes it to `destroy` at the end of the scope. The object converts to the handle.
template <class Handle, hipError_t (*destroy)(Handle)>
class Owned {
 public:
  Owned() = default;
  Owned(const Owned&) = delete;
  ~Owned() {
    if (handle_ != nullptr) EXPECT_HIP(destroy(handle_));
  }

  operator Handle() const { return handle_; }
  Handle* out() { return &handle_; }

 private:
  Handle handle_ = nullptr;
};

struct Stream : Owned<hipStream_t, hipStreamDestroy> {
  explicit Stream(unsigned flags = hipStreamDefault) { REQUIRE_HIP(hipStreamCreateWithFlags(out(), flags)); }
};

struct Event : Owned<hipEvent_t, hipEventDestroy> {
  explicit Event(unsigned flags = hipEventDefault) { REQUIRE_HIP(hipEventCreateWithFlags(out(), flags)); }
};

struct Array : Owned<hipArray_t, hipFreeArray> {
  Array(hipChannelFormatDesc format, hipExtent extent, unsigned flags = hipArrayDefault) {
    REQUIRE_HIP(hipMalloc3DArray(out(), &format, extent, flags));
  }
};

using CapturedGraph = Owned<hipGraph_t, hipGraphDestroy>;

struct Graph : CapturedGraph {
  Graph() { REQUIRE_HIP(hipGraphCreate(out(), 0)); }
};

struct Executable : Owned<hipGraphExec_t, hipGraphExecDestroy> {
  explicit Executable(hipGraph_t graph) { REQUIRE_HIP(hipGraphInstantiate(out(), graph, nullptr, nullptr, 0)); }

  void run() const {
    REQUIRE_HIP(hipGraphLaunch(*this, nullptr));
    REQUIRE_HIP(hipStreamSynchronize(nullptr));
  }
};

/// One pinned value, which the host may watch while a stream writes it.
struct PinnedInt : Owned<void*, hipHostFree> {
  PinnedInt() {
    REQUIRE_HIP(hipHostMalloc(out(), sizeof(int), hipHostMallocDefault));
    value() = 0;
  }

  int* data() const {
    void* memory = *this;
    return static_cast<int*>(memory);
  }
  volatile int& value() const { return *data(); }
};

/// Holds back a stream's later work until open() is called. The gate opens by itself after about five seconds, so that
/// a wrong wait fails the test instead of hanging it.
class Gate {
 public:
  explicit Gate(hipStream_t stream) { REQUIRE_HIP(hipLaunchHostFunc(stream, hold, this)); }
  ~Gate() {
    open();
    while (!has_passed_) pause();
  }

  void open() { is_open_ = true; }

 private:
  static constexpr int kMaxPauses = 5000;

  static void pause() {
    const timespec millisecond{0, 1'000'000};
    nanosleep(&millisecond, nullptr);
  }

  static void hold(void* argument) {
    Gate& gate = *static_cast<Gate*>(argument);
    for (int pauses = 0; pauses < kMaxPauses && !gate.is_open_; ++pauses) pause();
    gate.has_passed_ = true;
  }

  std::atomic<bool> is_open_ = false;
  std::atomic<bool> has_passed_ = false;
};

/// A host function that sets an atomic<bool>, late enough that a call which does not wait for it returns first.
inline void set_after_a_pause(void* flag) {
  const timespec pause{0, 20'000'000};
  nanosleep(&pause, nullptr);
  *static_cast<std::atomic<bool>*>(flag) = true;
}

using Ints = std::vector<int>;

/// {first, first + 1, ...}
inline Ints ramp(size_t count, int first = 0) {
  return tabulate(count, [&](size_t index) { return first + static_cast<int>(index); });
}

inline size_t node_count(hipGraph_t graph) {
  size_t count = 0;
  REQUIRE_HIP(hipGraphGetNodes(graph, nullptr, &count));
  return count;
}

inline size_t edge_count(hipGraph_t graph) {
  size_t count = 0;
  REQUIRE_HIP(hipGraphGetEdges(graph, nullptr, nullptr, &count));
  return count;
}

inline hipGraphNodeType node_type(hipGraphNode_t node) {
  hipGraphNodeType type = hipGraphNodeTypeCount;
  REQUIRE_HIP(hipGraphNodeGetType(node, &type));
  return type;
}

/// Appends a decimal digit, so that the result spells out the order in which such kernels ran.
template <class Int = int>
__global__ void append_digit(Int* number, Int digit) {
  *number = *number * 10 + digit;
}

/// Keeps a stream busy for a while, so that its later work is still pending when the host moves on.
inline void delay(hipStream_t stream, intptr_t milliseconds) {
  const auto sleep = [](void* time) { usleep(1000 * reinterpret_cast<intptr_t>(time)); };
  REQUIRE_HIP(hipLaunchHostFunc(stream, sleep, reinterpret_cast<void*>(milliseconds)));
}

/// Launches append_digit behind a delay, so that work which fails to wait for the kernel overtakes it.
template <class Int = int>
void append_digit_late(hipStream_t stream, std::type_identity_t<Int>* number, Int digit) {
  delay(stream, 50);
  append_digit<<<1, 1, 0, stream>>>(number, digit);
}

}  // namespace conformance

#define SKIP_WITH_ONE_DEVICE() SKIP_UNLESS(::conformance::device_count() > 1, "it needs two devices")
