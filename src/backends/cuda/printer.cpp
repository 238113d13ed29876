#include "backends/cuda/printer.h"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <utility>

#include "backends/cuda/fence.h"
#include "core/module/print_format.h"
#include "core/queue/exit_wait.h"

namespace heddle::cuda {
namespace {

constexpr uint64_t kIdleCheckNs = 20'000'000;

}  // namespace

void PrintCall::begin(const PrintLane& lane) {
  arguments_ = lane.arguments;
  parts_.clear();
  if (lane.address != nullptr) parts_.push_back({lane.address, SIZE_MAX});
  current_ = 0;
}

bool PrintCall::take_piece(PrintLane& lane) {
  lane.wanted_bytes = 0;
  if (current_ == parts_.size()) return false;
  const size_t sent = std::min(lane.sent_bytes, kPrintPieceBytes);
  parts_[current_].bytes.append(reinterpret_cast<const char*>(lane.piece), sent);
  if (sent < kPrintPieceBytes) parts_[current_].most_bytes = parts_[current_].bytes.size();
  while (parts_[current_].bytes.size() >= parts_[current_].most_bytes) {
    add_parts();
    if (++current_ == parts_.size()) return false;
  }
  const Part& part = parts_[current_];
  lane.address = part.address + part.bytes.size();
  lane.wanted_bytes = std::min<size_t>(part.most_bytes - part.bytes.size(), kPrintPieceBytes);
  lane.is_string = part.is_string;
  return true;
}

/// Adds the parts that the newly completed one reveals: the arguments after the format, and the strings after the
/// arguments.
void PrintCall::add_parts() {
  const std::string format = parts_.front().bytes;
  if (current_ == 0) {
    const size_t size = arguments_ != nullptr ? packed_bytes(format.c_str()) : 0;
    parts_.push_back({static_cast<const char*>(arguments_), size, false});
  } else if (current_ == 1) {
    std::vector<Part> strings;
    format_packed(format.c_str(), arguments(), [&](const char* address, size_t most) {
      strings.push_back({address, most});
      return "";
    });
    parts_.insert(parts_.end(), strings.begin(), strings.end());
  }
}

const void* PrintCall::arguments() const { return arguments_ != nullptr ? parts_[1].bytes.data() : nullptr; }

std::string PrintCall::finish(PrintLane& lane) const {
  lane.result = -1;
  if (parts_.empty()) return {};
  size_t next = 2;
  std::string text = format_packed(parts_.front().bytes.c_str(), arguments(),
                                   [&](const char*, size_t) { return parts_[next++].bytes.c_str(); });
  lane.result = static_cast<int32_t>(text.size());
  return text;
}

void Printer::prepare() {
  poller_.start();
  const std::lock_guard lock(mutex_);
  if (channel_.locks == nullptr)
    channel_.locks = static_cast<PrintLocks*>(context_.get(cu::cuMemAlloc, sizeof(PrintLocks)));
  if (channel_.slots != nullptr) return;
  calls_.resize(kPrintSlots);
  constexpr size_t kBytes = kPrintSlots * sizeof(PrintSlot);
  channel_.slots = static_cast<PrintSlot*>(
      std::memset(context_.get(cu::cuMemHostAlloc, kBytes, cu::kHostPortableAndMapped), 0, kBytes));
}

// The context is idle now, so the fill cannot be stuck behind a kernel.
PrintChannel Printer::channel(Context& context) {
  const std::lock_guard lock(mutex_);
  if (!has_cleared_locks_) {
    context.call(cu::cuMemsetD8Async, channel_.locks, 0, sizeof(PrintLocks), context.service_stream());
    context.call(cu::cuStreamSynchronize, context.service_stream());
    has_cleared_locks_ = true;
  }
  return channel_;
}

void Printer::serve(const std::shared_ptr<Stream>& stream) {
  const std::lock_guard lock(mutex_);
  if (!std::exchange(is_polling_, true)) poller_.add([this] { return poll(); });
  streams_.insert(stream);
}

void Printer::stop_serving(const std::shared_ptr<Stream>& stream) {
  const std::lock_guard lock(mutex_);
  streams_.erase(stream);
}

Poller::Outcome Printer::poll() {
  std::vector<size_t> finished;
  bool has_news = false;
  for (size_t index = 0; index < kPrintSlots; ++index) {
    const std::atomic_ref turn(channel_.slots[index].turn);
    if (turn != PrintTurn::host_begins && turn != PrintTurn::host_continues) continue;
    has_news = true;
    if (answer(index)) {
      finished.push_back(index);
    } else {
      turn = PrintTurn::lanes_send;
    }
  }
  if (!finished.empty()) std::fflush(stdout);
  for (const size_t index : finished) std::atomic_ref(channel_.slots[index].turn) = PrintTurn::lanes_finish;

  const uint64_t now_ns = Clock::now_ns();
  if (has_news) ExitWait::note_output();
  if (has_news || now_ns < next_check_ns_) return has_news ? Poller::Outcome::news : Poller::Outcome::no_news;
  next_check_ns_ = now_ns + kIdleCheckNs;
  const std::lock_guard lock(mutex_);
  std::erase_if(streams_, [](const std::shared_ptr<Stream>& stream) { return stream->has_finished(); });
  is_polling_ = !streams_.empty();
  return is_polling_ ? Poller::Outcome::no_news : Poller::Outcome::finished;
}

/// Takes one piece from each lane of a slot. Once all have arrived, it writes the text and returns true.
bool Printer::answer(size_t index) {
  PrintSlot& slot = channel_.slots[index];
  const auto for_each_lane = [&](auto visit) {
    for (size_t lane = 0; lane < std::size(slot.lanes); ++lane)
      if ((slot.lane_mask >> lane & 1) != 0) visit(calls_[index][lane], slot.lanes[lane]);
  };
  if (std::atomic_ref(slot.turn) == PrintTurn::host_begins)
    for_each_lane([](PrintCall& call, PrintLane& lane) { call.begin(lane); });
  bool needs_more = false;
  for_each_lane([&](PrintCall& call, PrintLane& lane) { needs_more |= call.take_piece(lane); });
  if (needs_more) return false;
  std::string text;
  for_each_lane([&](PrintCall& call, PrintLane& lane) { text += std::exchange(call, {}).finish(lane); });
  std::fwrite(text.data(), 1, text.size(), slot.is_error != 0 ? stderr : stdout);
  return true;
}

}  // namespace heddle::cuda
