// A generator of the host interface: its settings, its place in its sequence, and its state on the device.
#pragma once

#include <optional>
#include <vector>

#include "libraries/common/context.h"
#include "libraries/rand/device_memory.h"
#include "libraries/rand/kernels.h"

namespace heddle::libraries::rand {

/// Where a generator puts its values. Those for the host are made on the device too, and then copied.
enum class Destination : uint8_t {
  device,
  host,          // In the stream's order.
  host_at_once,  // Before the call returns, whatever the stream is doing.
};

/// A setting that the algorithm does not have is refused as not_supported, and a length that is not a multiple of the
/// dimensions as invalid_size. Each setting starts the sequence again.
class Generator : public Context {
 public:
  Generator(Algorithm algorithm, bool is_scrambled, Destination destination);

  Algorithm algorithm() const { return algorithm_; }
  Destination destination() const { return destination_; }

  void set_seed(uint64_t seed);
  void set_seed(uint4 seed);
  void set_offset(uint64_t offset);
  void set_dimensions(unsigned dimensions);
  void restart() { is_started_ = false; }

  /// Does now what the next `generate` would do first.
  void prepare();

  /// The caller sets the Fill's distribution, parameters, size of value and output.
  void generate(Fill fill, size_t count);

 private:
  /// Calls `body` with the stream to use, on that stream's device, once the sequence has been started there.
  void on_device(const std::function<void(hipStream_t)>& body);
  void move_to(int device);
  void start(hipStream_t stream);
  void replace(DeviceMemory& memory, DeviceMemory replacement);

  void fill_device(Fill fill, size_t count, hipStream_t stream);
  void fill_from_twisters(const Fill& fill, Conversion conversion, hipStream_t stream);
  unsigned* states() const { return static_cast<unsigned*>(state_.get()); }

  const Algorithm algorithm_;
  const bool is_scrambled_;
  const Destination destination_;
  uint4 seed_{};
  uint64_t offset_ = 0;
  unsigned dimensions_ = 1;

  bool is_started_ = false;
  /// What has been used since the start: groups, words, points, or conversions since the last twist.
  uint64_t position_ = 0;
  unsigned last_conversion_words_ = 1;

  std::optional<int> device_;  // The one that holds all of the memory below.
  DeviceMemory state_;         // The states of the subsequences or the twisters, or Sobol's direction vectors.
  size_t state_bytes_ = 0;
  DeviceMemory jumps_;
  DeviceMemory staging_;
  size_t staging_bytes_ = 0;
  DeviceTable poisson_;
  double poisson_mean_ = 0;

  /// A graph may still use whatever memory the generator had while its stream was being captured.
  bool is_capturing_ = false;
  std::vector<DeviceMemory> captured_;
};

}  // namespace heddle::libraries::rand
