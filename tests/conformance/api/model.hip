// Random calls on several streams, against a model in which everything happens in the order of the calls. Before a
// stream touches a buffer, one of HIP's ways of ordering is chosen at random, so the results must agree.
#include <algorithm>
#include <functional>
#include <numeric>
#include <random>

#include "fixtures.h"

namespace conformance {
namespace {

constexpr size_t kWords = 1024;
constexpr size_t kBytes = kWords * sizeof(uint32_t);

__global__ void mix(uint32_t* to, const uint32_t* from, uint32_t salt) {
  const size_t index = blockIdx.x * blockDim.x + threadIdx.x;
  to[index] = to[index] * 33 + from[index] + salt;
}

void reverse_words(void* words) { std::reverse(static_cast<uint32_t*>(words), static_cast<uint32_t*>(words) + kWords); }

class Model {
 public:
  explicit Model(unsigned seed) : random_(seed) {
    for (Lane& lane : lanes_) {
      if (&lane != lanes_) open(lane);
    }
    for (Buffer& buffer : buffers_) allocate(buffer);
  }

  void step() {
    using Action = void (Model::*)();
    constexpr Action kActions[] = {&Model::submit,        &Model::submit, &Model::submit,  &Model::submit,
                                   &Model::submit,        &Model::upload, &Model::compare, &Model::capture,
                                   &Model::replay,        &Model::replay, &Model::misuse,  &Model::replace_stream,
                                   &Model::replace_buffer};
    (this->*pick(kActions))();
    EXPECT_HIP_ERROR(hipPeekAtLastError(), last_error_);
  }

  void finish() {
    for (Buffer& buffer : buffers_) compare_on(lanes_[0], buffer);
    drop_graph();
    for (Buffer& buffer : buffers_) release(buffer);
    for (Lane& lane : lanes_) {
      if (lane.stream != nullptr) REQUIRE_HIP(hipStreamDestroy(lane.stream));
    }
    EXPECT_HIP_ERROR(hipGetLastError(), last_error_);
  }

 private:
  struct Lane {
    hipStream_t stream = nullptr;
    bool is_blocking = true;
  };

  enum class Kind { device, pooled, pinned };

  struct Buffer {
    uint32_t* memory = nullptr;
    Kind kind = Kind::device;
    Lane* last_user = nullptr;  // Null if no work on it is pending.
    std::vector<uint32_t> expected;
  };

  /// One asynchronous call, and what it does to the model.
  struct Work {
    std::vector<Buffer*> buffers;
    std::function<hipError_t(hipStream_t)> call;
    std::function<void()> effect;
  };

  size_t below(size_t limit) { return random_() % limit; }

  template <class T, size_t Count>
  T& pick(T (&choices)[Count]) {
    return choices[below(Count)];
  }

  void open(Lane& lane) {
    lane.is_blocking = below(2) == 0;
    REQUIRE_HIP(hipStreamCreateWithFlags(&lane.stream, lane.is_blocking ? hipStreamDefault : hipStreamNonBlocking));
  }

  /// Makes the lane's next work come after all earlier work on the buffer.
  void acquire(Lane& lane, Buffer& buffer) {
    const Lane* earlier = std::exchange(buffer.last_user, &lane);
    if (earlier == nullptr || earlier == &lane) return;
    const bool is_implicit = earlier->is_blocking && lane.is_blocking && (!earlier->stream || !lane.stream);
    if (is_implicit && below(4) != 0) return;
    const size_t way = below(8);
    if (way == 0) return REQUIRE_HIP(hipDeviceSynchronize());
    if (way == 1) return REQUIRE_HIP(hipStreamSynchronize(earlier->stream));
    REQUIRE_HIP(hipEventRecord(event_, earlier->stream));
    REQUIRE_HIP(way == 2 ? hipEventSynchronize(event_) : hipStreamWaitEvent(lane.stream, event_, 0));
  }

  void allocate(Buffer& buffer) {
    Lane& lane = pick(lanes_);
    buffer = {.kind = static_cast<Kind>(below(3)), .last_user = &lane, .expected = std::vector<uint32_t>(kWords)};
    if (buffer.kind == Kind::device) REQUIRE_HIP(hipMalloc(&buffer.memory, kBytes));
    if (buffer.kind == Kind::pooled) REQUIRE_HIP(hipMallocAsync(&buffer.memory, kBytes, lane.stream));
    if (buffer.kind == Kind::pinned) REQUIRE_HIP(hipHostMalloc(&buffer.memory, kBytes));
    REQUIRE_HIP(hipMemsetAsync(buffer.memory, 0, kBytes, lane.stream));
  }

  void release(Buffer& buffer) {
    if (buffer.kind == Kind::device) return REQUIRE_HIP(hipFree(buffer.memory));
    if (buffer.kind == Kind::pinned) return REQUIRE_HIP(hipHostFree(buffer.memory));
    Lane& lane = pick(lanes_);
    acquire(lane, buffer);
    REQUIRE_HIP(hipFreeAsync(buffer.memory, lane.stream));
  }

  Work random_work() {
    Buffer* to = &pick(buffers_);
    Buffer* from = &pick(buffers_);
    const uint32_t value = random_();
    const size_t width = 1 + below(32), rows = 1 + below(16), to_pitch = width + below(16),
                 from_pitch = width + below(16);
    const size_t start = below(kWords - rows * to_pitch);
    const size_t choice = below(4);
    if (choice == 0) {
      return {{to},
              [=](hipStream_t stream) { return hipMemsetD32Async(to->memory + start, value, width, stream); },
              [=] { std::fill_n(&to->expected[start], width, value); }};
    }
    if (choice == 1 && to != from) {
      return {{to, from},
              [=](hipStream_t stream) {
                return hipMemcpy2DAsync(to->memory + start, 4 * to_pitch, from->memory, 4 * from_pitch, 4 * width, rows,
                                        hipMemcpyDefault, stream);
              },
              [=] {
                for (size_t row = 0; row < rows; ++row)
                  std::copy_n(&from->expected[row * from_pitch], width, &to->expected[start + row * to_pitch]);
              }};
    }
    if (choice == 2 && to->kind == Kind::pinned) {
      return {{to},
              [=](hipStream_t stream) { return hipLaunchHostFunc(stream, reverse_words, to->memory); },
              [=] { reverse_words(to->expected.data()); }};
    }
    return {{to, from},
            [=](hipStream_t stream) {
              uint32_t salt = value;
              void* arguments[] = {&to->memory, &from->memory, &salt};
              return hipLaunchKernel(reinterpret_cast<const void*>(mix), kWords / 64, 64, arguments, 0, stream);
            },
            [=] {
              for (size_t index = 0; index < kWords; ++index)
                to->expected[index] = to->expected[index] * 33 + from->expected[index] + value;
            }};
  }

  void submit() {
    Lane& lane = pick(lanes_);
    const Work work = random_work();
    for (Buffer* buffer : work.buffers) acquire(lane, *buffer);
    REQUIRE_HIP(work.call(lane.stream));
    work.effect();
  }

  /// A copy from pageable memory has read it on return.
  void upload() {
    Lane& lane = pick(lanes_);
    Buffer& buffer = pick(buffers_);
    std::iota(buffer.expected.begin(), buffer.expected.end(), static_cast<uint32_t>(random_()));
    std::vector<uint32_t> source = buffer.expected;
    acquire(lane, buffer);
    REQUIRE_HIP(hipMemcpyAsync(buffer.memory, source.data(), kBytes, hipMemcpyDefault, lane.stream));
    std::ranges::fill(source, 0);
  }

  /// A copy to pageable memory is complete on return.
  void compare_on(Lane& lane, Buffer& buffer) {
    std::vector<uint32_t> actual(kWords);
    acquire(lane, buffer);
    REQUIRE_HIP(hipMemcpyAsync(actual.data(), buffer.memory, kBytes, hipMemcpyDefault, lane.stream));
    EXPECT_TRUE(actual == buffer.expected) << "buffer " << &buffer - buffers_;
  }

  void compare() {
    Lane& lane = pick(lanes_);
    compare_on(lane, pick(buffers_));
  }

  void drop_graph() {
    if (graph_ != nullptr) REQUIRE_HIP(hipGraphExecDestroy(std::exchange(graph_, nullptr)));
    captured_.clear();
  }

  /// Nothing runs until the replay.
  void capture() {
    drop_graph();
    const hipStream_t stream = lanes_[1 + below(std::size(lanes_) - 1)].stream;
    REQUIRE_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    for (size_t left = 1 + below(4); left != 0; --left) REQUIRE_HIP(captured_.emplace_back(random_work()).call(stream));
    CapturedGraph graph;
    REQUIRE_HIP(hipStreamEndCapture(stream, graph.out()));
    REQUIRE_HIP(hipGraphInstantiate(&graph_, graph, nullptr, nullptr, 0));
  }

  void replay() {
    if (graph_ == nullptr) return;
    Lane& lane = pick(lanes_);
    for (const Work& work : captured_) {
      for (Buffer* buffer : work.buffers) acquire(lane, *buffer);
      work.effect();
    }
    REQUIRE_HIP(hipGraphLaunch(graph_, lane.stream));
  }

  /// Destroying a stream cancels nothing.
  void replace_stream() {
    Lane& lane = lanes_[1 + below(std::size(lanes_) - 1)];
    for (Buffer& buffer : buffers_) {
      if (buffer.last_user != &lane) continue;
      acquire(lanes_[0], buffer);
      // The null stream passes its order on to another blocking stream only through work of its own.
      REQUIRE_HIP(hipEventRecord(event_, nullptr));
    }
    REQUIRE_HIP(hipStreamDestroy(dead_stream_ = lane.stream));
    open(lane);
  }

  void replace_buffer() {
    drop_graph();
    Buffer& buffer = pick(buffers_);
    compare_on(pick(lanes_), buffer);
    release(buffer);
    allocate(buffer);
  }

  /// A refused call changes nothing but the last error.
  void misuse() {
    uint32_t* memory = pick(buffers_).memory;
    const hipStream_t stream = pick(lanes_).stream;
    const size_t choice = below(5);
    if (choice == 0) {
      EXPECT_HIP_ERROR(hipMemsetAsync(memory + 1, 1, kBytes, stream), last_error_ = hipErrorInvalidValue);
    } else if (choice == 1) {
      mix<<<1, 0, 0, stream>>>(memory, memory, 1);
      last_error_ = hipErrorInvalidConfiguration;
    } else if (choice == 2) {
      EXPECT_HIP_ERROR(hipFree(memory + 1), last_error_ = hipErrorInvalidValue);
    } else if (choice == 3 && dead_stream_ != nullptr) {
      last_error_ = hipMemsetAsync(memory, 1, kBytes, dead_stream_);
      EXPECT_NE(last_error_, hipSuccess);
    } else {
      EXPECT_HIP_ERROR(hipGetLastError(), std::exchange(last_error_, hipSuccess));
    }
  }

  std::mt19937 random_;
  Lane lanes_[5];  // The first is the null stream.
  Buffer buffers_[6];
  Event event_;
  hipGraphExec_t graph_ = nullptr;
  std::vector<Work> captured_;
  hipStream_t dead_stream_ = nullptr;
  hipError_t last_error_ = hipSuccess;
};

// With --gtest_shuffle, --gtest_random_seed and --gtest_repeat, it tries other seeds.
TEST(Model, RandomCallsActAsIfRunInTurn) {
  const unsigned first = GTEST_FLAG_GET(shuffle) ? 100 * testing::UnitTest::GetInstance()->random_seed() : 0;
  for (unsigned seed = first; seed < first + 8 && !HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    static_cast<void>(hipGetLastError());
    Model model(seed);
    for (int step = 0; step < 500 && !HasFailure(); ++step) model.step();
    model.finish();
  }
}

}  // namespace
}  // namespace conformance
