// The program of hip.hip, written in SYCL.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue;
  int* result = sycl::malloc_shared<int>(1, queue);
  queue.single_task([=] { *result = 42; }).wait();
  return *result == 42 ? 0 : 1;
}
