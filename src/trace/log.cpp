#include "trace/log.h"

#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "support/descriptor.h"

namespace heddle::trace {
namespace {

constexpr uint32_t kMaxPages = kMaxRecords / kPageRecords;
constexpr uint32_t kPagesAhead = 64;  // Faulting pages in together takes less than half the time.
constexpr uint32_t kProbes = 8;

struct Cursor {
  Record* next = nullptr;
  Record* end = nullptr;
  Record* innermost = nullptr;  // The top of the push/pop stack. Its `sequence` holds the next one's address.
  uint32_t process = 0;
  uint32_t thread = 0;
};

[[gnu::tls_model("initial-exec")]] thread_local Cursor cursor;

Log* open_log() {
  const char* path = secure_getenv(kLogVariable);
  if (path == nullptr || *path == '\0') return nullptr;
  const int file = above_standard_streams([&] { return open(path, O_RDWR | O_CLOEXEC); });
  if (file < 0) {
    std::fprintf(stderr, "heddle: this process is not traced: cannot open %s: %s\n", path, std::strerror(errno));
    return nullptr;
  }
  struct stat status{};
  const bool has_size = fstat(file, &status) == 0 && status.st_size == sizeof(Log);
  void* memory = has_size ? mmap(nullptr, sizeof(Log), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0) : MAP_FAILED;
  close(file);
  if (memory == MAP_FAILED || static_cast<Log*>(memory)->format != kLogFormat) {
    std::fprintf(stderr, "heddle: this process is not traced: %s is not a log of this version's\n", path);
    return nullptr;
  }
  madvise(memory, sizeof(Log), MADV_DONTDUMP);
  pthread_atfork(nullptr, nullptr, [] { cursor = {}; });
  return static_cast<Log*>(memory);
}

bool take_page() {
  Log& shared = *log();
  const uint32_t page = shared.pages > kMaxPages ? kMaxPages : shared.pages++;
  if (page >= kMaxPages) return false;
  Record* first = &shared.records[size_t{page} * kPageRecords];
  if (page % kPagesAhead == 0) madvise(first, sizeof(Record) * kPageRecords * kPagesAhead, MADV_POPULATE_WRITE);
  if (cursor.thread == 0) {
    cursor.process = getpid();
    cursor.thread = gettid();
  }
  cursor.next = first + 1;
  cursor.end = first + kPageRecords;
  first->details[0] = cursor.process;
  first->details[1] = cursor.thread;
  publish(*first, Kind::thread);
  return true;
}

/// Null if the log is full.
Record* take(size_t count) {
  if (size_t(cursor.end - cursor.next) < count && !take_page()) return nullptr;
  cursor.next += count;
  return cursor.next - count;
}

Reference write_text(std::string_view text) {
  text = text.substr(0, kMaxTextBytes);
  Record* record = take(1 + (text.size() + sizeof(Record) - 1) / sizeof(Record));
  if (record == nullptr) return 0;
  record->code = int32_t(text.size());
  text.copy(reinterpret_cast<char*>(record + 1), text.size());
  return reference_to(publish(*record, Kind::text));
}

}  // namespace

Log* log() {
  static Log* const opened = open_log();
  return opened;
}

Record& new_record() {
  [[gnu::tls_model("initial-exec")]] static thread_local Record unread;
  Record* record = take(1);
  return record != nullptr ? *record : unread;
}

Record& start(Kind kind, std::string_view name) {
  const Reference text = intern(name);
  Record& record = new_record();
  record.name = text;
  record.begin_ns = now_ns();
  return publish(record, kind);
}

void push(Kind kind, std::string_view name) {
  Record& record = start(kind, name);
  record.sequence = reinterpret_cast<uintptr_t>(cursor.innermost);
  cursor.innermost = &record;
}

Record* pop() {
  Record* record = cursor.innermost;
  if (record == nullptr) return nullptr;
  finish(*record);
  cursor.innermost = reinterpret_cast<Record*>(record->sequence);
  return record;
}

Reference intern(std::string_view text) {
  const uint64_t hash = std::hash<std::string_view>()(text);
  auto& known = log()->texts;
  for (uint32_t probe = 0; probe < kProbes; ++probe) {
    std::atomic<uint64_t>& slot = known[(hash + probe) % std::size(known)];
    const uint64_t entry = slot.load(std::memory_order_acquire);
    if (entry != 0 && entry >> kReferenceBits == hash >> kReferenceBits) return entry % kMaxRecords;
    if (entry != 0) continue;
    // Two threads may race for the slot. That is harmless: the loser's text is just written again later.
    const Reference written = write_text(text);
    slot.store(hash - hash % kMaxRecords + written, std::memory_order_release);
    return written;
  }
  return write_text(text);
}

Reference reference_to(const Record& record) {
  const uintptr_t offset = reinterpret_cast<uintptr_t>(&record) - reinterpret_cast<uintptr_t>(log()->records);
  return offset < sizeof(Log::records) ? offset / sizeof(Record) : 0;
}

}  // namespace heddle::trace
