// The faults of faults.hip and races.hip, as SYCL programs make them.
#include <sycl/sycl.hpp>

#include "cases.h"

namespace {

constexpr size_t kCount = 64;
const sycl::nd_range<1> kOneGroup(kCount, kCount);
using Item = sycl::nd_item<1>;

/// An out-of-order queue, and device memory for the length of a case.
struct Scene {
  explicit Scene(size_t set = kCount) { queue.memset(data, 0, set * sizeof(int)).wait(); }
  Scene(const Scene&) = delete;
  ~Scene() {
    queue.wait();
    sycl::free(data, queue);
  }

  sycl::event fill(int* out) {
    return queue.parallel_for(kCount, [=](size_t index) { out[index] = 1; });
  }

  sycl::event increment(const sycl::event& after = {}) {
    return queue.parallel_for(kCount, after, [values = data](size_t index) { values[index] += 1; });
  }

  sycl::queue queue;
  int* const data = sycl::malloc_device<int>(kCount, queue);
};

// CHECK-LABEL: == overflow
// CHECK:      error: out-of-bounds: a write of 4 bytes at offset 256 in a device allocation of 256 bytes
// CHECK-NEXT:   write by thread
// CHECK-NEXT:     at {{.*}}sycl_faults.cpp:[[@LINE+6]]:
FAULT(overflow) {
  sycl::queue queue;
  sycl::buffer<int> buffer{sycl::range(kCount)};
  queue.submit([&](sycl::handler& group) {
    const sycl::accessor out(buffer, group, sycl::write_only, sycl::no_init);
    group.parallel_for(bad ? kCount + 1 : kCount, [=](size_t index) { out[index] = 1; });
  });
}

// CHECK-LABEL: == local_overflow
// CHECK: error: out-of-bounds: a write of 4 bytes at offset 256 in shared memory of 256 bytes
// CHECK:   at {{.*}}sycl_faults.cpp:[[@LINE+7]]:
FAULT(local_overflow) {
  Scene().queue.submit([&](sycl::handler& group) {
    const sycl::local_accessor<int> first(kCount, group);
    const sycl::local_accessor<int> second(kCount, group);
    group.parallel_for(kOneGroup, [=](Item item) {
      second[item.get_local_id(0)] = 1;
      first[item.get_local_id(0) + (bad ? 1 : 0)] = 2;
    });
  });
}

// CHECK-LABEL: == constant_and_private_overflow
// CHECK-DAG: error: out-of-bounds: a read of 4 bytes at offset 16 in kTable, a constant of 16 bytes
// CHECK-DAG: error: out-of-bounds: a read of 4 bytes at offset 16 in a private variable of 16 bytes
constexpr int kTable[4] = {1, 2, 3, 4};

FAULT(constant_and_private_overflow) {
  Scene scene;
  scene.queue.single_task([index = bad ? 4 : 3, out = scene.data] {
    const int own[4] = {out[0], out[1], out[2], out[3]};
    *out = kTable[index] + own[index];
  });
}

// CHECK-LABEL: == misaligned
// CHECK: error: misaligned: a write of 8 bytes at offset 4 in
FAULT(misaligned) {
  Scene scene;
  scene.queue.single_task([wide = reinterpret_cast<double*>(scene.data + (bad ? 1 : 2))] { *wide = 1; });
}

// CHECK-LABEL: == use_after_free
// CHECK: error: use-after-free:
// CHECK:      the memory was freed
// CHECK-NEXT:   at {{.*}}sycl_faults.cpp:[[@LINE+4]]:
FAULT(use_after_free) {
  Scene scene;
  int* other = sycl::malloc_device<int>(kCount, scene.queue);
  sycl::free(other, scene.queue);
  scene.fill(bad ? other : scene.data);
}

// CHECK-LABEL: == host_pointer
// CHECK: error: invalid-address:
FAULT(host_pointer) {
  int on_host[kCount];
  Scene scene;
  scene.fill(bad ? on_host : scene.data);
}

// CHECK-LABEL: == uninitialized
// CHECK: error: uninitialized: {{.*}} (32 times)
// CHECK:   at {{.*}}sycl_faults.cpp:26:
FAULT(uninitialized) { Scene(bad ? kCount / 2 : kCount).increment(); }

// CHECK-LABEL: == local_uninitialized
// CHECK: error: uninitialized: {{.*}} at offset 4 in shared memory of 256 bytes
FAULT(local_uninitialized) {
  Scene scene;
  scene.queue.submit([&](sycl::handler& group) {
    const sycl::local_accessor<int> tile(kCount, group);
    group.parallel_for(kOneGroup, [=, out = scene.data](Item item) {
      if (item.get_local_id(0) == 0) tile[0] = 1;
      sycl::group_barrier(item.get_group());
      out[item.get_local_id(0)] = tile[bad ? 1 : 0];
    });
  });
}

// CHECK-LABEL: == local_race
// CHECK:     error: shared-race:
// CHECK-DAG:   at {{.*}}sycl_faults.cpp:[[@LINE+7]]:
// CHECK-DAG:   at {{.*}}sycl_faults.cpp:[[@LINE+8]]:
FAULT(local_race) {
  Scene scene;
  scene.queue.submit([&](sycl::handler& group) {
    const sycl::local_accessor<int> tile(kCount, group);
    group.parallel_for(kOneGroup, [=, out = scene.data](Item item) {
      tile[item.get_local_id(0)] = 1;
      if (!bad) sycl::group_barrier(item.get_group());
      out[item.get_local_id(0)] = tile[kCount - 1 - item.get_local_id(0)];
    });
  });
}

// CHECK-LABEL: == global_race
// CHECK: error: global-race:
// CHECK:   at {{.*}}sycl_faults.cpp:[[@LINE+4]]:
FAULT(global_race) {
  Scene scene;
  scene.queue.parallel_for(kCount, [bad, total = scene.data](size_t) {
    if (bad) *total += 1;
    if (!bad) sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>(*total) += 1;
  });
}

// CHECK-LABEL: == missing_dependency
// CHECK: error: stream-race: a read races with a write
// CHECK: at {{.*}}sycl_faults.cpp:26:
// CHECK: at {{.*}}sycl_faults.cpp:22:
FAULT(missing_dependency) {
  Scene scene;
  const sycl::event filled = scene.fill(scene.data);
  sycl::event last = scene.increment(bad ? sycl::event() : filled);
  for (int step = 0; step < 100; ++step) last = scene.increment(last);
}

// CHECK-LABEL: == unordered_reductions
// CHECK: error: stream-race:
FAULT(unordered_reductions) {
  Scene scene;
  for (const int at : {0, bad ? 0 : 1}) {
    scene.queue.parallel_for(sycl::range(16 * kCount), sycl::reduction(scene.data + at, sycl::plus<>()),
                             [](sycl::id<1>, auto& sum) { sum += 1; });
  }
}

// CHECK-LABEL: == missing_edge
// CHECK: error: graph-race:
FAULT(missing_edge) {
  Scene scene;
  sycl::ext::oneapi::experimental::command_graph graph(scene.queue);
  graph.begin_recording(scene.queue);
  const sycl::event filled = scene.fill(scene.data);
  scene.increment(bad ? sycl::event() : filled);
  graph.end_recording();
  const auto executable = graph.finalize();
  for (int run = 0; run < 2; ++run) scene.queue.ext_oneapi_graph(executable);
}

// CHECK-LABEL: == host_reads_early
// CHECK: error: host-race: the host reads memory that a copy may still be writing
// CHECK:   at {{.*}}sycl_faults.cpp:[[@LINE+7]]:
FAULT(host_reads_early) {
  Scene scene;
  int* pinned = sycl::malloc_host<int>(kCount, scene.queue);
  sycl::event copied = scene.queue.copy(scene.data, pinned, kCount);
  sycl::event unrelated = scene.queue.single_task([] {});
  (bad ? unrelated : copied).wait();
  LOOK_AT(pinned[5]);
  sycl::free(pinned, scene.queue);
}

// CHECK-LABEL: == reduction_read_early
// CHECK: error: host-race: the host reads memory that kernel {{.*}} may still be writing
FAULT(reduction_read_early) {
  sycl::queue queue;
  int* total = sycl::malloc_shared<int>(1, queue);
  *total = 0;
  queue.parallel_for(sycl::range(kCount), sycl::reduction(total, sycl::plus<>()),
                     [](sycl::id<1>, auto& sum) { sum += 1; });
  if (!bad) queue.wait();
  LOOK_AT(*total);
  sycl::free(total, queue);
}

// CHECK-LABEL: == host_access
// CHECK: error: host-access:
// CHECK:   at {{.*}}sycl_faults.cpp:[[@LINE+3]]:
FAULT(host_access) {
  const Scene scene;
  LOOK_AT(bad ? scene.data[5] : 0);
}

// CHECK-LABEL: == divergent_barrier
// CHECK: error: divergent-barrier:
// CHECK:   at {{.*}}sycl_faults.cpp:[[@LINE+4]]:
FAULT(divergent_barrier) {
  Scene scene;
  scene.queue.parallel_for(kOneGroup, [bad, out = scene.data](Item item) {
    if (!bad || item.get_local_id(0) % 2 == 0) sycl::group_barrier(item.get_group());
    out[item.get_local_id(0)] = sycl::popcount(item.get_local_id(0)) == 1 ? 1 : 0;
  });
}

// CHECK-LABEL: == leak
// CHECK: error: leak: a managed allocation of 256 bytes
// CHECK:   at {{.*}}sycl_faults.cpp:[[@LINE+3]]:
FAULT(leak) {
  const sycl::queue queue;
  int* shared = sycl::malloc_shared<int>(kCount, queue);
  if (!bad) sycl::free(shared, queue);
}

}  // namespace

int main(int count, char** words) { return run_cases(count, words); }
