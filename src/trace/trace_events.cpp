#include "trace/trace_events.h"

#include <nlohmann/json.hpp>

#include "support/format.h"

namespace heddle::trace {
namespace {

constexpr int kVersion = 1;

/// A viewer groups tracks by process, so each device is shown as a process, with an id above any that Linux gives.
constexpr uint32_t kFirstDeviceProcess = 1 << 22;

std::string quote(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string microseconds(uint64_t nanoseconds) { return format("{}.{:03}", nanoseconds / 1000, nanoseconds % 1000); }

const char* category_of(Work work) {
  constexpr const char* kNames[] = {"kernel", "copy", "fill", "library", "host call", "graph"};
  return kNames[size_t(std::min(work, Work::graph))];
}

std::string arguments_of(const Record& work) {
  const uint32_t* d = work.details;
  if (work.work == Work::copy || work.work == Work::fill) return format(R"("bytes":{})", bytes_of(work));
  if (work.work != Work::kernel) return "";
  return format(R"("grid":[{},{},{}],"block":[{},{},{}],"dynamic shared bytes":{})", d[0], d[1], d[2], d[3], d[4], d[5],
                work.code);
}

class Writer {
 public:
  Writer(const Timeline& timeline, std::FILE* file) : timeline_(timeline), file_(file) {}

  void write(const std::string& program) {
    std::fputs(R"({"traceEvents":[)", file_);
    uint32_t process = 0;
    for (const auto& [thread, spans] : timeline_.threads) {
      if (std::exchange(process, thread.process) != thread.process) name("process", thread, program);
      name("thread", thread, thread.id == thread.process ? "Main thread" : "Thread");
      for (const Span& span : spans) write_host_span(thread, span);
    }
    for (const auto& [reference, stream] : timeline_.streams) write_stream(reference, stream);
    for (const auto& [from_stream, from, to_stream, to] : timeline_.dependencies) {
      // A viewer attaches an arrow to the slice that contains its time, and a slice excludes its end.
      const uint64_t last_ns = std::max(from->begin_ns + 1, from->end_ns) - 1;
      arrow("dependency", tracks_.at(from_stream), std::min(last_ns, to->begin_ns), tracks_.at(to_stream),
            to->begin_ns);
    }
    std::fputs(
        format("\n],\"displayTimeUnit\":\"ns\",\"otherData\":{{\"heddleTraceVersion\":{}}}}}\n", kVersion).c_str(),
        file_);
  }

 private:
  void write_host_span(Thread thread, const Span& span) {
    const Record& record = *span.record;
    const std::string& label = quoted(*span.name);
    if (record.kind == Kind::call) {
      slice(thread, label, "api", span, record.code != 0 ? format(R"("result":{})", record.code) : "");
    } else if (record.kind == Kind::compile) {
      slice(thread, quote((record.code != 0 ? "load " : "compile ") + *span.name), "compile", span,
            R"("full name":)" + quote(std::string(span.full_name)));
    } else if (record.kind == Kind::range) {
      slice(thread, label, "roctx", span, "");
    } else if (record.kind == Kind::mark) {
      event('i', thread, label, "roctx", span.begin_ns, R"("s":"t")");
    } else {
      const std::string id = format(R"("id":{})", ++last_id_);
      event('b', thread, label, "roctx", span.begin_ns, id);
      event('e', thread, label, "roctx", span.end_ns, id);
    }
  }

  void write_stream(Reference reference, const Stream& stream) {
    const auto [device, is_new] = devices_.try_emplace({stream.process, stream.device}, devices_.size());
    const Thread track{kFirstDeviceProcess + device->second, 2 * kFirstDeviceProcess + stream.rank};
    tracks_[reference] = track;
    if (is_new) {
      name("process", track, format("Device {} of process {}: {}", stream.device, stream.process, *stream.device_name));
    }
    name("thread", track, stream.name);
    std::vector<Thread> rows{track};
    for (const auto& [number, command] : stream.commands) {
      if (!command.has_started) {
        event('i', track, quoted(*command.span.name), "pending", timeline_.duration_ns, R"("s":"t")");
        continue;
      }
      write_work(track, command.span);
      write_nodes(command.nodes, stream, rows);
      arrow("submission", command.submitter, command.submitted_ns, track, command.span.begin_ns);
    }
  }

  /// Slices of a track must not overlap, so a graph's concurrent nodes get extra tracks.
  void write_nodes(const std::vector<Span>& nodes, const Stream& stream, std::vector<Thread>& rows) {
    std::vector<uint64_t> ends;  // When each row's latest node ends.
    for (const Span& node : nodes) {
      const size_t row = std::ranges::find_if(ends, [&](uint64_t end) { return end <= node.begin_ns; }) - ends.begin();
      ends.resize(std::max(ends.size(), row + 1));
      ends[row] = node.end_ns;
      if (row == rows.size()) {
        rows.push_back({rows.front().process, 3 * kFirstDeviceProcess + ++last_row_});
        name("thread", rows.back(), format("{}, branch {}", stream.name, row + 1));
      }
      write_work(rows[row], node);
    }
  }

  void write_work(Thread track, const Span& span) {
    slice(track, quoted(*span.name), category_of(span.record->work), span, arguments_of(*span.record));
  }

  void slice(Thread track, const std::string& label, const char* category, const Span& span, std::string arguments) {
    if (!span.is_finished) arguments += arguments.empty() ? R"("unfinished":true)" : R"(,"unfinished":true)";
    event('X', track, label, category, span.begin_ns,
          format(R"("dur":{},"args":{{{}}})", microseconds(span.end_ns - span.begin_ns), arguments));
  }

  void arrow(const char* category, Thread from, uint64_t from_ns, Thread to, uint64_t to_ns) {
    const std::string label = format("\"{}\"", category);
    event('s', from, label, category, from_ns, format(R"("id":{})", ++last_id_));
    event('f', to, label, category, to_ns, format(R"("id":{},"bp":"e")", last_id_));
  }

  void name(const char* what, Thread track, const std::string& text) {
    event('M', track, format("\"{}_name\"", what), "", 0, format(R"("args":{{"name":{}}})", quote(text)));
  }

  void event(char phase, Thread track, const std::string& label, const char* category, uint64_t time_ns,
             const std::string& rest) {
    const std::string line =
        format(R"({}{{"ph":"{}","name":{},"cat":"{}","pid":{},"tid":{},"ts":{},{}}})", std::exchange(separator_, ",\n"),
               phase, label, category, track.process, track.id, microseconds(time_ns), rest);
    std::fputs(line.c_str(), file_);
  }

  /// As quote, but cached by address, so only for strings that the timeline owns.
  const std::string& quoted(const std::string& text) {
    std::string& known = quoted_[&text];
    if (known.empty()) known = quote(text);
    return known;
  }

  const Timeline& timeline_;
  std::FILE* file_;
  const char* separator_ = "\n";
  uint64_t last_id_ = 0;
  uint32_t last_row_ = 0;
  std::map<std::pair<uint32_t, uint32_t>, uint32_t> devices_;
  std::map<Reference, Thread> tracks_;
  std::unordered_map<const std::string*, std::string> quoted_;
};

}  // namespace

void write_trace_events(const Timeline& timeline, const std::string& program, std::FILE* file) {
  Writer(timeline, file).write(program);
}

}  // namespace heddle::trace
