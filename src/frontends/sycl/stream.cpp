// Turns the log of a kernel's sycl::stream into text.
#include <algorithm>
#include <bit>
#include <cstdio>
#include <cstring>
#include <map>
#include <sstream>
#include <sycl/stream.hpp>

#include "frontends/sycl/command_group.h"

namespace sycl {
using namespace heddle;
using namespace heddle::sycl_runtime;
using detail::StreamEntry;
using detail::StreamLog;

struct detail::StreamState {
  property_list properties;
};

namespace {

/// One work-item's unflushed text and its current number format.
struct Writer {
  std::string text;
  std::ios::fmtflags flags = std::ios::dec;
  std::streamsize precision = 6;
  std::streamsize width = 0;
};

/// Applies a manipulator. Returns true if it flushes the text.
bool manipulate(std::ostream& out, stream_manipulator which) {
  using Manipulator = std::ios_base& (*)(std::ios_base&);
  static const std::map<stream_manipulator, Manipulator>& standard =
      *new std::map<stream_manipulator, Manipulator>{{dec, std::dec},
                                                     {hex, std::hex},
                                                     {oct, std::oct},
                                                     {noshowbase, std::noshowbase},
                                                     {showbase, std::showbase},
                                                     {noshowpos, std::noshowpos},
                                                     {showpos, std::showpos},
                                                     {fixed, std::fixed},
                                                     {scientific, std::scientific},
                                                     {hexfloat, std::hexfloat},
                                                     {defaultfloat, std::defaultfloat}};
  if (const auto found = standard.find(which); found != standard.end()) out << found->second;
  if (which == endl) out.put('\n');
  return which == endl || which == flush;
}

/// Appends one log entry to `out`. Returns true if the entry flushes the text.
bool format_entry(std::ostream& out, const StreamEntry& entry) {
  using enum detail::StreamEntryKind;
  switch (entry.kind) {
    case letters: {
      const auto text = std::bit_cast<std::array<char, 8>>(entry.bits);
      out << std::string_view(text.data(), strnlen(text.data(), text.size()));
      break;
    }
    case signed_32:
      out << static_cast<int32_t>(entry.bits);
      break;
    case signed_64:
      out << static_cast<int64_t>(entry.bits);
      break;
    case unsigned_64:
      out << entry.bits;
      break;
    case real:
      out << std::bit_cast<double>(entry.bits);
      break;
    case pointer:
      out << reinterpret_cast<const void*>(entry.bits);
      break;
    case precision:
      out.precision(static_cast<int32_t>(entry.bits));
      break;
    case width:
      out.width(static_cast<int32_t>(entry.bits));
      break;
    case manipulator:
      return manipulate(out, static_cast<stream_manipulator>(entry.bits));
  }
  return false;
}

void print(const StreamLog& log) {
  std::map<uint64_t, Writer> writers;
  std::string output;
  std::ostringstream formatter;
  for (const StreamEntry& entry :
       std::span(reinterpret_cast<const StreamEntry*>(&log + 1), std::min(log.used, log.capacity))) {
    Writer& writer = writers[entry.work_item];
    formatter.flags(writer.flags);
    formatter.precision(writer.precision);
    formatter.width(writer.width);
    const bool flushes = format_entry(formatter, entry);
    writer = {std::move(writer.text) + formatter.str(), formatter.flags(), formatter.precision(), formatter.width()};
    formatter.str("");
    if (flushes) output += std::exchange(writer.text, {});
  }
  for (const auto& [work_item, writer] : writers) output += writer.text;
  std::fwrite(output.data(), 1, output.size(), stdout);
  std::fflush(stdout);
  if (log.used > log.capacity)
    std::fputs("heddle: a kernel wrote more than its sycl::stream holds, and the rest is lost\n", stderr);
}

}  // namespace

stream::stream(size_t totalBufferSize, size_t workItemBufferSize, handler& cgh, const property_list& propList)
    : total_bytes_(totalBufferSize),
      work_item_bytes_(workItemBufferSize),
      state_(std::make_shared<detail::StreamState>(propList)) {
  // Almost every entry prints at least one character, so one entry for each byte of the buffer is about enough.
  constexpr size_t kSpareEntries = 1024;
  constexpr size_t kMostEntries = 4 << 20;
  const size_t capacity = std::min(totalBufferSize, kMostEntries) + kSpareEntries;
  CommandGroup& group = *Access::state(cgh);
  const auto memory = guarded([&] {
    return allocate_owned(group.device(), MemoryKind::pinned, sizeof(StreamLog) + capacity * sizeof(StreamEntry));
  });
  log_ = new (memory.get()) StreamLog{0, capacity};
  const auto print_and_clear = [log = log_] {
    print(*log);
    log->used = 0;  // A graph may run the kernel again.
  };
  group.add_epilogue({HostCall{print_and_clear}, memory});
}

const property_list& stream::__properties() const { return state_.get()->properties; }

}  // namespace sycl
