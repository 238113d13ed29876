// Reading the HEDDLE_ variables, and the limits that control groups and Slurm set.
#include "support/settings.h"

#include <unistd.h>

#include <filesystem>
#include <map>

#include "fixtures.h"
#include "support/files.h"
#include "support/resources.h"

namespace heddle {
namespace {

Settings parse(const std::map<std::string, std::string>& variables) {
  return parse_settings([&](const char* name) {
    const auto found = variables.find(name);
    return found == variables.end() ? nullptr : found->second.c_str();
  });
}

TEST(Settings, DevicesKeepTheirOrder) {
  const Settings parsed = parse({{"HEDDLE_DEVICES", "cuda,cpu:3"}});
  ASSERT_EQ(parsed.devices.size(), 2u);
  EXPECT_EQ(parsed.devices[0].target, Target::cuda);
  EXPECT_EQ(parsed.devices[1].target, Target::cpu);
  EXPECT_EQ(parsed.devices[1].count, 3u);
}

TEST(Settings, MalformedValuesAreRefused) {
  for (const char* value : {"gpu", "cpu:0", "cpu:", "cpu:2x", "cpu:-1", "cpu,", "cpu,cpu", "cpu:4294967297"}) {
    EXPECT_FAILS(invalid_setting, parse({{"HEDDLE_DEVICES", value}})) << value;
  }
  for (const char* name :
       {"HEDDLE_CHIP", "HEDDLE_WARP_SIZE", "HEDDLE_CPU_ISA", "HEDDLE_THREADS", "HEDDLE_LOG", "HEDDLE_MATH"}) {
    EXPECT_FAILS(invalid_setting, parse({{name, "0"}})) << name;
  }
}

TEST(Settings, AChipBringsItsWarpSize) {
  EXPECT_EQ(parse({{"HEDDLE_CHIP", "gfx942"}}).warp_size, 64u);
  EXPECT_FAILS(invalid_setting, parse({{"HEDDLE_CHIP", "gfx1100"}, {"HEDDLE_WARP_SIZE", "64"}}));
}

TEST(Settings, TheMessageNamesTheVariableTheValueAndTheChoices) {
  try {
    parse({{"HEDDLE_CPU_MODE", "fast"}});
    FAIL();
  } catch (const Error& error) {
    EXPECT_STREQ(error.what(), "HEDDLE_CPU_MODE is 'fast', but must be vector or scalar");
  }
}

TEST(Settings, TheCacheFolderComesFromTheFirstVariableThatIsSet) {
  EXPECT_EQ(parse({{"HOME", "/h"}, {"XDG_CACHE_HOME", "/x"}, {"HEDDLE_CACHE_DIR", "/c d"}}).cache_folder, "/c d");
  EXPECT_EQ(parse({{"HOME", "/h"}, {"XDG_CACHE_HOME", "/x"}, {"HEDDLE_CACHE_DIR", ""}}).cache_folder, "/x/heddle");
  EXPECT_EQ(parse({{"HOME", "/h"}}).cache_folder, "/h/.cache/heddle");
  EXPECT_EQ(parse({}).cache_folder, "");
}

TEST(Settings, SizesTakeBinaryUnits) {
  for (const auto& [text, bytes] : std::map<std::string, uint64_t>{
           {"0", 0}, {"4096", 4096}, {"3k", 3 << 10}, {"500M", 500 << 20}, {"1GiB", 1 << 30}, {"2MB", 2 << 20}}) {
    EXPECT_EQ(parse({{"HEDDLE_CACHE_SIZE", text}}).cache_bytes, bytes);
  }
  for (const char* value : {"G", "-1", "1.5G", "1X", "99999999999T"}) {
    EXPECT_FAILS(invalid_setting, parse({{"HEDDLE_CACHE_SIZE", value}})) << value;
  }
}

TEST(Slurm, ANodeFindsItsOwnCountInAList) {
  const std::pair<const char*, uint32_t> nodes[] = {{"0", 2}, {"2", 2}, {"3", 1}, {"4", 16}, {"13", 16}, {"14", 3}};
  for (const auto& [node, count] : nodes) EXPECT_EQ(count_for_node("2(x3),1,16(x10),3", node), count) << node;
  for (const char* unknown : {static_cast<const char*>(nullptr), "", "-1", "9"})
    EXPECT_EQ(count_for_node("2(x3),8,1", unknown), 8U);
  EXPECT_EQ(count_for_node("4", "7"), 4U);
  for (const char* malformed : {"", "x", "-2", "2(x", "2(x3", "2,", "99999999999"})
    EXPECT_EQ(count_for_node(malformed, "5"), 0U) << malformed;
}

/// The limits on a machine that has these files.
Resources limits_with(const std::map<std::string, std::string>& files) {
  const std::string root = format("{}heddle-groups-{}", testing::TempDir(), getpid());
  for (const auto& [path, text] : files) {
    std::filesystem::create_directories(std::filesystem::path(root + path).parent_path());
    write_file(root + path, text + "\n");
  }
  const Resources limits = control_group_limits(root);
  std::filesystem::remove_all(root);
  return limits;
}

TEST(ControlGroups, TheTightestAncestorCounts) {
  const Resources limits = limits_with({{"/proc/self/cgroup", "0::/pod/job"},
                                        {"/sys/fs/cgroup/pod/job/cpu.max", "max 100000"},
                                        {"/sys/fs/cgroup/pod/job/memory.max", "4096"},
                                        {"/sys/fs/cgroup/pod/cpu.max", "250000 100000"},
                                        {"/sys/fs/cgroup/pod/memory.max", "8192"},
                                        {"/sys/fs/cgroup/memory.max", "max"}});
  EXPECT_EQ(limits.cpus, 3U);
  EXPECT_EQ(limits.memory_bytes, 4096U);
}

TEST(ControlGroups, AVersion1ContainerFindsItsGroupAtTheMountPoint) {
  const Resources limits = limits_with({{"/proc/self/cgroup", "5:memory:/docker/1\n4:cpu,cpuacct:/docker/1\n0::/"},
                                        {"/sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000"},
                                        {"/sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000"},
                                        {"/sys/fs/cgroup/memory/memory.limit_in_bytes", "1073741824"}});
  EXPECT_EQ(limits.cpus, 1U);
  EXPECT_EQ(limits.memory_bytes, 1U << 30);
}

TEST(ControlGroups, NoQuotaIsNoLimit) {
  EXPECT_EQ(limits_with({}).memory_bytes, UINT64_MAX);
  EXPECT_EQ(limits_with({{"/proc/self/cgroup", "1:cpu:/"},
                         {"/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1"},
                         {"/sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000"}})
                .cpus,
            UINT32_MAX);
}

}  // namespace
}  // namespace heddle
