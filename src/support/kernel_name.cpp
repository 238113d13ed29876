// LLVM's demangler parses a symbol into a tree, and calls its output buffer for each node that it prints. The buffers
// here use those calls to leave parts of a name out.
#include "support/kernel_name.h"

#include <llvm/Demangle/Demangle.h>
#include <llvm/Demangle/ItaniumDemangle.h>

#include <cstdlib>
#include <limits>
#include <unordered_set>
#include <vector>

#include "support/demangle.h"
#include "support/printable.h"

namespace heddle {
namespace {

using namespace llvm::itanium_demangle;

constexpr size_t kHashDigits = 6;
constexpr std::string_view kGap = "...";

/// How much of a name is printed.
struct Detail {
  bool has_signatures = true;                            // Result and parameter types.
  bool has_scopes = true;                                // The namespaces and classes around template arguments.
  int template_depth = std::numeric_limits<int>::max();  // Deeper argument lists show only the lambdas in them.
};

/// The first of these that fits is used.
constexpr Detail kShorterForms[] = {{false, true},     {false, false},    {false, false, 4},
                                    {false, false, 3}, {false, false, 2}, {false, false, 1}};
constexpr Detail kOnlyLambdas = {false, false, 0};

template <class T>
const T* node_as(const Node* node) {
  return node->getKind() == NodeKind<T>::Kind ? static_cast<const T*>(node) : nullptr;
}

const Node* without_template_arguments(const Node* name) {
  const auto* instance = node_as<NameWithTemplateArgs>(name);
  return instance != nullptr ? instance->Name : name;
}

NodeArray arguments_in(const Node* list) {
  NodeArray result;
  node_as<TemplateArgs>(list)->match([&](NodeArray arguments, const Node*) { result = arguments; });
  return result;
}

/// Clang mangles some lambdas as classes named $_0, $_1 and so on.
bool is_lambda(const Node* type) {
  if (const auto* local = node_as<LocalName>(type)) return is_lambda(local->Entity);
  if (const auto* nested = node_as<NestedName>(type)) return is_lambda(nested->Name);
  return type->getKind() == Node::KClosureTypeName || type->getBaseName().starts_with("$_");
}

/// The named function that holds a local type, however many lambdas lie between the two.
const Node* outermost_function(const LocalName& local) {
  const auto* function = node_as<FunctionEncoding>(local.Encoding);
  const Node* name = without_template_arguments(function != nullptr ? function->getName() : local.Encoding);
  const auto* outer = node_as<LocalName>(name);
  return outer != nullptr ? outermost_function(*outer) : local.Encoding;
}

/// Stops at a limit, since a symbol's back-references can make its text exponentially longer than the symbol.
class Buffer : public OutputBuffer {
 public:
  explicit Buffer(size_t limit) : limit_(limit) {}
  ~Buffer() override { std::free(getBuffer()); }

  void printLeft(const Node& node) override {
    if (!is_full()) OutputBuffer::printLeft(node);
  }
  void printRight(const Node& node) override {
    if (!is_full()) OutputBuffer::printRight(node);
  }

  bool is_full() const { return getCurrentPosition() > limit_; }
  std::string text() const { return std::string(std::string_view(*this)); }

 private:
  const size_t limit_;
};

/// Visits each node once, and collects the lambdas that are not part of another lambda's name.
class LambdaFinder final : public Buffer {
 public:
  LambdaFinder() : Buffer(std::numeric_limits<size_t>::max()) {}

  void printLeft(const Node& node) override {
    if (!visited_.insert(&node).second) return;
    if (is_lambda(&node)) return lambdas.push_back(&node);
    Buffer::printLeft(node);
  }
  void printRight(const Node&) override {}

  std::vector<const Node*> lambdas;

 private:
  std::unordered_set<const Node*> visited_;
};

std::vector<const Node*> lambdas_in(const Node& tree) {
  LambdaFinder finder;
  tree.print(finder);
  return std::move(finder.lambdas);
}

/// The demangler hands out the root of its tree only by printing it.
class RootFinder final : public Buffer {
 public:
  RootFinder() : Buffer(0) {}

  void printLeft(const Node& node) override { root = &node; }
  void printRight(const Node&) override {}

  const Node* root = nullptr;
};

class Printer final : public Buffer {
 public:
  explicit Printer(Detail detail) : Buffer(16 * kMaxKernelNameBytes), detail_(detail) {}

  void printLeft(const Node& node) override {
    if (is_full()) return;
    if (node.getKind() == Node::KTemplateArgs) return print_arguments(node);
    if (const auto* nested = node_as<NestedName>(&node)) return print_nested(*nested);
    if (const auto* lambda = node_as<ClosureTypeName>(&node)) return print_lambda(*lambda);
    if (const auto* local = node_as<LocalName>(&node)) {
      print_function(*local->Encoding, false);
      *this += "::";
      return local->Entity->print(*this);
    }
    Buffer::printLeft(node);
  }

  /// A kernel that is not SYCL's.
  void print_declaration(const FunctionEncoding& kernel) {
    if (detail_.has_signatures) return kernel.print(*this);
    kernel.getName()->print(*this);
    *this += kernel.getParams().empty() ? "()" : "(...)";
  }

  /// `arguments` are those of kernel_entry in sycl/detail/kernel_entry.hpp: the line, the name and the body.
  void print_sycl_kernel(NodeArray arguments, long line) {
    const Node* name = arguments[1];
    const auto* local = node_as<LocalName>(name);
    if (const auto* nested = node_as<NestedName>(name); nested != nullptr && is_sycl_helper(*nested)) {
      *this += "finish ";
      arguments[2]->print(*this);
    } else if (is_lambda(name)) {
      print_function(local != nullptr ? *outermost_function(*local) : *name, detail_.has_signatures);
      *this << ": line " << line;
    } else if (local != nullptr) {
      print_function(*outermost_function(*local), false);
      *this += "::";
      local->Entity->print(*this);
    } else {
      name->print(*this);
    }
  }

 private:
  /// The kernel that combines a reduction's partial results has this type for its name.
  static bool is_sycl_helper(const NestedName& name) {
    Buffer text(kMaxKernelNameBytes);
    name.print(text);
    return text.text() == "sycl::detail::Helper";
  }

  void print_function(const Node& node, bool has_parameters) {
    const auto* function = node_as<FunctionEncoding>(&node);
    if (function == nullptr) return node.print(*this);
    function->getName()->print(*this);
    if (!has_parameters) return;
    printOpen();
    function->getParams().printWithComma(*this);
    printClose();
  }

  void print_nested(const NestedName& nested) {
    // What is declared in a lambda's body is shown as a member of the lambda.
    if (is_lambda(nested.Qual) && nested.Name->getBaseName() == "operator()") return nested.Qual->print(*this);
    if (!detail_.has_scopes && depth_ > 0 && !is_lambda(&nested)) return nested.Name->print(*this);
    Buffer::printLeft(nested);
  }

  /// The first lambda of a scope has no number in a symbol, and the second has 0.
  void print_lambda(const ClosureTypeName& lambda) {
    lambda.match([&](auto, auto, auto, auto, std::string_view count) {
      *this << "lambda#" << (count.empty() ? 1 : std::strtoul(std::string(count).c_str(), nullptr, 10) + 2);
    });
  }

  void print_arguments(const Node& list) {
    if (++depth_ <= detail_.template_depth) {
      Buffer::printLeft(list);
    } else {
      *this << '<' << kGap;
      for (const Node* lambda : lambdas_in(list)) {
        *this += ", ";
        lambda->print(*this);
      }
      *this += '>';
    }
    --depth_;
  }

  const Detail detail_;
  int depth_ = 0;
};

/// A symbol as a tree.
class ParsedSymbol {
 public:
  // Clang adds a suffix that starts with a dot to the private kernels of relocatable code.
  explicit ParsedSymbol(const std::string& symbol) : symbol_(symbol.substr(0, symbol.find('.'))) {
    if (!symbol.starts_with("_Z") || demangler_.partialDemangle(symbol_.c_str())) return;
    RootFinder finder;
    demangler_.finishDemangle(&finder);
    function_ = node_as<FunctionEncoding>(finder.root);
  }

  /// Null unless the symbol is a mangled function.
  const FunctionEncoding* function() const { return function_; }

  std::string print(Detail detail) const {
    Printer printer(detail);
    const auto* instance = node_as<NameWithTemplateArgs>(function_->getName());
    const bool is_sycl = symbol_.starts_with(kSyclKernelPrefix) && instance != nullptr;
    if (const NodeArray arguments = is_sycl ? arguments_in(instance->TemplateArgs) : NodeArray();
        arguments.size() > 2) {
      printer.print_sycl_kernel(arguments, std::strtol(symbol_.c_str() + kSyclKernelPrefix.size(), nullptr, 10));
    } else {
      printer.print_declaration(*function_);
    }
    return printer.text();
  }

 private:
  const std::string symbol_;
  llvm::ItaniumPartialDemangler demangler_;
  const FunctionEncoding* function_ = nullptr;
};

/// Keeps both ends of the text, and splits no UTF-8 character.
std::string cut_middle(const std::string& text, size_t max_bytes) {
  if (text.size() <= max_bytes) return text;
  const auto is_within_character = [&](size_t at) { return (text[at] & 0xc0) == 0x80; };
  size_t head = (max_bytes - kGap.size()) / 2;
  size_t tail = text.size() - (max_bytes - kGap.size() - head);
  while (head > 0 && is_within_character(head)) --head;
  while (is_within_character(tail)) ++tail;
  return text.substr(0, head).append(kGap) + text.substr(tail);
}

std::string abbreviated(const ParsedSymbol& parsed, size_t max_bytes) {
  std::string text;
  for (const Detail detail : kShorterForms) {
    text = parsed.print(detail);
    if (text.size() <= max_bytes) return text;
  }
  // A library's generic kernel is best known by the lambda that the user gave it.
  return lambdas_in(*parsed.function()).empty() ? text : parsed.print(kOnlyLambdas);
}

}  // namespace

std::string short_kernel_name(const std::string& symbol) {
  const ParsedSymbol parsed(symbol);
  std::string text = parsed.function() != nullptr ? parsed.print({}) : symbol;
  if (text.size() > kMaxKernelNameBytes) {
    const std::string tag = " [" + Hash::of(symbol).hex().substr(0, kHashDigits) + "]";
    const size_t room = kMaxKernelNameBytes - tag.size();
    text = cut_middle(parsed.function() != nullptr ? abbreviated(parsed, room) : text, room) + tag;
  }
  return printable(text);
}

std::string full_kernel_name(const std::string& symbol, size_t max_bytes) {
  const ParsedSymbol parsed(symbol);
  Buffer buffer(2 * max_bytes);  // The text is wrong just before the buffer's limit, where commas are taken back.
  if (parsed.function() != nullptr) parsed.function()->print(buffer);
  const std::string text = parsed.function() != nullptr ? buffer.text() : symbol;
  return text.size() <= max_bytes ? text : text.substr(0, max_bytes - kGap.size()).append(kGap);
}

const std::string& KernelNames::name(const Hash& identity, std::string_view wanted) {
  if (const auto known = names_.find(identity); known != names_.end()) return known->second;
  const std::string base(wanted.substr(0, wanted.rfind(" #")));
  std::string name(wanted);
  while (!last_numbers_.try_emplace(name, 1).second) {
    unsigned& number = last_numbers_.try_emplace(base, 1).first->second;
    name = base + " #" + std::to_string(++number);
  }
  return names_[identity] = std::move(name);
}

}  // namespace heddle
