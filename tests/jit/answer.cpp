// Stands in for a compiled CPU kernel.
extern "C" int answer() { return ANSWER; }
