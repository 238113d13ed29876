#include "jit/cache.h"

#include "cli/commands.h"
#include "cli/sizes.h"
#include "driver/output.h"
#include "jit/compile.h"
#include "support/error.h"
#include "support/settings.h"

namespace heddle::cli {
namespace {

jit::Cache open_cache() {
  require(!settings().cache_folder.empty(), Status::not_found,
          "there is no kernel cache, because none of HEDDLE_CACHE_DIR, XDG_CACHE_HOME and HOME is set");
  return jit::user_cache();
}

}  // namespace

void describe_cache() {
  const jit::Cache cache = open_cache();
  const jit::Cache::Usage usage = cache.usage();
  driver::write_output("-", format("Folder:  {}\nKernels: {}\nSize:    {}\nLimit:   {}\n", cache.folder(),
                                   usage.entries, readable_size(usage.bytes), readable_size(settings().cache_bytes)));
}

void clear_cache() {
  const jit::Cache cache = open_cache();
  const jit::Cache::Usage removed = cache.clear();
  driver::write_output("-", format("Removed {} kernel{} ({}) from {}\n", removed.entries,
                                   removed.entries == 1 ? "" : "s", readable_size(removed.bytes), cache.folder()));
}

}  // namespace heddle::cli
