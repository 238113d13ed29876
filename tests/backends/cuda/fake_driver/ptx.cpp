// A line-by-line reader of the declarations in PTX.
#include "ptx.h"

#include <algorithm>
#include <sstream>

namespace fake_cuda {
namespace {

using Words = std::vector<std::string>;

/// Splits a line into words. It drops any comment, initial value and punctuation, but keeps "[" as a word.
Words words_of(const std::string& line) {
  std::string spaced;
  for (const char letter : line.substr(0, std::min(line.find("//"), line.find('=')))) {
    if (letter == '[') {
      spaced += " [ ";
    } else {
      spaced += std::string_view("](),;").find(letter) != std::string_view::npos ? ' ' : letter;
    }
  }
  Words words;
  std::istringstream stream(spaced);
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

bool has(const Words& words, const char* word) { return std::ranges::count(words, word) != 0; }

/// The name and the size in a declaration such as ".const .align 8 .u64 table[2]".
std::pair<std::string, size_t> declared(const Words& words) {
  const auto bracket = std::ranges::find(words, "[");
  size_t bytes = 0;
  for (const std::string& word : words) {
    if (word.size() > 2 && word[0] == '.' && std::isdigit(word[2]) != 0) bytes = std::stoul(word.substr(2)) / 8;
  }
  if (bracket != words.end()) bytes *= bracket + 1 == words.end() ? 0 : std::stoul(bracket[1]);
  return {bracket[-1], bytes};
}

}  // namespace

Ptx read_ptx(const std::string& text) {
  Ptx ptx;
  PtxEntry* entry = nullptr;  // Between an entry's name and its body.
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    const Words words = words_of(line);
    if (words.empty()) continue;
    if (words[0] == "{") {
      entry = nullptr;
    } else if (words[0] == ".version") {
      ptx.version = 10 * std::stoi(words[1]) + (words[1].back() - '0');
    } else if (words[0] == ".target") {
      ptx.architecture = std::stoi(words[1].substr(3));
    } else if (has(words, ".entry")) {
      entry = &ptx.entries[words.back()];
    } else if (has(words, ".func")) {
      if (words[0] == ".extern") ptx.external_functions.insert(words.back());
    } else if (entry != nullptr && words[0] == ".param") {
      entry->parameter_bytes.push_back(declared(words).second);
    } else if (entry != nullptr && words[0] == ".maxntid") {
      entry->max_block_threads = 1;
      for (size_t axis = 1; axis < words.size(); ++axis) entry->max_block_threads *= std::stoul(words[axis]);
    } else if (words[0][0] == '.' && words[0] != ".param" && has(words, ".shared")) {
      ptx.shared_bytes += declared(words).second;
    } else if (words[0][0] == '.' && words[0] != ".param" && (has(words, ".global") || has(words, ".const"))) {
      ptx.variable_bytes.insert(declared(words));
    }
  }
  return ptx;
}

}  // namespace fake_cuda
