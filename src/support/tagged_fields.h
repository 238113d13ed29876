// Optional fields at the end of a struct's encoding (encoding.h), stored as a list of tags, each with its bytes. A
// reader skips tags that it does not know, so a stored format can grow without a new version.
#pragma once

#include <algorithm>
#include <deque>

#include "support/encoding.h"

namespace heddle {

/// A field as it is stored. It points into the encoded bytes.
struct RawField {
  uint32_t tag = 0;
  std::string_view bytes;

  static void fields(auto& self, auto& visit) { visit(self.tag, self.bytes); }
};

/// A member and its tag. A tag is never used again for something else, and its type never changes.
template <class T>
struct Tagged {
  Tagged(uint32_t number, T& member) : tag(number), value(member) {}

  uint32_t tag;
  T& value;
};

/// Writes those of `known` that are not zero or empty, and all of `unknown`, in the order of their tags.
template <class... T>
void visit_tagged(Encoder& encoder, const std::vector<RawField>& unknown, Tagged<const T>... known) {
  std::vector<RawField> stored = unknown;
  std::deque<std::string> contents;
  [[maybe_unused]] const auto add = [&]<class Value>(Tagged<const Value> field) {
    if (field.value != Value{}) stored.push_back({field.tag, contents.emplace_back(encode(field.value))});
  };
  (add(known), ...);
  std::ranges::sort(stored, {}, &RawField::tag);
  encoder(stored);
}

/// Fields with other tags go to `unknown`, so that writing the struct again loses nothing.
template <class... T>
void visit_tagged(Decoder& decoder, std::vector<RawField>& unknown, Tagged<T>... known) {
  std::vector<RawField> stored;
  decoder(stored);
  require(std::ranges::adjacent_find(stored, std::greater_equal(), &RawField::tag) == stored.end(),
          Status::invalid_binary, "the data has fields that are repeated or out of order");
  for (const RawField& field : stored) {
    [[maybe_unused]] const auto read_into = [&](auto member) {
      if (member.tag != field.tag) return false;
      Decoder content(field.bytes);
      content(member.value);
      require(content.is_at_end(), Status::invalid_binary, "the data has a field that is longer than its value");
      return true;
    };
    if (!(read_into(known) || ...)) unknown.push_back(field);
  }
}

}  // namespace heddle
