// How a function object becomes a kernel that the library can find by name.
#pragma once

#include <sycl/detail/defines.hpp>

namespace sycl::detail {

/// Placeholder kernel names: for a kernel that the program did not name, and for one that Heddle adds itself.
struct Unnamed;
struct Helper;

/// This variable's address identifies a kernel name.
template <class Name>
inline char kernel_tag;

/// What the library needs to launch a kernel.
struct KernelCall {
  const char* symbol;
  void** cache;  // A slot in which the library caches its look-up of `symbol`. It starts as null.
  const void* body;
};

/// What the library must know to make a kernel's body from the values of handler::set_arg.
struct KernelForm {
  enum Kind { other, single_task, range, nd_range } kind = other;
  int dimensions = 0;
  size_t captured_bytes = 0;
};

template <class Function>
constexpr KernelForm form_of(KernelForm::Kind kind, int dimensions) {
  return {kind, dimensions, std::is_empty_v<Function> ? 0 : sizeof(Function)};
}

template <class Body>
inline constexpr KernelForm kFormOf = {};

/// Registers a kernel for get_kernel_id, for as long as its program or library is loaded.
class KernelListing {
 public:
  KernelListing(const char* symbol, const void* tag, KernelForm form);
  ~KernelListing();
};

/// The source line of a lambda type, or 0 for any other type. It is part of the kernel's symbol. Lambdas are numbered
/// in order, so one that only the host pass or only the device pass sees shifts the numbers of the rest. The line keeps
/// the wrong kernel from then running under the same symbol.
template <class Function>
constexpr unsigned line_of() {
  const char* name = __PRETTY_FUNCTION__;  // Ends in ":LINE:COLUMN)]".
  size_t at = sizeof __PRETTY_FUNCTION__ - 3;
  if (name[at] != ')') return 0;
  while (at > 0 && name[at] != ':') --at;
  unsigned line = 0;
  for (unsigned scale = 1; at > 0 && name[--at] >= '0' && name[at] <= '9'; scale *= 10)
    line += scale * (name[at] - '0');
  return line;
}

/// A kernel's function object is passed as plain bytes, so that none of its constructors run.
template <size_t Size, size_t Alignment>
struct alignas(Alignment) Bytes {
  unsigned char bytes[Size];
};

#ifdef __HEDDLE_SYCL__

// src/driver/sycl.cpp depends on this template's mangled name.
template <unsigned Line, class Name, class Body, size_t Size = sizeof(Body)>
__attribute__((global)) void kernel_entry([[maybe_unused]] Bytes<Size, alignof(Body)> body) {
#ifdef __SYCL_DEVICE_ONLY__
  (*reinterpret_cast<const Body*>(&body))();
#endif
}

template <unsigned Line, class Name, class Body>
struct KernelEntry {
  static const char* symbol() { return __builtin_get_device_side_mangled_name(kernel_entry<Line, Name, Body>); }
  static inline void* cache;
  static inline const KernelListing listing{symbol(), &kernel_tag<Name>, kFormOf<Body>};
};

/// `Function` is the type of the program's function, which `body` calls. The clang plug-in checks what it captures.
template <class Name, class Function, class Body>
KernelCall kernel_call(const Body& body) {
  using Entry =
      KernelEntry<line_of<Function>(), std::conditional_t<std::is_same_v<Name, Unnamed>, Function, Name>, Body>;
  if constexpr (!std::is_same_v<Name, Helper>) static_cast<void>(&Entry::listing);
  return {Entry::symbol(), &Entry::cache, &body};
}

#else

template <class Name, class Function, class Body>
KernelCall kernel_call(const Body&) {
  static_assert(sizeof(Body) == 0, "a file that holds a SYCL kernel must be compiled with heddle++ -fsycl");
  return {};
}

#endif

}  // namespace sycl::detail
