// The one place that knows every back end.
#include "core/backend/device.h"
#include "core/device.h"

namespace heddle {

std::vector<std::unique_ptr<backend::Device>> discover_devices() {
  fail(Status::no_device, "this build has no back end");
}

}  // namespace heddle
