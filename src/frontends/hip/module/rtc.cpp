// hipRTC's entry points. They open no device, and leave HIP's last error alone.
#include <hip/hiprtc.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <span>

#include "frontends/hip/module/link.h"
#include "frontends/hip/module/module.h"
#include "frontends/hip/module/rtc_compile.h"

using namespace heddle;
using namespace heddle::hip;

namespace {

struct Program {
  std::mutex mutex;
  RtcSource source;
  RtcResult result;
};

HandleTable<Program>& programs() { return immortal<HandleTable<Program>>(); }

hiprtcResult rtc_api(const auto& body) {
  try {
    return body();
  } catch (const Refusal& refusal) {
    return refusal.code == hipErrorFileNotFound ? HIPRTC_ERROR_PROGRAM_CREATION_FAILURE : HIPRTC_ERROR_INVALID_INPUT;
  } catch (const std::bad_alloc&) {
    return HIPRTC_ERROR_OUT_OF_MEMORY;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "heddle: %s\n", error.what());
    const auto* own = dynamic_cast<const Error*>(&error);
    if (own != nullptr && own->status() == Status::not_found) return HIPRTC_ERROR_LINKING;
    return own != nullptr && own->status() == Status::invalid_binary ? HIPRTC_ERROR_INVALID_INPUT
                                                                     : HIPRTC_ERROR_INTERNAL_ERROR;
  }
}

hiprtcResult link_api(const auto& body) {
  return rtc_api([&] {
    body();
    return HIPRTC_SUCCESS;
  });
}

/// Looks up and locks a program, and calls `body` on it. Fails with invalid input if `argument` is null.
hiprtcResult with_program(hiprtcProgram handle, const void* argument, const auto& body) {
  return rtc_api([&] {
    need(argument != nullptr);
    const auto program = programs().find(to_handle(handle));
    if (program == nullptr) return HIPRTC_ERROR_INVALID_PROGRAM;
    const std::lock_guard lock(program->mutex);
    return body(*program);
  });
}

std::vector<std::string> to_strings(const char* const* texts, int count) {
  need(count == 0 || (count > 0 && texts != nullptr));
  std::vector<std::string> strings;
  for (const char* text : std::span(texts, count)) strings.emplace_back(&deref(text));
  return strings;
}

/// Whether `path` names a file that stays inside the compiler's temporary folder.
bool stays_inside(const std::filesystem::path& path) {
  return path.is_relative() && path.has_filename() && path != "." && *path.begin() != "..";
}

RtcSource make_source(RtcFile main, const std::vector<std::string>& names, const std::vector<std::string>& texts) {
  std::map<std::filesystem::path, std::string> headers;  // Of several with one name, the first counts.
  for (size_t index = 0; index < names.size(); ++index)
    headers.try_emplace(std::filesystem::path(names[index]).lexically_normal(), texts[index]);

  main.name = std::filesystem::path(main.name).filename();
  bool is_usable = stays_inside(main.name);
  RtcSource source{.main = std::move(main)};
  for (auto& [path, text] : headers) {
    need(stays_inside(path));
    is_usable &= *path.begin() != source.main.name;
    source.headers.push_back({path, std::move(text)});
  }
  if (!is_usable) source.main.name = "default_program";
  return source;
}

/// As on ROCm, `name` and `&name` both mean the address. An expression in parentheses, or a cast, is an address
/// already.
std::string address_of(const std::string& expression) {
  const size_t start = expression.find_first_not_of(' ');
  need(start != std::string::npos);
  const std::string trimmed = expression.substr(start, expression.find_last_not_of(' ') + 1 - start);
  return trimmed.starts_with('&') || trimmed.ends_with(')') ? trimmed : "&" + trimmed;
}

}  // namespace

const char* hiprtcGetErrorString(hiprtcResult result) {
#define RESULT(name) \
  case name:         \
    return #name
  switch (result) {
    RESULT(HIPRTC_SUCCESS);
    RESULT(HIPRTC_ERROR_OUT_OF_MEMORY);
    RESULT(HIPRTC_ERROR_PROGRAM_CREATION_FAILURE);
    RESULT(HIPRTC_ERROR_INVALID_INPUT);
    RESULT(HIPRTC_ERROR_INVALID_PROGRAM);
    RESULT(HIPRTC_ERROR_INVALID_OPTION);
    RESULT(HIPRTC_ERROR_COMPILATION);
    RESULT(HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE);
    RESULT(HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION);
    RESULT(HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION);
    RESULT(HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID);
    RESULT(HIPRTC_ERROR_INTERNAL_ERROR);
    RESULT(HIPRTC_ERROR_LINKING);
  }
#undef RESULT
  return "Invalid HIPRTC error code";
}

hiprtcResult hiprtcVersion(int* major, int* minor) {
  if (major == nullptr || minor == nullptr) return HIPRTC_ERROR_INVALID_INPUT;
  *major = HIP_VERSION_MAJOR;
  *minor = HIP_VERSION_MINOR;
  return HIPRTC_SUCCESS;
}

hiprtcResult hiprtcCreateProgram(hiprtcProgram* program, const char* source, const char* name, int header_count,
                                 const char* const* headers, const char* const* header_names) {
  return rtc_api([&] {
    if (program == nullptr) return HIPRTC_ERROR_INVALID_PROGRAM;
    auto created = std::make_shared<Program>();
    created->source = make_source({name == nullptr ? "" : name, &deref(source)}, to_strings(header_names, header_count),
                                  to_strings(headers, header_count));
    *program = to_opaque<hiprtcProgram>(programs().insert(std::move(created)));
    return HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcDestroyProgram(hiprtcProgram* program) {
  return rtc_api([&] {
    return programs().erase(to_handle(deref(program))) == nullptr ? HIPRTC_ERROR_INVALID_PROGRAM : HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcAddNameExpression(hiprtcProgram program, const char* expression) {
  return with_program(program, expression, [&](Program& found) {
    std::string address = address_of(expression);
    if (!found.result.code.empty()) return HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION;
    found.source.name_expressions.push_back(std::move(address));
    return HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcCompileProgram(hiprtcProgram program, int option_count, const char* const* options) {
  return with_program(program, &option_count, [&](Program& found) {
    found.result = compile_source(found.source, to_strings(options, option_count));
    return found.result.code.empty() ? HIPRTC_ERROR_COMPILATION : HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcGetLoweredName(hiprtcProgram program, const char* expression, const char** name) {
  return with_program(program, expression, [&](const Program& found) {
    need(name != nullptr);
    if (found.result.code.empty()) return HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION;
    const std::vector<std::string>& expressions = found.source.name_expressions;
    const std::vector<std::string>& names = found.result.lowered_names;
    if (*expression == '\0') return HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
    const size_t index = std::ranges::find(expressions, address_of(expression)) - expressions.begin();
    if (index >= names.size() || names[index].empty()) return HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID;
    *name = names[index].c_str();
    return HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcGetProgramLogSize(hiprtcProgram program, size_t* bytes) {
  return with_program(program, bytes, [&](const Program& found) {
    *bytes = found.result.log.empty() ? 0 : found.result.log.size() + 1;
    return HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcGetProgramLog(hiprtcProgram program, char* log) {
  return with_program(program, log, [&](const Program& found) {
    if (!found.result.log.empty()) std::memcpy(log, found.result.log.c_str(), found.result.log.size() + 1);
    return HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcGetCodeSize(hiprtcProgram program, size_t* bytes) {
  return with_program(program, bytes, [&](const Program& found) {
    *bytes = found.result.code.size();
    return HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcGetCode(hiprtcProgram program, char* code) {
  return with_program(program, code, [&](const Program& found) {
    found.result.code.copy(code, found.result.code.size());
    return found.result.code.empty() ? HIPRTC_ERROR_INVALID_PROGRAM : HIPRTC_SUCCESS;
  });
}

hiprtcResult hiprtcGetBitcodeSize(hiprtcProgram program, size_t* bytes) { return hiprtcGetCodeSize(program, bytes); }
hiprtcResult hiprtcGetBitcode(hiprtcProgram program, char* code) { return hiprtcGetCode(program, code); }

hiprtcResult hiprtcLinkCreate(unsigned int option_count, hipJitOption* options, void** values, hiprtcLinkState* link) {
  return link_api([&] {
    need(link != nullptr && (option_count == 0 || (options != nullptr && values != nullptr)));
    *link = to_opaque<hiprtcLinkState>(create_link());
  });
}

hiprtcResult hiprtcLinkAddData(hiprtcLinkState link, hipJitInputType type, void* image, size_t bytes, const char*,
                               unsigned int, hipJitOption*, void**) {
  return link_api([&] {
    need(image != nullptr && bytes != 0);
    add_to_link(link, type, {static_cast<const char*>(image), bytes});
  });
}

hiprtcResult hiprtcLinkAddFile(hiprtcLinkState link, hipJitInputType type, const char* path, unsigned int,
                               hipJitOption*, void**) {
  return link_api([&] { add_to_link(link, type, read_module_file(path)); });
}

hiprtcResult hiprtcLinkComplete(hiprtcLinkState link, void** image, size_t* bytes) {
  return link_api([&] { complete_link(link, image, bytes); });
}

hiprtcResult hiprtcLinkDestroy(hiprtcLinkState link) {
  return link_api([&] { destroy_link(link); });
}
