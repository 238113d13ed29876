#include <string_view>

#include "abi/rtc_request.h"
#include "driver/driver.h"
#include "driver/rtc/serve.h"

int main(int count, char** arguments) {
  if (count == 2 && std::string_view(arguments[1]) == heddle::kServeRtcFlag) return heddle::driver::serve_rtc();
  return heddle::driver::run_driver({arguments + 1, arguments + count}, heddle::driver::Personality::hipcc);
}
