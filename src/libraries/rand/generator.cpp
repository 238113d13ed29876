#include "libraries/rand/generator.h"

#include <algorithm>

#include "core/queue/queue.h"
#include "libraries/common/shape.h"

namespace heddle::libraries::rand {
namespace {

/// The least seeds with which LFSR113's components do not stay zero.
constexpr uint4 kLeastLfsrSeed{2, 8, 16, 128};

/// Above this mean, Poisson's distribution is taken to be normal.
constexpr double kLargestPoissonTable = 4000;

/// The largest group of any algorithm, so the alignment on which the order of the values can depend.
constexpr size_t kGroupAlignment = 32;

/// Rows lie far apart in the output. A CPU's prefetcher can follow only a few, and a GPU does not mind.
constexpr int64_t kRowsAtOnceOnCpu = 16;

unsigned raised(unsigned seed, unsigned least) { return seed < least ? seed + least : seed; }

uint64_t divide_up(uint64_t a, uint64_t b) { return (a + b - 1) / b; }

}  // namespace

Generator::Generator(Algorithm algorithm, bool is_scrambled, Destination destination)
    : algorithm_(algorithm), is_scrambled_(is_scrambled), destination_(destination) {
  if (algorithm == Algorithm::lfsr113) seed_ = kLeastLfsrSeed;
}

void Generator::set_seed(uint64_t seed) {
  if (is_quasi(algorithm_)) return;
  seed_ = uint4(seed, seed >> 32, 0, 0);
  if (algorithm_ == Algorithm::lfsr113)
    seed_ = uint4(raised(seed, kLeastLfsrSeed.x), raised(seed >> 16, kLeastLfsrSeed.y), seed >> 32, seed >> 48);
  restart();
}

void Generator::set_seed(uint4 seed) {
  need(algorithm_ == Algorithm::lfsr113, Cause::not_supported);
  seed_ = uint4(raised(seed.x, kLeastLfsrSeed.x), raised(seed.y, kLeastLfsrSeed.y), raised(seed.z, kLeastLfsrSeed.z),
                raised(seed.w, kLeastLfsrSeed.w));
  restart();
}

void Generator::set_offset(uint64_t offset) {
  need(algorithm_ != Algorithm::mt19937, Cause::not_supported);
  // ROCm keeps 32 bits of a quasirandom generator's offset.
  offset_ = is_quasi(algorithm_) ? uint32_t(offset) : offset;
  restart();
}

void Generator::set_dimensions(unsigned dimensions) {
  need(is_quasi(algorithm_), Cause::not_supported);
  need(dimensions >= 1 && dimensions <= kJoeKuoDimensions);
  dimensions_ = dimensions;
  restart();
}

void Generator::prepare() {
  on_device([](hipStream_t) {});
}

void Generator::generate(Fill fill, size_t count) {
  const auto address = reinterpret_cast<uintptr_t>(fill.output);
  need(fill.distribution != Distribution::bits || fill.value_bytes <= word_bytes(algorithm_), Cause::not_supported);
  need(fill.distribution != Distribution::poisson || (fill.mean > 0 && fill.mean <= UINT32_MAX));
  need(count % dimensions_ == 0, Cause::invalid_size);
  if (count == 0) return;
  // No device has that much memory, and the limit keeps the number of blocks within a grid's.
  need(count < uint64_t(1) << 42);
  need(address != 0 && address % fill.value_bytes == 0 && fits(fill.output, count, {}, fill.value_bytes),
       Cause::invalid_pointer);

  on_device([&](hipStream_t stream) {
    if (fill.distribution == Distribution::poisson && fill.mean <= kLargestPoissonTable) {
      if (fill.mean != poisson_mean_) {
        const DeviceTable table(DiscreteTable::poisson(fill.mean));
        replace(poisson_.memory, table.memory);
        poisson_.view = table.view;
        poisson_mean_ = fill.mean;
      }
      fill.poisson_table = poisson_.view;
    }
    if (destination_ == Destination::device) return fill_device(fill, count, stream);

    const size_t bytes = count * fill.value_bytes;
    if (bytes > staging_bytes_) {
      replace(staging_, allocate(bytes + kGroupAlignment));
      staging_bytes_ = bytes;
    }
    void* const output = std::exchange(fill.output, static_cast<char*>(staging_.get()) + address % kGroupAlignment);
    fill_device(fill, count, stream);
    check(hipMemcpyAsync(output, fill.output, bytes, hipMemcpyDefault, stream));
  });
}

void Generator::on_device(const std::function<void(hipStream_t)>& body) {
  const bool is_at_once = destination_ == Destination::host_at_once;
  const int device = is_at_once && device_ ? *device_ : device_of(is_at_once ? nullptr : stream());
  const DeviceScope scope(device);
  std::optional<PrivateStream> own;
  if (is_at_once) own.emplace();
  hipStream_t work_stream = own ? own->get() : stream();
  is_capturing_ = queue_of(work_stream)->is_capturing();

  if (device_ != device) move_to(device);
  if (!is_started_ && is_capturing_) {
    // The start is not captured, or each launch of the graph would repeat the values.
    replace(state_, nullptr);
    const PrivateStream aside;
    start(aside.get());
    aside.wait();
  } else if (!is_started_) {
    start(work_stream);
  }
  body(work_stream);
  if (own) own->wait();
  if (!is_capturing_) return;
  for (const DeviceMemory& memory : {state_, staging_, poisson_.memory}) {
    if (std::ranges::find(captured_, memory) == captured_.end()) captured_.push_back(memory);
  }
}

void Generator::replace(DeviceMemory& memory, DeviceMemory replacement) {
  // Freeing waits for the device, which a capture does not allow.
  if (is_capturing_) captured_.push_back(memory);
  memory = std::move(replacement);
}

void Generator::move_to(int device) {
  if (state_ != nullptr) {
    {
      const DeviceScope old(*device_);
      check(hipDeviceSynchronize());
    }
    replace(state_, copy_to_device(state_.get(), state_bytes_));
  }
  for (DeviceMemory* memory : {&jumps_, &staging_, &poisson_.memory}) replace(*memory, nullptr);
  staging_bytes_ = 0;
  poisson_mean_ = 0;
  device_ = device;
}

void Generator::start(hipStream_t stream) {
  if (is_quasi(algorithm_)) {
    const size_t bytes = size_t(dimensions_) * 8 * word_bytes(algorithm_) * word_bytes(algorithm_);
    if (state_ == nullptr || bytes > state_bytes_) {
      replace(state_, word_bytes(algorithm_) == 4
                          ? copy_to_device(sobol_directions<unsigned>(dimensions_, is_scrambled_))
                          : copy_to_device(sobol_directions<unsigned long long>(dimensions_, is_scrambled_)));
      state_bytes_ = bytes;
    }
  } else if (!is_counter_based(algorithm_)) {
    state_bytes_ =
        sizeof(unsigned) * (is_interleaved(algorithm_) ? kSubsequences * kStateWords : kTwisters * kTwisterWords);
    if (state_ == nullptr) state_ = allocate(state_bytes_);
    if (is_interleaved(algorithm_)) {
      check(start_subsequences(algorithm_, states(), seed_, offset_, stream));
    } else {
      if (jumps_ == nullptr) jumps_ = copy_to_device(twister_jumps());
      check(start_twisters(states(), static_cast<unsigned*>(jumps_.get()), seed_.x ^ seed_.y, stream));
    }
  }
  position_ = 0;
  is_started_ = true;
}

void Generator::fill_device(Fill fill, size_t count, hipStream_t stream) {
  const Conversion conversion = conversion_of(algorithm_, fill.distribution, fill.value_bytes);
  const unsigned group = group_size(algorithm_, fill.distribution, fill.value_bytes);
  fill.algorithm = algorithm_;
  fill.head = std::min<size_t>(count, -(reinterpret_cast<uintptr_t>(fill.output) / fill.value_bytes) % group);
  fill.groups = (count - fill.head) / group / dimensions_;
  fill.tail = (count - fill.head) % group;

  if (is_interleaved(algorithm_)) {
    const int64_t rows_at_once = is_gpu(queue_of(stream)->device()) ? INT32_MAX : kRowsAtOnceOnCpu;
    check(fill_interleaved(fill, states(), (offset_ + position_) % kSubsequences, rows_at_once, stream));
    position_ += divide_up(count, conversion.values);
  } else if (is_counter_based(algorithm_)) {
    const unsigned size = block_words(algorithm_);
    const uint64_t words = offset_ % size + position_;
    check(fill_counter_based(fill, uint64_t(seed_.y) << 32 | seed_.x, offset_ / size + words / size, words % size,
                             stream));
    position_ += divide_up(count, conversion.values) * conversion.words;
  } else if (is_quasi(algorithm_)) {
    // ROCm's host interface takes its scrambling constants from the start of the direction vectors.
    check(fill_sobol(fill, states(), is_scrambled_ ? states() : nullptr, dimensions_, uint32_t(offset_ + position_),
                     stream));
    position_ += fill.groups;
  } else {
    fill_from_twisters(fill, conversion, stream);
  }
}

void Generator::fill_from_twisters(const Fill& fill, Conversion conversion, hipStream_t stream) {
  const uint64_t places = uint64_t(kTwisterRows / conversion.words) * kTwisterColumns;
  if (conversion.words != last_conversion_words_) {
    // Conversions of another width start on rows that are untouched.
    const uint64_t rows = divide_up(position_, kTwisterColumns) * last_conversion_words_;
    position_ = divide_up(rows, conversion.words) * kTwisterColumns;
    if (position_ >= places) position_ = 0;
    last_conversion_words_ = conversion.words;
  }
  const int64_t total = fill.groups + (fill.head + fill.tail != 0);
  for (int64_t done = 0; done < total;) {
    if (position_ == 0) check(twist(states(), stream));
    const int64_t count = std::min<int64_t>(total - done, places - position_);
    check(fill_twisted(fill, states(), position_, done, count, stream));
    done += count;
    position_ = (position_ + count) % places;
  }
}

}  // namespace heddle::libraries::rand
