#include "libraries/common/objects.h"

#include "core/handle_table.h"

namespace heddle::libraries {
namespace {

HandleTable<Object>& objects() {
  static auto* const table = new HandleTable<Object>;
  return *table;
}

}  // namespace

void* insert_object(std::shared_ptr<Object> object) {
  return reinterpret_cast<void*>(objects().insert(std::move(object)));
}

std::shared_ptr<Object> find_object(const void* opaque) { return objects().find(reinterpret_cast<Handle>(opaque)); }

void erase_object(const void* opaque) { objects().erase(reinterpret_cast<Handle>(opaque)); }

}  // namespace heddle::libraries
