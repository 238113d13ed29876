// Which SYCL commands run at the same time, and which calls wait.
#include <atomic>
#include <numeric>
#include <sycl/sycl.hpp>
#include <thread>

#include "expect_error.h"
#include "helpers.h"

namespace {

namespace dpcpp = sycl::ext::oneapi::experimental;
using sycl::handler;
using Word = sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::system>;

/// Spins until the word is at least `least`. It gives up in the end, so that a wrong wait fails the test instead of
/// hanging it.
bool await_value(int& word, int least) {
  constexpr long kMostLooks = 1L << 28;
  for (long looks = 0; looks < kMostLooks; ++looks) {
    if (Word(word).load() >= least) return true;
  }
  return false;
}

class Concurrency : public testing::Test {
 protected:
  void SetUp() override {
    queue.fill(counts, 0, 2).wait();
    *flag = 1;
    hold(queue).wait();  // A GPU may be unable to load a kernel while another waits.
    *flag = 0;
  }

  void TearDown() override {
    queue.wait();
    sycl::free(counts, queue);
    sycl::free(flag, queue);
  }

  /// A rendezvous: the kernel adds 1 to counts[0], and then adds 1 to counts[1] if all parties arrive while it runs.
  void meet(handler& group, int parties) const {
    group.single_task([words = counts, parties] {
      Word(words[0]).fetch_add(1);
      if (await_value(words[0], parties)) Word(words[1]).fetch_add(1);
    });
  }

  int parties_that_met() {
    int met = 0;
    queue.wait();
    queue.copy(counts + 1, &met, 1).wait();
    return met;
  }

  /// Submits a kernel that runs until the host calls open().
  sycl::event hold(sycl::queue& on) const {
    return on.single_task([word = flag] { await_value(*word, 1); });
  }
  void open() const { std::atomic_ref<int>{*flag}.store(1); }

  sycl::queue queue;
  int* const counts = sycl::malloc_device<int>(2, queue);
  int* const flag = sycl::malloc_host<int>(1, queue);
};

TEST_F(Concurrency, AnOutOfOrderQueuesKernelsOverlap) {
  for (int party = 0; party < 4; ++party) queue.submit([&](handler& group) { meet(group, 4); });
  EXPECT_EQ(parties_that_met(), 4);
}

TEST_F(Concurrency, AGraphsKernelsOverlapOnAnInOrderQueueToo) {
  sycl::queue in_order(sycl::property::queue::in_order{});
  dpcpp::command_graph graph{in_order};
  for (int party = 0; party < 3; ++party) graph.add([&](handler& group) { meet(group, 3); });
  in_order.ext_oneapi_graph(graph.finalize()).wait();
  EXPECT_EQ(parties_that_met(), 3);
}

TEST_F(Concurrency, AGraphsHostTaskRunsBesideAKernelThatWaitsForIt) {
  dpcpp::command_graph graph{queue};
  graph.add([&](handler& group) {
    group.single_task([word = flag, met = counts + 1] { *met = await_value(*word, 1) ? 1 : -1; });
  });
  graph.add([&](handler& group) { group.host_task([this] { open(); }); });
  queue.ext_oneapi_graph(graph.finalize());
  EXPECT_EQ(parties_that_met(), 1);
}

TEST_F(Concurrency, CopiesWithOrdinaryMemoryDoNotWaitForEarlierKernels) {
  constexpr size_t kCount = 100'000;
  sycl::queue in_order(sycl::property::queue::in_order{});
  int* on_device = sycl::malloc_device<int>(2 * kCount, queue);
  std::vector<int> first(kCount);
  std::vector<int> between(kCount);
  std::vector<int> last(8);
  std::iota(first.begin(), first.end(), 1);
  const sycl::event held = hold(in_order);
  in_order.copy(first.data(), on_device, kCount);
  in_order.copy(on_device, between.data(), kCount);
  in_order.copy(between.data(), on_device + kCount, 8);
  in_order.copy(on_device + kCount, last.data(), 8);
  EXPECT_FALSE(is_complete(held));
  open();
  in_order.wait();
  EXPECT_EQ(last, (std::vector{1, 2, 3, 4, 5, 6, 7, 8}));
  sycl::free(on_device, queue);
}

TEST_F(Concurrency, ABufferOfItsOwnGoesWithoutWaiting) {
  sycl::event filled;
  {
    sycl::buffer<int> buffer(sycl::range(16));
    buffer.get_host_access()[0] = 0;
    queue.submit([&](handler& group) { group.fill(sycl::accessor(buffer, group), 1); }).wait();
    const sycl::event held = hold(queue);
    filled = queue.submit([&](handler& group) {
      group.depends_on(held);
      group.fill(sycl::accessor(buffer, group), 2);
    });
  }
  EXPECT_FALSE(is_complete(filled));
  open();
}

TEST_F(Concurrency, ReductionsThatOverlapKeepTheirResultsApart) {
  constexpr int kSums = 100;
  constexpr int kItems = 20'000;
  int* sums = sycl::malloc_shared<int>(kSums, queue);
  std::fill_n(sums, kSums, 0);
  for (int index = 0; index < kSums; ++index) {
    queue.parallel_for(sycl::range(kItems), sycl::reduction(sums + index, sycl::plus<>()),
                       [=](sycl::id<1>, auto& sum) { sum += index; });
  }
  queue.wait();
  for (int index = 0; index < kSums; ++index) EXPECT_EQ(sums[index], index * kItems);
  sycl::free(sums, queue);
}

}  // namespace
