// Assertions for use inside kernels. A failed one stores its line number, and the host then fails the test with it.
#pragma once

#include <gtest/gtest.h>

#include <sycl/sycl.hpp>

/// Needs a variable `int& failed_line`, which the functions below pass to their callbacks.
#define REQUIRE(...) ((__VA_ARGS__) ? void() : void(failed_line = __LINE__))

template <class Launch>
void expect_no_failed_line(Launch launch) {
  sycl::queue queue;
  int* failed_line = sycl::malloc_shared<int>(1, queue);
  *failed_line = 0;
  launch(queue, failed_line).wait_and_throw();
  EXPECT_EQ(*failed_line, 0) << "in a kernel";
  sycl::free(failed_line, queue);
}

/// Runs `checks(failed_line, one)` on the host and in a kernel. The compiler cannot know that `one` is 1.
template <class Checks>
void check_on_both_sides(Checks checks) {
  volatile int hidden = 1;
  const int one = hidden;
  int failed_line = 0;
  checks(failed_line, one);
  EXPECT_EQ(failed_line, 0) << "on the host";
  expect_no_failed_line([&](sycl::queue& queue, int* line) {
    return queue.parallel_for(sycl::nd_range<1>(32, 32), [=](sycl::nd_item<1> item) {
      checks(*line, static_cast<int>(one >> item.get_local_id(0) | one));
    });
  });
}

/// Runs `checks(failed_line, item)` in every work-item.
template <int Dimensions, class Checks>
void check_in_groups(sycl::nd_range<Dimensions> shape, Checks checks) {
  expect_no_failed_line([&](sycl::queue& queue, int* line) {
    return queue.parallel_for(shape, [=](sycl::nd_item<Dimensions> item) { checks(*line, item); });
  });
}

template <class A, class B>
bool same(const A& a, const B& b) {
  return sycl::all(a == b);
}

inline bool near(double got, double want, double tolerance = 1e-6) {
  return sycl::fabs(got - want) <= tolerance * sycl::fabs(want);
}
