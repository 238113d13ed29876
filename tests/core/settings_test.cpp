#include "support/settings.h"

#include <map>

#include "fixtures.h"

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
  for (const char* name : {"HEDDLE_WARP_SIZE", "HEDDLE_CPU_ISA", "HEDDLE_THREADS", "HEDDLE_LOG", "HEDDLE_MATH"}) {
    EXPECT_FAILS(invalid_setting, parse({{name, "0"}})) << name;
  }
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

}  // namespace
}  // namespace heddle
