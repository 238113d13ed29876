#include "trace/timeline.h"

#include <algorithm>

#include "support/format.h"

namespace heddle::trace {
namespace {

// The values of QueueKind.
constexpr uint32_t kDefaultQueue = 0;
constexpr uint32_t kBlockingQueue = 1;

bool names_kernel(const Record& record) {
  const Kind kind = record.kind;
  return kind == Kind::compile ||
         ((kind == Kind::submission || kind == Kind::execution) && record.work == Work::kernel);
}

/// Adjusts times so that a stream's commands do not overlap. Viewers require that, and a GPU's rounded times may break
/// it.
void keep_order(Stream& stream) {
  uint64_t reached = 0;
  for (auto& [number, command] : stream.commands) {
    if (!command.has_started) continue;
    command.span.begin_ns = std::max({command.span.begin_ns, command.submitted_ns, reached});
    reached = command.span.end_ns = std::max(command.span.end_ns, command.span.begin_ns);
    std::ranges::sort(command.nodes, {}, &Span::begin_ns);
  }
}

}  // namespace

void Timeline::visit_records(const auto& visit) const {
  for (uint32_t page = 0; page < records_; page += kPageRecords) {
    const Record& first = log_.records[page];
    for (uint64_t index = page + 1; first.kind == Kind::thread && index < page + kPageRecords; ++index) {
      const Record& record = log_.records[index];
      if (record.kind == Kind::unused) break;
      if (record.kind == Kind::text) index += (uint32_t(record.code) + sizeof(Record) - 1) / sizeof(Record);
      visit(record, Thread{first.details[0], first.details[1]});
    }
  }
}

Timeline::Timeline(const Log& log, uint64_t begin_ns, uint64_t end_ns)
    : duration_ns(end_ns - begin_ns),
      is_cut_short(log.pages > kMaxRecords / kPageRecords),
      log_(log),
      records_(std::min<uint64_t>(uint64_t{log.pages} * kPageRecords, kMaxRecords)),
      begin_ns_(begin_ns) {
  visit_records([&](const Record& record, Thread thread) { add(record, thread); });
  std::vector<const Record*> waits;
  visit_records([&](const Record& record, Thread) {
    if (record.kind == Kind::execution) add_execution(record);
    if (record.kind == Kind::wait) waits.push_back(&record);
  });
  std::erase_if(streams, [](const auto& entry) { return entry.second.commands.empty() || !entry.second.device_name; });
  for (auto& [reference, stream] : streams) keep_order(stream);
  name_streams();
  add_dependencies(waits);
}

void Timeline::add(const Record& record, Thread thread) {
  switch (record.kind) {
    case Kind::queue: {
      Stream& stream = streams[&record - log_.records];
      stream.process = thread.process;
      stream.device = record.details[0];
      stream.device_name = &text(record.name);
      break;
    }
    case Kind::submission:
      streams[record.queue].commands[record.sequence] = {span_of(record), thread, since_begin(record.begin_ns)};
      threads.try_emplace(thread);
      break;
    case Kind::call:
    case Kind::compile:
    case Kind::range:
    case Kind::open_range:
    case Kind::mark:
      threads[thread].push_back(span_of(record));
      break;
    default:
      break;
  }
}

void Timeline::add_execution(const Record& record) {
  auto& commands = streams[record.queue].commands;
  const auto found = commands.find(record.sequence);
  if (found == commands.end()) return;
  TracedCommand& command = found->second;
  const Span execution = span_of(record);
  if (command.span.record->work == Work::graph && record.work != Work::graph) command.nodes.push_back(execution);
  if (!command.has_started || execution.begin_ns < command.span.begin_ns) command.span.begin_ns = execution.begin_ns;
  if (!command.has_started || execution.end_ns >= command.span.end_ns) {
    command.span.end_ns = execution.end_ns;
    command.span.is_finished = execution.is_finished;
  }
  command.has_started = true;
}

void Timeline::name_streams() {
  std::map<uint32_t, std::vector<const Record*>> made;  // By process.
  for (const auto& [reference, stream] : streams) made[stream.process].push_back(&log_.records[reference]);
  uint32_t rank = 0;
  for (auto& [process, records] : made) {
    std::ranges::sort(records, {}, [](const Record* record) {
      return std::tuple(record->details[1] != kDefaultQueue, record->begin_ns, record);
    });
    uint32_t number = 0;
    for (const Record* record : records) {
      const uint32_t kind = record->details[1];
      Stream& stream = streams[record - log_.records];
      stream.rank = rank++;
      stream.name = kind == kDefaultQueue
                        ? "Default stream"
                        : format("Stream {}{}", ++number, kind == kBlockingQueue ? "" : " (non-blocking)");
    }
  }
}

void Timeline::add_dependencies(const std::vector<const Record*>& waits) {
  const auto find = [&](Reference queue, uint64_t number) -> const Span* {
    const auto stream = streams.find(queue);
    if (stream == streams.end()) return nullptr;
    const auto command = stream->second.commands.find(number);
    return command != stream->second.commands.end() && command->second.has_started ? &command->second.span : nullptr;
  };
  for (const Record* wait : waits) {
    const Span* from = find(wait->details[0], wait->details[1]);
    const Span* to = find(wait->queue, wait->sequence);
    if (from != nullptr && to != nullptr) dependencies.push_back({wait->details[0], from, wait->queue, to});
  }
}

Span Timeline::span_of(const Record& record) {
  const uint64_t begin = since_begin(record.begin_ns);
  const uint64_t end = record.end_ns;
  Span span{&record, nullptr, begin, end != 0 ? std::max(since_begin(end), begin) : duration_ns, end != 0, {}};
  if (names_kernel(record)) {
    name_kernel(span);
  } else {
    span.name = &text(record.name);
  }
  return span;
}

void Timeline::name_kernel(Span& span) {
  std::string_view bytes = bytes_at(span.record->name);
  Hash identity;
  bytes.remove_prefix(bytes.copy(reinterpret_cast<char*>(&identity), kKernelHashBytes));
  const size_t line_end = bytes.find('\n');
  span.name = &kernel_names_.name(identity, bytes.substr(0, line_end));
  if (line_end != std::string_view::npos) span.full_name = bytes.substr(line_end + 1);
}

std::string_view Timeline::bytes_at(Reference reference) const {
  if (reference >= records_ || log_.records[reference].kind != Kind::text) return {};
  const Record& record = log_.records[reference];
  const size_t room = (kPageRecords - 1 - reference % kPageRecords) * sizeof(Record);
  return {reinterpret_cast<const char*>(&record + 1), std::min<size_t>(record.code, room)};
}

const std::string& Timeline::text(Reference reference) {
  return texts_.try_emplace(reference, bytes_at(reference)).first->second;
}

uint64_t Timeline::since_begin(uint64_t time_ns) const {
  return std::min(std::max(time_ns, begin_ns_) - begin_ns_, duration_ns);
}

}  // namespace heddle::trace
