// The kernel cache on disk: its keys, its limit, and entries that are damaged or cannot be trusted.
#include "jit/cache.h"

#include <dlfcn.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <atomic>
#include <thread>

#include "fixtures.h"
#include "jit/cache_entry.h"
#include "jit/cache_key.h"
#include "jit/shared_object.h"
#include "support/error.h"
#include "support/files.h"

namespace heddle::jit {
namespace {

namespace fs = std::filesystem;

int call_answer(const Library& library) { return reinterpret_cast<int (*)()>(dlsym(library.get(), "answer"))(); }

class CacheTest : public testing::Test {
 protected:
  static std::string new_folder() {
    std::string path = testing::TempDir() + "heddle caché XXXXXX";
    return mkdtemp(path.data());
  }
  ~CacheTest() override { std::filesystem::remove_all(root); }

  const std::string root = new_folder();
  const Cache cache{root + "/made/on/demand"};
  const Hash key = Hash::of("key");
  const CompiledKernel kernel{.code = "some code", .variables = {{1, "counter"}}, .static_shared_bytes = 64};
};

TEST_F(CacheTest, ReturnsWhatWasStored) {
  EXPECT_FALSE(cache.find(key));
  ASSERT_TRUE(cache.store(key, kernel));
  const auto found = cache.find(key);
  ASSERT_TRUE(found);
  EXPECT_EQ(found->code, kernel.code);
  EXPECT_EQ(found->variables.at(0).name, "counter");
  EXPECT_EQ(found->static_shared_bytes, 64U);
}

TEST_F(CacheTest, RefusesEveryChangedByteAndEveryTruncation) {
  cache.store(key, kernel);
  const std::string whole = read_file(cache.path(key));
  for (size_t place = 0; place < whole.size(); ++place) {
    std::string changed = whole;
    changed[place] ^= 0x10;
    write_file(cache.path(key), changed);
    EXPECT_FALSE(cache.find(key)) << "byte " << place;
    write_file(cache.path(key), whole.substr(0, place));
    EXPECT_FALSE(cache.find(key)) << place << " bytes";
  }
  cache.store(key, kernel);
  EXPECT_TRUE(cache.find(key));
}

TEST_F(CacheTest, RefusesAnEntryUnderAnotherKey) {
  cache.store(key, kernel);
  std::filesystem::rename(cache.path(key), cache.path(Hash::of("other")));
  EXPECT_FALSE(cache.find(Hash::of("other")));
}

TEST_F(CacheTest, DistrustsAFolderThatOthersCanWrite) {
  cache.store(key, kernel);
  EXPECT_EQ(std::filesystem::status(cache.folder()).permissions(), std::filesystem::perms::owner_all);
  chmod(cache.folder().c_str(), 0777);
  EXPECT_FALSE(cache.find(key));
  EXPECT_FALSE(cache.store(key, kernel));
}

TEST_F(CacheTest, DistrustsAnEntryThatOthersCanWrite) {
  cache.store(key, kernel);
  EXPECT_EQ(fs::status(cache.path(key)).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  chmod(cache.path(key).c_str(), 0666);
  EXPECT_FALSE(cache.find(key));
}

TEST_F(CacheTest, DistrustsAPathThatOthersCanRedirect) {
  cache.store(key, kernel);
  for (const char* folder : {"", "/made"}) chmod((root + folder).c_str(), 0755);
  chmod((root + "/made/on").c_str(), 0777);
  EXPECT_EQ(cache.trusted_path(key), "");
  EXPECT_TRUE(cache.find(key));
  chmod((root + "/made/on").c_str(), 01777);
  EXPECT_TRUE(fs::equivalent(cache.trusted_path(key), cache.path(key)));
}

TEST_F(CacheTest, EvictsTheLeastRecentlyUsed) {
  const auto key_of = [](int number) { return Hash::of(std::to_string(number)); };
  const uint64_t entry_bytes = write_entry(key, kernel).size();
  const Cache small(root, 10 * entry_bytes);
  for (int number = 0; number < 10; ++number) {
    ASSERT_TRUE(small.store(key_of(number), kernel));
    fs::last_write_time(small.path(key_of(number)), fs::file_time_type::clock::now() - std::chrono::hours(24 - number));
  }
  EXPECT_EQ(small.usage().entries, 10U);
  ASSERT_TRUE(small.find(key_of(0)));
  ASSERT_TRUE(small.store(key_of(10), kernel));
  for (int number = 0; number <= 10; ++number)
    EXPECT_EQ(fs::exists(small.path(key_of(number))), number != 1 && number != 2) << number;
  EXPECT_FALSE(small.store(key, {.code = std::string(10 * entry_bytes, 'x')}));
}

TEST_F(CacheTest, KeepsItsLimitWhenCrowdedOrItsCountIsDamaged) {
  const Cache small(root, 2000);
  std::vector<std::jthread> threads(4);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      for (int number = 0; number < 30; ++number) small.store(Hash::of(format("{} {}", gettid(), number)), kernel);
    });
  }
  threads.clear();
  EXPECT_LE(small.usage().bytes, 2000U);
  write_file(small.folder() + "/lock", std::string(16, '\0'));
  const std::string abandoned = small.folder() + "/draft-1";
  write_file(abandoned, "half an entry");
  fs::last_write_time(abandoned, fs::file_time_type::clock::now() - std::chrono::hours(2));
  EXPECT_TRUE(small.store(key, {.code = std::string(1000, 'x')}));
  EXPECT_LE(small.usage().bytes, 2000U);
  EXPECT_FALSE(fs::exists(abandoned));
}

TEST_F(CacheTest, APipeInPlaceOfAnEntryIsAMiss) {
  cache.store(key, kernel);
  fs::remove(cache.path(key));
  ASSERT_EQ(mkfifo(cache.path(key).c_str(), 0600), 0);
  EXPECT_FALSE(cache.find(key));
  EXPECT_TRUE(cache.store(key, kernel));
}

TEST_F(CacheTest, AnUnusableFolderIsAnEmptyCache) {
  write_file(root + "/file", "");
  for (const Cache& unusable : {Cache(root + "/file/below"), Cache("")}) {
    const Cache::Claim claim = unusable.claim(key);
    EXPECT_FALSE(unusable.store(key, kernel));
    EXPECT_FALSE(unusable.find(key));
    EXPECT_NE(unusable.obstacle(), "");
    EXPECT_EQ(unusable.clear().entries, 0U);
  }
}

TEST_F(CacheTest, ClearRemovesEntriesAndNothingElse) {
  const Cache shared(root);
  write_file(root + "/notes.kernel", "the user's");
  shared.store(key, kernel);
  shared.store(Hash::of("other"), kernel);
  EXPECT_EQ(shared.usage().bytes, 2 * std::filesystem::file_size(shared.path(key)));
  EXPECT_EQ(shared.clear().entries, 2U);
  EXPECT_EQ(shared.usage().entries, 0U);
  EXPECT_EQ(read_file(root + "/notes.kernel"), "the user's");
}

TEST_F(CacheTest, OneClaimantBuildsAnEntry) {
  std::atomic<int> builds = 0;
  std::vector<std::thread> threads(8);
  for (std::thread& thread : threads) {
    thread = std::thread([&] {
      const Cache::Claim claim = cache.claim(key);
      if (cache.find(key)) return;
      ++builds;
      usleep(10'000);
      cache.store(key, kernel);
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(builds, 1);
}

TEST_F(CacheTest, AnEntryLoadsAsASharedObject) {
  cache.store(key, {.code = read_file(built_file("libanswer_1.so"))});
  EXPECT_EQ(call_answer(load_shared_object(cache.path(key), "")), 1);
}

TEST_F(CacheTest, LoadedCodeOutlivesItsFile) {
  cache.store(key, {.code = read_file(built_file("libanswer_1.so"))});
  const Library first = load_shared_object(cache.path(key), "");
  const Library second = load_shared_object(cache.path(key), "");
  // This takes the pages from every mapping, as a deletion by another machine does on NFS.
  fs::resize_file(cache.path(key), 0);
  EXPECT_EQ(call_answer(first), 1);
  EXPECT_EQ(call_answer(second), 1);
}

TEST(SharedObject, EachLoadFromMemoryIsItsOwnLibrary) {
  const std::string code[] = {read_file(built_file("libanswer_1.so")), read_file(built_file("libanswer_2.so"))};
  std::vector<Library> loaded;
  for (int load = 0; load < 20; ++load)
    EXPECT_EQ(call_answer(loaded.emplace_back(load_shared_object("/no/such/entry", code[load % 2]))), 1 + load % 2);
  EXPECT_THROW(load_shared_object("", "not code"), Error);
}

TEST_F(CacheTest, TheKeyFollowsAllThatDecidesTheCode) {
  const ModuleImage first{.digest = Hash::of("first")}, second{.digest = Hash::of("second")};
  const CompileOptions options{.kernel = "k"};
  const Hash bare = installation_identity(root);
  const Hash base = cache_key(bare, options, {&first, &second});
  EXPECT_EQ(base, cache_key(bare, options, {&first, &second}));
  EXPECT_NE(base, cache_key(bare, options, {&second, &first}));
  EXPECT_NE(base, cache_key(bare, {.kernel = "k", .warp_size = 64}, {&first, &second}));
  std::filesystem::create_directories(root + "/lib/heddle");
  write_file(root + "/lib/heddle/cpu.bc", "a new library");
  EXPECT_NE(base, cache_key(installation_identity(root), options, {&first, &second}));
}

}  // namespace
}  // namespace heddle::jit
