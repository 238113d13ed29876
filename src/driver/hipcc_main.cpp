#include "driver/driver.h"

int main(int count, char** arguments) {
  return heddle::driver::run_driver({arguments + 1, arguments + count}, heddle::driver::Personality::hipcc);
}
