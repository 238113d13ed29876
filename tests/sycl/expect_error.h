// EXPECT_ERROR(name, statement) checks that the statement throws a sycl::exception with the code sycl::errc::name.
#pragma once

#include <gtest/gtest.h>

#include <sycl/exception.hpp>

template <class Action>
std::error_code error_of(Action action) {
  try {
    action();
  } catch (const sycl::exception& error) {
    return error.code();
  }
  return sycl::errc::success;
}

#define EXPECT_ERROR(name, ...) EXPECT_EQ(error_of([&] { __VA_ARGS__; }), make_error_code(sycl::errc::name))
