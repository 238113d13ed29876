// The functions of <string.h>. Clang calls them for a builtin that it cannot fold, as in std::string_view and
// std::equal.
#include <stddef.h>

namespace {

int difference(char a, char b) { return static_cast<unsigned char>(a) - static_cast<unsigned char>(b); }

}  // namespace

extern "C" {

void* memcpy(void* to, const void* from, size_t bytes) { return __builtin_memcpy(to, from, bytes); }
void* memmove(void* to, const void* from, size_t bytes) { return __builtin_memmove(to, from, bytes); }
void* memset(void* to, int byte, size_t bytes) { return __builtin_memset(to, byte, bytes); }

int memcmp(const char* a, const char* b, size_t bytes) {
  for (size_t at = 0; at < bytes; ++at) {
    if (a[at] != b[at]) return difference(a[at], b[at]);
  }
  return 0;
}

int bcmp(const char* a, const char* b, size_t bytes) { return memcmp(a, b, bytes); }

const char* memchr(const char* text, int wanted, size_t bytes) {
  for (size_t at = 0; at < bytes; ++at) {
    if (text[at] == static_cast<char>(wanted)) return text + at;
  }
  return nullptr;
}

size_t strnlen(const char* text, size_t most) {
  size_t length = 0;
  while (length < most && text[length] != '\0') ++length;
  return length;
}

size_t strlen(const char* text) { return strnlen(text, __SIZE_MAX__); }

int strncmp(const char* a, const char* b, size_t most) {
  for (size_t at = 0; at < most; ++at) {
    if (a[at] != b[at] || a[at] == '\0') return difference(a[at], b[at]);
  }
  return 0;
}

int strcmp(const char* a, const char* b) { return strncmp(a, b, __SIZE_MAX__); }

const char* strchr(const char* text, int wanted) { return memchr(text, wanted, strlen(text) + 1); }

const char* strrchr(const char* text, int wanted) {
  for (size_t at = strlen(text) + 1; at-- > 0;) {
    if (text[at] == static_cast<char>(wanted)) return text + at;
  }
  return nullptr;
}

const char* strstr(const char* text, const char* wanted) {
  const size_t length = strlen(wanted);
  for (; strncmp(text, wanted, length) != 0; ++text) {
    if (*text == '\0') return nullptr;
  }
  return text;
}

char* strncpy(char* to, const char* from, size_t bytes) {
  const size_t length = strnlen(from, bytes);
  memcpy(to, from, length);
  memset(to + length, 0, bytes - length);
  return to;
}

char* strcpy(char* to, const char* from) { return strncpy(to, from, strlen(from) + 1); }

char* strncat(char* to, const char* from, size_t most) {
  const size_t length = strnlen(from, most);
  strncpy(to + strlen(to), from, length)[length] = '\0';
  return to;
}

char* strcat(char* to, const char* from) { return strncat(to, from, __SIZE_MAX__); }
}
