#include "support/prefix.h"

#include <dlfcn.h>
#include <link.h>

#include <filesystem>

namespace heddle {

const std::string& install_prefix() {
  static const std::string& prefix = *new std::string([] {  // Leaked, because static destructors may launch kernels.
    Dl_info info;
    link_map* object = nullptr;
    dladdr1(reinterpret_cast<void*>(&install_prefix), &info, reinterpret_cast<void**>(&object), RTLD_DL_LINKMAP);
    const char* path = *object->l_name == '\0' ? "/proc/self/exe" : object->l_name;
    return std::filesystem::canonical(path).parent_path().parent_path().string();
  }());
  return prefix;
}

}  // namespace heddle
