#include "jit/compiler_pool.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

#include <set>
#include <thread>

#include "fixtures.h"
#include "support/error.h"

namespace heddle::jit {
namespace {

class CompilerPoolTest : public testing::Test {
 protected:
  /// The id of the process that answered.
  std::string compile(const char* kernel) { return pool.compile({{.kernel = kernel}}, {}).code; }

  static std::string failure(CompilerPool& compilers, const char* kernel) {
    try {
      compilers.compile({{.kernel = kernel}}, {});
    } catch (const Error& error) {
      if (error.status() == Status::compile_failed) return error.what();
    }
    return "no compile_failed";
  }

  CompilerPool pool{built_file("fake_compiler"), 2};
};

TEST_F(CompilerPoolTest, OneProcessServesManyRequestsAndOutlivesARefusal) {
  const std::string server = compile("a");
  EXPECT_EQ(failure(pool, "refused"), "refused: no such construct");
  EXPECT_EQ(compile("b"), server);
}

TEST_F(CompilerPoolTest, ReplacesAProcessThatHasEnded) {
  const std::string ended = compile("last");
  EXPECT_NE(compile("a"), ended);
}

TEST_F(CompilerPoolTest, SendsModulesOnlyToAProcessThatLacksThem) {
  const auto modules_sent = [&](std::string_view bitcode) {
    return pool.compile({{.kernel = "count"}, {bitcode}}, Hash::of(bitcode)).code;
  };
  EXPECT_EQ(modules_sent("first"), "1");
  EXPECT_EQ(modules_sent("first"), "0");
  EXPECT_EQ(modules_sent("second"), "1");
  pool.compile({{.kernel = "last"}, {"second"}}, Hash::of("second"));
  EXPECT_EQ(modules_sent("second"), "1");
}

TEST_F(CompilerPoolTest, NamesTheKernelThatKillsTheCompiler) {
  EXPECT_TRUE(failure(pool, "fatal").ends_with("died twice while compiling the kernel fatal"));
  EXPECT_FALSE(compile("a").empty());
}

TEST_F(CompilerPoolTest, SaysWhyTheCompilerCannotStart) {
  CompilerPool missing("/no/such/compiler", 1);
  EXPECT_EQ(failure(missing, "a"), "cannot start the kernel compiler /no/such/compiler: No such file or directory");
}

TEST_F(CompilerPoolTest, ThreadsShareALimitedNumberOfProcesses) {
  std::vector<std::string> servers(16);
  std::vector<std::thread> threads;
  threads.reserve(servers.size());
  for (std::string& server : servers) threads.emplace_back([&] { server = compile("a"); });
  for (std::thread& thread : threads) thread.join();
  EXPECT_LE(std::set(servers.begin(), servers.end()).size(), 2U);
}

TEST_F(CompilerPoolTest, TheProgramGainsNoChild) {
  compile("a");
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG | __WALL), -1);
  EXPECT_EQ(errno, ECHILD);
}

TEST_F(CompilerPoolTest, TheCompilerInheritsNoDescriptor) {
  int ends[2];
  ASSERT_EQ(pipe2(ends, O_NONBLOCK), 0);
  const Descriptor reader(ends[0]);
  compile("a");
  close(ends[1]);
  char byte = 0;
  EXPECT_EQ(read(reader.get(), &byte, 1), 0);  // The end of the input, since no writer is left.
}

}  // namespace
}  // namespace heddle::jit
