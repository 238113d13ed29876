#include "libraries/blas/entry_points.h"

#include "libraries/blas/call.h"

namespace heddle::blas {

int run_entry(const Front& front, const char* name, const void* handle, Form form, void (*invoke)(Call&, const void*),
              const void* body) {
  const auto run = [&] {
    const std::shared_ptr<Handle> found = look_up<Handle>(handle);
    if (found->is_querying_workspace) return front.status_during_query;
    Call call(*found, form);
    invoke(call, body);
    return 0;
  };
  return run_call(
      front.statuses, name, [](const void* erased) { return (*static_cast<decltype(run)*>(erased))(); }, &run);
}

}  // namespace heddle::blas
