// One call of a library's routine: its operands, and the bodies that do its work. library.h has an example.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "libraries/common/context.h"
#include "libraries/common/elements.h"
#include "libraries/common/shape.h"

namespace heddle::libraries {

class Copies;
struct Work;

/// Stands for an argument of a Routine. Bodies capture it, and ask their Run for its address. They must not capture the
/// program's pointers, because a CPU body may be given copies. One that was never assigned has a null address.
template <class T>
struct Operand {
  static constexpr uint32_t kAbsent = UINT32_MAX;
  uint32_t index = kAbsent;
};

/// One execution of a routine's body. Any thread may use it while the body runs.
class Run {
 public:
  Run(const Work& work, const Copies* copies, void* stream) : work_(work), copies_(copies), stream_(stream) {}

  /// The address of an item's first element. If the item's pointer comes from a list and is bad, this throws, which
  /// fails the stream as a kernel's bad access does. In a GPU body, the address of a listed batch is that of its list.
  template <class T>
  T* operator()(Operand<T> operand, int64_t item = 0) const {
    return static_cast<T*>(address(operand.index, item));
  }

  /// The same, for an operand whose type was given at run time.
  template <class T, class Void>
  T* as(Operand<Void> operand, int64_t item = 0) const {
    return static_cast<T*>((*this)(operand, item));
  }

  /// For a GPU body: the CUDA stream on which to enqueue the work.
  void* stream() const { return stream_; }

  const char* name() const;
  void* address(uint32_t operand, int64_t item) const;

 private:
  const Work& work_;
  const Copies* copies_;
  void* stream_;
};

/// Memory that the program never sees, such as a plan's: a GPU's own memory, or host memory for a CPU. A body that uses
/// it must hold a reference. It is freed only after the work that was submitted before the last reference was dropped.
std::shared_ptr<void> allocate_scratch(Device& device, size_t bytes);

/// Builds a routine and submits it. Nothing happens before `submit`, so a refusal changes nothing.
class Routine {
 public:
  using Body = std::function<void(const Run&)>;
  using BodyWithHandle = std::function<void(const Run&, nvidia::Handle&)>;
  /// Computes an array's length from operands that were declared before it, such as a sparse matrix's row offsets.
  using Length = std::function<int64_t(const Run&)>;

  /// The routine runs on the context's stream, and has the name of the entry point that the program called.
  explicit Routine(Context& context);
  /// For a library that takes a stream with each call.
  Routine(Context& context, hipStream_t stream);

  Queue& queue() const { return *queue_; }
  Device& device() const;
  bool is_on_gpu() const { return is_gpu(device()); }
  bool is_captured() const;

  // Operands in device memory. One that is not empty is refused as invalid_pointer if it is null or leaves its
  // allocation, so give an optional one an empty shape when it is null. A routine may read what it `writes`.

  template <class T>
  Operand<const T> reads(const T* address, const Shape& shape, Items items = {}) {
    return {add(address, sizeof(T), shape, items, false)};
  }
  template <class T>
  Operand<T> writes(T* address, const Shape& shape, Items items = {}) {
    return {add(address, sizeof(T), shape, items, true)};
  }

  /// For elements whose type is known only at run time. These two also take Items::listed.
  Operand<const void> reads(const void* address, hipDataType type, const Shape& shape, Items items = {}) {
    return {add(address, size_of(type), shape, items, false)};
  }
  Operand<void> writes(void* address, hipDataType type, const Shape& shape, Items items = {}) {
    return {add(address, size_of(type), shape, items, true)};
  }

  /// A batch that is given as an array of `count` pointers.
  template <class T>
  Operand<const T> reads_each(const T* const* list, const Shape& shape, int64_t count) {
    return {add(list, sizeof(T), shape, Items::listed(count), false)};
  }
  template <class T>
  Operand<T> writes_each(T* const* list, const Shape& shape, int64_t count) {
    return {add(list, sizeof(T), shape, Items::listed(count), true)};
  }

  /// An array whose length is known only on the device. It is checked just before a CPU body runs, and one that is too
  /// long fails the stream. T may be void, if `element_bytes` is given.
  template <class T>
  Operand<const T> reads_up_to(const T* address, Length length, size_t element_bytes = sizeof(T)) {
    return {add_late(address, element_bytes, std::move(length), false)};
  }
  template <class T>
  Operand<T> writes_up_to(T* address, Length length, size_t element_bytes = sizeof(T)) {
    return {add_late(address, element_bytes, std::move(length), true)};
  }

  /// Scalar arguments and results are where `pointer_mode` says at the time of these calls. A scalar on the host is
  /// copied, since the caller may change it once the call returns. A result on the host makes `submit` wait.
  template <class T>
  Operand<const T> scalar(const T* address, int64_t count = 1) {
    return {add_scalar(address, sizeof(T), count, false)};
  }
  template <class T>
  Operand<T> result(T* address, int64_t count = 1) {
    return {add_scalar(address, sizeof(T), count, true)};
  }
  Operand<const void> scalar(const void* address, hipDataType type, int64_t count = 1) {
    return {add_scalar(address, size_of(type), count, false)};
  }
  Operand<void> result(void* address, hipDataType type, int64_t count = 1) {
    return {add_scalar(address, size_of(type), count, true)};
  }

  /// It starts as the context's. Change it for an argument that is always on the host, or always on the device.
  PointerMode pointer_mode;

  /// Device memory that lives as long as the queued or captured routine, for a GPU body's workspace. A CPU body can
  /// simply allocate.
  Operand<void> scratch(size_t bytes);

  /// Memory from allocate_scratch that outlives the routine, such as a generator's state. The routine keeps it alive
  /// and may read and write it, but the checker is not told.
  Operand<void> uses(std::shared_ptr<void> memory, size_t bytes);

  /// Sets the body for a CPU. It runs later, on one of the runtime's threads, and perhaps many times, so it captures by
  /// value. What it throws fails the stream, unless `submit` waits, which then rethrows it.
  ///
  /// On a GPU, a routine with no GPU body runs this one on the host, in the stream's order, on copies of its operands.
  void on_cpu(Body body);
  /// `load` is called before submitting if the body is to run, so that a missing library is refused at once.
  void on_cpu(void (*load)(), Body body);

  /// Sets the body for a GPU, which enqueues the work on Run::stream. It may run during `submit`, later, or when a
  /// graph is instantiated, so it too captures by value. On a CPU these do nothing.
  ///
  /// Leave it out for arguments that NVIDIA's library is known to lack. If it throws not_supported during `submit`, the
  /// CPU body runs in its place, but a later failure can only fail the stream or the graph.
  void on_gpu(Body body);
  /// The body gets the context's handle of the library, reserved for it and set to the stream.
  void on_gpu(const nvidia::Description& library, BodyWithHandle body);

  /// Makes `submit` wait for the routine, as a result on the host does. Such a routine cannot be captured, and its
  /// bodies may capture by reference.
  void must_wait();

  void submit();

 private:
  uint32_t add(const void* address, size_t element_bytes, const Shape& shape, Items items, bool is_written);
  uint32_t add_late(const void* address, size_t element_bytes, Length length, bool is_written);
  uint32_t add_scalar(const void* address, size_t element_bytes, int64_t count, bool is_written);
  void enqueue(bool uses_gpu_body);

  Context& context_;
  const std::shared_ptr<Queue> queue_;
  const std::shared_ptr<Work> work_;
  void (*load_)() = nullptr;
};

}  // namespace heddle::libraries
