// A stream's waits for, and writes to, a word in memory.
#include <atomic>
#include <type_traits>

#include "memory.h"
#include "stream.h"

namespace fake_cuda {
namespace {

enum Condition : unsigned { kAtLeast, kEqual, kAnyBitSet, kNor };

template <class Word>
Range word_at(const Context& context, void* address, Use use) {
  need(sizeof(Word) == 4 || attribute(context.gpu, kWideWordOperations) != 0, Result::not_supported);
  rule(reinterpret_cast<uintptr_t>(address) % sizeof(Word) == 0, "the word must be aligned");
  Range range(context, address, sizeof(Word), use);
  rule(range.region() != nullptr && range.region()->kind != Kind::managed,
       "the word must be in device, pinned or registered memory");
  range.require_direct_access();
  return range;
}

template <class Word>
std::atomic_ref<Word> contents(const Range& range) {
  return std::atomic_ref(*reinterpret_cast<Word*>(range.bytes()));
}

template <class Word>
Work wait_work(const Context& context, void* address, Word value, unsigned condition) {
  rule(condition <= kNor, "the condition must be known");
  need(condition != kNor || attribute(context.gpu, kWaitForNor) != 0, Result::not_supported);
  const auto is_met = [=, range = word_at<Word>(context, address, Use::read)] {
    const Word word = contents<Word>(range).load();
    if (condition == kAtLeast) return static_cast<std::make_signed_t<Word>>(word - value) >= 0;
    if (condition == kEqual) return word == value;
    return (condition == kAnyBitSet ? word & value : ~(word | value)) != 0;
  };
  return {.signature = "a wait for a word", .is_ready = is_met};
}

template <class Word>
Work write_work(const Context& context, void* address, Word value) {
  return gpu_work("a write of a word",
                  [=, range = word_at<Word>(context, address, Use::write)] { contents<Word>(range).store(value); });
}

template <class Word>
Result wait_value(cu::Stream handle, void* address, Word value, unsigned condition) {
  return call(sizeof(Word) == 4 ? "cuStreamWaitValue32_v2" : "cuStreamWaitValue64_v2", [&] {
    const auto stream = stream_at(handle);
    stream->add(wait_work(*stream->context, address, value, condition));
  });
}

template <class Word>
Result write_value(cu::Stream handle, void* address, Word value, unsigned flags) {
  return call(sizeof(Word) == 4 ? "cuStreamWriteValue32_v2" : "cuStreamWriteValue64_v2", [&] {
    rule(flags == 0, "the flags must be 0");
    const auto stream = stream_at(handle);
    stream->add(write_work(*stream->context, address, value));
  });
}

}  // namespace

EXPORT_SINCE(11070, cuStreamWaitValue32_v2, wait_value<uint32_t>);
EXPORT_SINCE(11070, cuStreamWaitValue64_v2, wait_value<uint64_t>);
EXPORT_SINCE(11070, cuStreamWriteValue32_v2, write_value<uint32_t>);
EXPORT_SINCE(11070, cuStreamWriteValue64_v2, write_value<uint64_t>);

}  // namespace fake_cuda
