#include "backends/cuda/word_reader.h"

#include <span>
#include <utility>

namespace heddle::cuda {
namespace {

constexpr size_t kWordsAtOnce = 512;

/// Pinned words, which serve every GPU and are never freed.
struct FreeWords {
  std::mutex mutex;
  std::vector<uint64_t*> words;
};

FreeWords& free_words() {
  static FreeWords& instance = *new FreeWords;
  return instance;
}

}  // namespace

WordReader::~WordReader() {
  if (copy_ == nullptr) return;
  const std::lock_guard lock(free_words().mutex);
  free_words().words.push_back(copy_);
}

void WordReader::prepare() {
  if (copy_ != nullptr) return;
  auto& [mutex, words] = free_words();
  const std::lock_guard lock(mutex);
  if (words.empty()) {
    void* memory = context_.get(cu::cuMemHostAlloc, kWordsAtOnce * sizeof(uint64_t), cu::kHostPortableAndMapped);
    for (uint64_t& word : std::span(static_cast<uint64_t*>(memory), kWordsAtOnce)) words.push_back(&word);
  }
  copy_ = words.back();
  words.pop_back();
}

// The copy is not registered with Activity: it is short, and a GPU whose streams only wait for words should count as
// idle.
bool WordReader::is_met(const WordOperation& wait) {
  if (wait.host_can_reach()) return wait.is_met_by(wait.read_on_host());
  if (std::exchange(has_copied_, false) && wait.is_met_by(*copy_)) return true;
  context_.call(cu::cuMemcpyAsync, copy_, wait.word.address, wait.bytes, stream_.handle());
  has_copied_ = true;
  return false;
}

}  // namespace heddle::cuda
