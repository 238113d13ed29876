// The dispatch tables that let Intel's loader use this library as an adapter.
#include <algorithm>
#include <array>

#include "frontends/ur/api.h"
#include "frontends/ur/readable_handle.h"

namespace heddle::ur {
namespace {

using EntryPoint = void (*)();

/// Fills a slot that DPC++ 2025.3's loader has in one table but never calls.
ur_result_t withdrawn() { return UR_RESULT_ERROR_UNSUPPORTED_FEATURE; }

auto table_of(auto*... functions) { return std::array{reinterpret_cast<EntryPoint>(functions)...}; }

struct Tables {
#define HEDDLE_UR_TABLE(name, ...) decltype(table_of(__VA_ARGS__)) name = table_of(__VA_ARGS__);
#include "frontends/ur/dispatch_tables.inc"
#undef HEDDLE_UR_TABLE
};

const Tables& tables() {
  static const Tables instance;
  return instance;
}

ur_result_t get_table(ur_api_version_t version, const auto& table, EntryPoint* result) {
  return api([&] {
    need_pointers(result);
    need(version == UR_API_VERSION_CURRENT, UR_RESULT_ERROR_UNSUPPORTED_VERSION, "the loader is of another version");
    std::ranges::copy(table, result);
  });
}

[[gnu::constructor]] void announce_tables() { set_dispatch_tables(&tables()); }

}  // namespace

#define HEDDLE_UR_TABLE(name, ...)                                                                 \
  extern "C" ur_result_t urGet##name##ProcAddrTable(ur_api_version_t version, EntryPoint* table) { \
    return get_table(version, tables().name, table);                                               \
  }
#include "frontends/ur/dispatch_tables.inc"
#undef HEDDLE_UR_TABLE

}  // namespace heddle::ur
