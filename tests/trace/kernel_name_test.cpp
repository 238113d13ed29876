// The edges of naming. hip_names.test and sycl_names.test cover the symbols of real programs.
#include "support/kernel_name.h"

#include <gtest/gtest.h>

namespace heddle {
namespace {

TEST(ShortKernelName, KeepsWhatIsNotAMangledFunction) {
  for (const char* symbol : {"", "blur", "blur.v2", "_Z", "_Z5blu", "_ZN4sycl6detail12kernel_entryILj", "_ZN1a1bE"})
    EXPECT_EQ(short_kernel_name(symbol), symbol);
}

TEST(ShortKernelName, DropsTheSuffixOfRelocatableCode) {
  EXPECT_EQ(short_kernel_name("_ZL5scalePf.intern.5d41402abc4b2a76"), "scale(float*)");
}

TEST(ShortKernelName, HasNoControlCharacters) { EXPECT_EQ(short_kernel_name("a\n\x1b[0m"), "a??[0m"); }

TEST(ShortKernelName, SeparatesNamesThatDifferOnlyInThePartThatIsCut) {
  const std::string side(100, 'x');
  const std::string first = short_kernel_name(side + "1" + side);
  EXPECT_EQ(first.size(), kMaxKernelNameBytes);
  EXPECT_NE(first, short_kernel_name(side + "2" + side));
}

TEST(ShortKernelName, CutsBetweenCharacters) {
  for (std::string symbol : {"", "a"}) {
    for (int count = 0; count < 100; ++count) symbol += "é";
    const std::string name = short_kernel_name(symbol);
    EXPECT_NE(name.find("é...é"), std::string::npos) << name;
  }
}

// Each argument is a pair of the one before it, so the last would take 2^30 words to spell out.
TEST(ShortKernelName, IsQuickWhenTheFullNameIsEnormous) {
  std::string symbol = "_Z1fI1PIiiE";
  for (const char previous : std::string_view("123456789ABCDEFGHIJKLMNOPQRSTU"))
    symbol += std::string("S0_IS") + previous + "_S" + previous + "_E";
  symbol += "Evv";
  EXPECT_TRUE(short_kernel_name(symbol).starts_with("f<P<...>, P<...>"));
  EXPECT_LE(short_kernel_name(symbol).size(), kMaxKernelNameBytes);
  EXPECT_EQ(full_kernel_name(symbol, 37), "void f<P<int, int>, P<P<int, int>,...");
}

TEST(KernelNames, NumbersLaterKernelsAndRemembersEach) {
  KernelNames names;
  EXPECT_EQ(names.name({1}, "f"), "f");
  EXPECT_EQ(names.name({2}, "f"), "f #2");
  EXPECT_EQ(names.name({3}, "g"), "g");
  EXPECT_EQ(names.name({4}, "f"), "f #3");
  EXPECT_EQ(names.name({2}, "f"), "f #2");
}

TEST(KernelNames, MergesTheNamesOfProcessesThatLaunchedInDifferentOrders) {
  KernelNames names;
  EXPECT_EQ(names.name({1}, "f #2"), "f #2");
  EXPECT_EQ(names.name({2}, "f"), "f");
  EXPECT_EQ(names.name({1}, "f"), "f #2");
  EXPECT_EQ(names.name({3}, "f #2"), "f #3");
}

}  // namespace
}  // namespace heddle
