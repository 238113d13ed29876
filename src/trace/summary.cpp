#include "trace/summary.h"

#include <algorithm>

#include "support/format.h"
#include "support/printable.h"

namespace heddle::trace {
namespace {

constexpr size_t kRows = 10;

struct Cost {
  uint64_t count = 0;
  uint64_t total_ns = 0;
  uint64_t longest_ns = 0;
  uint64_t bytes = 0;

  void add(const Span& span) {
    ++count;
    total_ns += span.end_ns - span.begin_ns;
    longest_ns = std::max(longest_ns, span.end_ns - span.begin_ns);
  }
};

using Costs = std::map<std::string_view, Cost>;

std::string duration(uint64_t nanoseconds) {
  if (nanoseconds < 1'000'000) return format("{:.1f} us", nanoseconds * 1e-3);
  return nanoseconds < 1'000'000'000 ? format("{:.2f} ms", nanoseconds * 1e-6) : format("{:.2f} s", nanoseconds * 1e-9);
}

std::string table(const char* title, const Costs& costs, bool has_bytes) {
  if (costs.empty()) return "";
  std::vector<std::pair<std::string_view, Cost>> rows(costs.begin(), costs.end());
  std::ranges::sort(rows, std::greater(), [](const auto& row) { return std::pair(row.second.total_ns, row.first); });
  uint64_t total_ns = 1;
  for (const auto& [name, cost] : rows) total_ns += cost.total_ns;

  static constexpr char kRow[] = "{:>10} {:>6} {:>8} {:>10} {:>10}  {}\n";
  std::string text = '\n' + format(kRow, "Time", "Share", "Count", "Mean", has_bytes ? "GB/s" : "Longest", title);
  for (size_t index = 0; index < std::min(rows.size(), kRows); ++index) {
    const auto& [name, cost] = rows[index];
    const std::string last = has_bytes ? format("{:.2f}", double(cost.bytes) / std::max<uint64_t>(cost.total_ns, 1))
                                       : duration(cost.longest_ns);
    text += format(kRow, duration(cost.total_ns), format("{:.1f}%", 100.0 * cost.total_ns / total_ns), cost.count,
                   duration(cost.total_ns / cost.count), last, printable(std::string(name)));
  }
  return rows.size() > kRows ? text + format("{:>10} and {} more\n", "", rows.size() - kRows) : text;
}

}  // namespace

std::string summarize(const Timeline& timeline) {
  Costs kernels;
  Costs copies;
  std::string unfinished;
  const auto count = [&](const Stream& stream, const Span& span) {
    const Work work = span.record->work;
    if (!span.is_finished) unfinished += format("Unfinished on {}: {}\n", stream.name, printable(*span.name));
    if (work == Work::host_call) return;
    const bool moves_bytes = work == Work::copy || work == Work::fill;
    Cost& cost = (moves_bytes ? copies : kernels)[*span.name];
    cost.add(span);
    if (moves_bytes && span.is_finished) cost.bytes += bytes_of(*span.record);
  };
  for (const auto& [reference, stream] : timeline.streams) {
    std::vector<const Span*> pending;
    for (const auto& [number, command] : stream.commands) {
      if (!command.has_started) pending.push_back(&command.span);
      if (command.has_started && command.nodes.empty()) count(stream, command.span);
      for (const Span& node : command.nodes) count(stream, node);
    }
    if (pending.empty()) continue;
    unfinished += format("Pending on {}: {}{}\n", stream.name, printable(*pending.front()->name),
                         pending.size() > 1 ? format(" and {} more", pending.size() - 1) : "");
  }
  Cost compiles;
  for (const auto& [thread, spans] : timeline.threads) {
    for (const Span& span : spans) {
      if (span.record->kind == Kind::compile && span.record->code == 0) compiles.add(span);
    }
  }

  std::string text = table("Kernel", kernels, false) + table("Copy or fill", copies, true) + "\n";
  if (compiles.count != 0) {
    text += format("Kernels compiled: {}, in {}\n", compiles.count, duration(compiles.total_ns));
  }
  if (timeline.is_cut_short) return text + format("The trace stops early, at its limit of {} records.\n", kMaxRecords);
  return text + unfinished;
}

}  // namespace heddle::trace
