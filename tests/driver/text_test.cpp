// The kinds of text that the driver reads and writes: response files, make rules and diagnostics.

#include <gtest/gtest.h>

#include <filesystem>

#include "driver/dependencies.h"
#include "driver/diagnostics.h"
#include "driver/response_file.h"
#include "driver/workspace.h"
#include "support/error.h"
#include "support/files.h"

namespace heddle::driver {
namespace {

TEST(ResponseFile, ReadsQuotesEscapesAndNestedFilesFromWindows) {
  Workspace workspace({});
  const std::string inner = workspace.new_file("inner", "-DINNER");
  const std::string outer =
      workspace.new_file("outer", "\xEF\xBB\xBF-c \"a b.hip\"\r\n-DX='\"y z\"' é\\ f\r\n'@" + inner + "'\r\n");
  EXPECT_EQ(expand_response_files({"first", "@" + outer, "last"}),
            (CommandLine{"first", "-c", "a b.hip", "-DX=\"y z\"", "é f", "-DINNER", "last"}));
}

TEST(ResponseFile, WhatIsWrittenReadsBack) {
  Workspace workspace({});
  const CommandLine words = {"a b", "\"", "back\\slash", "it's", "$HOME", "two\nlines", ""};
  EXPECT_EQ(expand_response_files({"@" + workspace.new_file("words", response_file_text(words))}), words);
}

TEST(ResponseFile, ALoopOrAMissingFileIsAnError) {
  Workspace workspace({});
  const std::string path = workspace.new_path("loop");
  EXPECT_THROW(expand_response_files({"@" + path}), Error);
  write_file(path, response_file_text({"@" + path}));
  EXPECT_THROW(expand_response_files({"@" + path}), Error);
}

TEST(Workspace, TakesItsFilesWithIt) {
  std::string path;
  {
    Workspace workspace({});
    path = workspace.folder();
    EXPECT_NE(workspace.new_file("name", "one"), workspace.new_file("name", "two"));
    EXPECT_EQ(workspace.start({"false"}).wait(), 1);
    EXPECT_THROW(workspace.run({path + "/missing"}), Error);
  }
  EXPECT_FALSE(std::filesystem::exists(path));
}

TEST(DependencyList, MergesPassesAndLeavesOutTemporaryFiles) {
  DependencyList list;
  list.add_rule("rule: a.hip my\\ file.h \\\n  device.h\n", "/tmp/a b");
  list.add_rule("rule: a.hip /tmp/a\\ b/1/linkage.h my\\ file.h host.h\n", "/tmp/a b");
  EXPECT_EQ(list.rule({"a.o", "b.o"}, true),
            "a.o b.o: a.hip \\\n  my\\ file.h \\\n  device.h \\\n  host.h\n"
            "\nmy\\ file.h:\n\ndevice.h:\n\nhost.h:\n");
}

TEST(DiagnosticFilter, ShowsEachDiagnosticOnceWithItsNotes) {
  const std::string shared =
      "In file included from a.hip:1:\n"
      "a.h:2:3: warning: 'f' is deprecated\n"
      "12345 |   f(\"error: quoted source\");\n"
      "In file included from a.h:1:\n"
      "b.h:1:1: note: marked here: warning: old\n";
  const std::string host_only = "In file included from a.hip:2:\nc.h:9:1: warning: unused variable\n    9 | int x;\n";

  DiagnosticFilter filter;
  EXPECT_EQ(filter.unseen(shared + shared + "2 warnings generated when compiling for sm_75.\n"), shared + shared);
  EXPECT_EQ(filter.unseen(shared + host_only + shared + "3 warnings generated when compiling for host.\n"), host_only);
}

TEST(DiagnosticFilter, SeesThroughColours) {
  const std::string warning = "\x1b[1ma.hip:1:1: \x1b[0m\x1b[0;1;35mwarning: \x1b[0m\x1b[1mbad\x1b[0m\n";
  DiagnosticFilter filter;
  EXPECT_EQ(filter.unseen(warning + "\x1b[0m1 warning generated when compiling for sm_75.\n"), warning + "\x1b[0m");
  EXPECT_EQ(filter.unseen("\x1b[0m" + warning), "");
}

}  // namespace
}  // namespace heddle::driver
