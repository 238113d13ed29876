// hipRTC's cache serves a repeated source, and never a stale result.
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "rtc_support.h"

namespace rtc_test {
namespace {

namespace fs = std::filesystem;

/// The whole program works in a new folder, which also holds its cache.
class Scratch : public testing::Environment {
  void SetUp() override {
    ASSERT_NE(mkdtemp(folder_.data()), nullptr);
    fs::current_path(folder_);
    setenv("HEDDLE_CACHE_DIR", (folder_ + "/cache").c_str(), 1);
  }
  void TearDown() override { fs::remove_all(folder_); }

  std::string folder_ = testing::TempDir() + "rtc é XXXXXX";
};
const testing::Environment* const scratch = testing::AddGlobalTestEnvironment(new Scratch);

void write(const fs::path& path, const std::string& text) {
  fs::create_directories(path.parent_path());
  std::ofstream(path) << text;
}

/// Without a temporary folder nothing can be compiled, so any result is the cache's.
Compiled look_up(const Source& source) {
  const std::string before = fs::temp_directory_path();
  setenv("TMPDIR", "/no/such/folder", 1);
  Compiled found = compile(source);
  setenv("TMPDIR", before.c_str(), 1);
  return found;
}

TEST(RtcCache, ServesTheCodeTheLogAndTheNames) {
  const Source source{.text = "#warning mind\ntemplate <int> __global__ void f() {}", .name_expressions = {"f<1>"}};
  EXPECT_EQ(look_up(source).code, "");
  const Compiled first = compile(source);
  const Compiled again = look_up(source);
  EXPECT_TRUE(!first.code.empty() && again.code == first.code);
  EXPECT_TRUE(again.log.starts_with("k.hip:1:2: warning: mind")) << again.log;
  EXPECT_EQ(again.lowered_names[0], "_Z1fILi1EEvv");

  EXPECT_EQ(look_up({.text = source.text, .name_expressions = {"f<2>"}}).code, "");
  EXPECT_EQ(look_up({source.text, {"-DA"}, {}, source.name_expressions}).code, "");
  EXPECT_EQ(look_up({source.text, {}, {{"a.h", ""}}, source.name_expressions}).code, "");
}

TEST(RtcCache, TheSameSourceGivesTheSameBytesInAnyFolderAndAfterDamage) {
  const Source source{.text = "#include \"a.h\"\nstatic __device__ int (*volatile call)() = own;" + kernel("call()"),
                      .options = {"-g", "-fgpu-rdc"},
                      .headers = {{"a.h", "static __device__ int own() { return [] { return sizeof __FILE__; }(); }"}},
                      .name_expressions = {"call"}};
  const Compiled first = compile(source);
  EXPECT_EQ(run(first), sizeof "a.h");

  for (const fs::directory_entry& entry : fs::recursive_directory_iterator("cache")) {
    if (entry.path().extension() == ".kernel") std::fstream(entry.path()).seekp(100) << "damage";
  }
  EXPECT_EQ(look_up(source).code, "");
  fs::create_directory("elsewhere");
  fs::current_path("elsewhere");
  EXPECT_TRUE(compile(source).code == first.code);
  fs::current_path("..");
  EXPECT_TRUE(look_up(source).code == first.code);
}

TEST(RtcCache, NoticesHeadersThatChangeAppearOrVanish) {
  const Source source{
      "#include <lib/a.h>\n#if !__has_include(<b.h>)\n#define B 0\n#else\n#define B 10\n#endif" + kernel("A + B"),
      {"-Inear", "-Ifar"}};
  write("far/lib/a.h", "#define A 1");
  EXPECT_EQ(run(source), 1);
  EXPECT_NE(look_up(source).code, "");

  const fs::file_time_type time = fs::last_write_time("far/lib/a.h");
  write("far/lib/a.h", "#define A 2");
  fs::last_write_time("far/lib/a.h", time);
  EXPECT_EQ(run(source), 2);
  write("near/lib/a.h", "#define A 3");
  EXPECT_EQ(run(source), 3);
  write("far/b.h", "");
  EXPECT_EQ(run(source), 13);
  fs::remove("near/lib/a.h");
  EXPECT_EQ(run(source), 12);
}

TEST(RtcCache, KeepsNothingThatDependsOnTheTime) {
  write("clock/now.h", "#define NOW __TIME__");
  for (const Source& source : {Source{kernel("__TIME__[7]")}, Source{kernel("NOW[7]"), {"-include", "clock/now.h"}}}) {
    EXPECT_NE(compile(source).code, "");
    EXPECT_EQ(look_up(source).code, "");
  }
}

}  // namespace
}  // namespace rtc_test
