// Keeps what clang makes for hipRTC in the kernel cache, with a record of the files that it was made from.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "jit/cache.h"
#include "support/process.h"

namespace heddle::driver {

/// What a path led to. A missing file counts too, since a new header can hide another or change `__has_include`.
struct FileState {
  /// A file is `changing` if it may give another result each time: it is a pipe, say, or it uses `__TIME__`.
  enum class Kind : uint8_t { missing, folder, file, changing };

  std::string path;
  Kind kind = Kind::missing;
  Hash content;

  bool operator==(const FileState&) const = default;
  static void fields(auto& self, auto& visit) { visit(self.path, self.kind, self.content); }
};

/// Whether a source's text may expand to the date or the time.
bool mentions_time(std::string_view text);

class ResultCache {
 public:
  struct Entry {
    std::string bytes;
    std::vector<FileState> inputs;

    static void fields(auto& self, auto& visit) { visit(self.bytes, self.inputs); }
  };

  /// Makes the bytes, and adds each path that they depend on to `paths`. Nothing is stored if it throws.
  using Maker = std::function<std::string(std::vector<std::string>& paths)>;

  ResultCache(const std::string& root, uint64_t limit_bytes);

  /// Returns the stored entry if all its inputs are as they were, and otherwise makes and stores one. Apart from files,
  /// the bytes may depend only on clang's `command`, on `text`, and on the installation.
  Entry find_or_make(const CommandLine& command, std::string_view text, const Maker& make) const;

 private:
  std::optional<Entry> find(const Hash& key) const;

  jit::Cache cache_;
  std::string tools_;  // Identifies the programs and the environment variables that take part.
};

}  // namespace heddle::driver
