#include "frontends/hip/module/link.h"

#include <deque>
#include <mutex>

#include "core/module/module.h"
#include "frontends/hip/module/module.h"

namespace heddle::hip {
namespace {

struct Link {
  std::mutex mutex;
  std::deque<std::string> containers;  // Owns the inputs, which `images` point into, and the linked results.
  std::vector<ModuleImage> images;
};

HandleTable<Link>& links() { return immortal<HandleTable<Link>>(); }

}  // namespace

Handle create_link() { return links().insert(std::make_shared<Link>()); }

void add_to_link(const void* link, hipJitInputType type, std::string bytes) {
  const auto found = look_up(links(), link, hipErrorInvalidValue);
  need(type == hipJitInputFatBinary || type == hipJitInputObject ||
       (type >= hipJitInputLLVMBitcode && type <= hipJitInputLLVMArchivesOfBundledBitcode));
  const std::lock_guard lock(found->mutex);
  for (ModuleImage& image : read_container(found->containers.emplace_back(std::move(bytes))))
    found->images.push_back(std::move(image));
}

void complete_link(const void* link, void** image, size_t* bytes) {
  const auto found = look_up(links(), link, hipErrorInvalidValue);
  const std::lock_guard lock(found->mutex);
  need(image != nullptr && bytes != nullptr && !found->images.empty());
  std::string& linked = found->containers.emplace_back(write_container(found->images));
  Module::load(linked)->check_imports();
  *image = linked.data();
  *bytes = linked.size();
}

void destroy_link(const void* link) { need(links().erase(to_handle(link)) != nullptr); }

}  // namespace heddle::hip

using namespace heddle::hip;

hipError_t hipLinkCreate(unsigned int option_count, hipJitOption* options, void** values, hipLinkState_t* link) {
  return api([&] {
    need(link != nullptr && (option_count == 0 || (options != nullptr && values != nullptr)));
    *link = to_opaque<hipLinkState_t>(create_link());
  });
}

hipError_t hipLinkAddData(hipLinkState_t link, hipJitInputType type, void* image, size_t bytes, const char*,
                          unsigned int, hipJitOption*, void**) {
  return api([&] {
    need(image != nullptr && bytes != 0);
    add_to_link(link, type, {static_cast<const char*>(image), bytes});
  });
}

hipError_t hipLinkAddFile(hipLinkState_t link, hipJitInputType type, const char* path, unsigned int, hipJitOption*,
                          void**) {
  return api([&] { add_to_link(link, type, read_module_file(path)); });
}

hipError_t hipLinkComplete(hipLinkState_t link, void** image, size_t* bytes) {
  return api([&] { complete_link(link, image, bytes); });
}

hipError_t hipLinkDestroy(hipLinkState_t link) {
  return api([&] { destroy_link(link); });
}
