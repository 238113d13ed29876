// What the C++ ABI puts in a virtual table in place of a function that must not be called.
#include <heddle/service_primitives.h>

extern "C" {
void __cxa_pure_virtual() { __heddle_abort(); }
void __cxa_deleted_virtual() { __heddle_abort(); }
}
