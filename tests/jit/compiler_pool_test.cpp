// The pool of compiler processes. Most tests use fake_compiler.cpp in place of heddle-kernelc.
#include "jit/compiler_pool.h"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <set>
#include <thread>

#include "fixtures.h"
#include "support/affinity.h"
#include "support/error.h"

namespace heddle::jit {
namespace {

class CompilerPoolTest : public testing::Test {
 protected:
  /// The id of the process that answered.
  std::string compile(const char* kernel) { return pool.compile({{.kernel = kernel}}, {}).code; }

  static std::string failure(CompilerPool& compilers, const char* kernel, Status status = Status::system) {
    try {
      compilers.compile({{.kernel = kernel}}, {});
    } catch (const Error& error) {
      if (error.status() == status) return error.what();
    }
    return "no such failure";
  }

  CompilerPool pool{built_file("fake_compiler"), 2};
};

TEST_F(CompilerPoolTest, OneProcessServesManyRequestsAndOutlivesARefusal) {
  const std::string server = compile("a");
  EXPECT_EQ(failure(pool, "refused", Status::compile_failed), "refused: no such construct");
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
  EXPECT_EQ(failure(missing, "a"), "cannot start /no/such/compiler: No such file or directory");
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

TEST_F(CompilerPoolTest, LeavesAloneAFileThatTookItsConnectionsNumber) {
  const int number = Descriptor::open("/dev/null", O_RDONLY).get();  // The lowest that is free.
  const std::string first = compile("a");
  int ends[2];
  ASSERT_EQ(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends), 0);
  const Descriptor near(ends[0]), far(ends[1]), replacement(dup2(ends[0], number));
  EXPECT_NE(compile("a"), first);
  EXPECT_EQ(write(replacement.get(), "x", 1), 1);
  char bytes[2];
  EXPECT_EQ(read(far.get(), bytes, sizeof bytes), 1);
}

TEST(HiddenProcess, InheritsNoSignalsAndNoBinding) {
  const auto report = [] {
    return HiddenProcess({"/bin/sh", "-c", "exec grep -E 'SigBlk|SigIgn|Cpus_allowed:' /proc/self/status"})
        .read_to_end();
  };
  const std::string expected = report();
  EXPECT_NE(expected.find("SigBlk:\t0000000000000000"), std::string::npos) << expected;
  std::thread([&] {
    CpuSet one;
    one.add(sched_getcpu());
    one.bind_this_thread();
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
    const auto before = std::signal(SIGTERM, SIG_IGN);
    EXPECT_EQ(report(), expected);
    std::ignore = std::signal(SIGTERM, before);
  }).join();
}

TEST(HiddenProcess, ASubreaperSeesNeitherItNorItsOrphansAndKeepsNoZombie) {
  ASSERT_EQ(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
  {
    const HiddenProcess process({"/bin/sh", "-c", "(sleep 0.05; echo late) &"});
    EXPECT_EQ(waitpid(-1, nullptr, WNOHANG), -1);
    EXPECT_EQ(process.read_to_end(), "late\n");
  }
  EXPECT_THROW(HiddenProcess({"/no/such/program"}), Error);
  EXPECT_EQ(waitpid(-1, nullptr, WNOHANG | __WALL), -1);
  prctl(PR_SET_CHILD_SUBREAPER, 0);
}

}  // namespace
}  // namespace heddle::jit
