// The host's side of printf on a GPU. The test plays the kernel's part of the protocol in abi/cuda_print.h.
#include "backends/cuda/printer.h"

#include <gtest/gtest.h>

#include <cstring>

namespace heddle::cuda {
namespace {

std::string print(const char* format, const void* arguments) {
  PrintLane lane{arguments, format, format != nullptr ? kPrintPieceBytes : 0, 1};
  PrintCall call;
  call.begin(lane);
  do {
    lane.sent_bytes = lane.wanted_bytes;
    if (lane.is_string != 0 && lane.wanted_bytes != 0) lane.sent_bytes = strnlen(lane.address, lane.wanted_bytes);
    std::copy_n(lane.address, lane.sent_bytes, reinterpret_cast<char*>(lane.piece));
  } while (call.take_piece(lane));
  const std::string text = call.finish(lane);
  EXPECT_EQ(lane.result, format != nullptr ? static_cast<int>(text.size()) : -1);
  return text;
}

TEST(PrintCall, FetchesFormatsAndStringsOfEveryLength) {
  for (size_t length = 0; length <= 2 * kPrintPieceBytes + 1; ++length) {
    const std::string text(length, 'x');
    EXPECT_EQ(print(text.c_str(), nullptr), text);
    const char* strings[] = {text.c_str(), "", text.c_str()};
    EXPECT_EQ(print("%s%s%s", static_cast<const void*>(strings)), text + text);
  }
}

TEST(PrintCall, ReadsNoMoreOfAStringThanItsPrecisionAllows) {
  const char unended[] = {'a', 'b'};
  const struct {
    const char* first;
    int precision;
    const char *second, *nothing;
  } arguments{unended, 0, unended + 2, nullptr};
  EXPECT_EQ(print("%.2s|%.*s|%s", &arguments), "ab||(null)");
}

TEST(PrintCall, ANullFormatFails) { EXPECT_EQ(print(nullptr, nullptr), ""); }

}  // namespace
}  // namespace heddle::cuda
