// ompc: a compiler for C with OpenMP offload. See driver/Driver.cpp for the way through it.
#include "driver/Driver.h"
#include "driver/system/Ending.h"

int main(int count, char **words) {
  return ompc::runOnLargeStack([&] { return ompc::runDriver({words + 1, words + count}); });
}
