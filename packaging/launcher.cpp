// In the self-contained archive, bin/NAME is this program, which runs libexec/NAME. It can say in one line that the
// system is too old, where the loader would list symbol versions. To start on such a system, it calls only what
// glibc 2.17 has, and nothing of the C++ library.
#include <gnu/libc-version.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstring>

// The start-up code asks for the newest version of __libc_start_main. The link redirects it here, to the first version.
using Main = int(int, char**);
extern "C" int first_libc_start_main(Main*, int, char**, void*, void*, void*, void*);
asm(".symver first_libc_start_main, __libc_start_main@GLIBC_2.2.5");
extern "C" int __wrap___libc_start_main(Main* entry, int count, char** arguments, void* init, void* fini,
                                        void* loader_fini, void* stack_end) {
  return first_libc_start_main(entry, count, arguments, init, fini, loader_fini, stack_end);
}

int main(int /*count*/, char** arguments) {
  char needed[16];
  std::snprintf(needed, sizeof needed, "%d.%d", __GLIBC__, __GLIBC_MINOR__);
  if (strverscmp(gnu_get_libc_version(), needed) < 0) {
    std::fprintf(stderr,
                 "heddle: error: this Heddle needs glibc %s or later, and the system has %s. To mend it, use a newer "
                 "system, as in: docker run -it debian:13\n",
                 needed, gnu_get_libc_version());
    return 1;
  }

  char self[PATH_MAX] = {};
  char program[2 * PATH_MAX] = "/proc/self/exe";
  if (readlink(program, self, sizeof self - 1) > 0) {
    char* slash = std::strrchr(self, '/');
    *slash = '\0';
    std::snprintf(program, sizeof program, "%s/../libexec/%s", self, slash + 1);
    execv(program, arguments);
  }
  std::fprintf(stderr, "heddle: error: cannot start %s: %s\n", program, std::strerror(errno));
  return 1;
}
