// Decides which of clang's passes, and whether the link, gets each flag. An unlisted flag goes to all of them.
#pragma once

#include <string_view>

namespace heddle::driver {

enum class Audience {
  everyone,  // Both passes and the link.
  host,      // The host pass and the link.
  linker,    // Only the link, where its position among the inputs matters.
  nobody,    // Dropped: the flag concerns AMD's hardware or ROCm's layout, neither of which Heddle has.
};

Audience audience_of(std::string_view flag);

/// Whether the argument after `flag` belongs to it, as in `-I DIR`.
bool takes_separate_value(std::string_view flag);

/// Whether `flag` makes clang leave inline assembly to a later step, as -flto does.
bool postpones_assembly(std::string_view flag);

/// Whether `flag` only asks clang for information, as `-dumpversion` does.
bool is_query(std::string_view flag);

}  // namespace heddle::driver
