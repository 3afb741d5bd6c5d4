// Holds each model's resident blocks against NVIDIA's own calculator, for every size of a block.
#include "simulator/machine/Model.h"

#include <cstdio>
#include <cuda_occupancy.h>

using namespace ompc::simulator;

int main() {
  int differ = 0, all = 0;
  for (const Model &model : models) {
    cudaOccDeviceProp device;
    device.computeMajor = model.capability / 10;
    device.computeMinor = model.capability % 10;
    device.maxThreadsPerBlock = maxThreadsPerBlock;
    device.maxThreadsPerMultiprocessor = model.threads;
    device.regsPerBlock = device.regsPerMultiprocessor = registersPerMultiprocessor;
    device.warpSize = 32;
    device.sharedMemPerBlock = defaultSharedPerBlock;
    device.sharedMemPerMultiprocessor = model.sharedBytes;
    device.sharedMemPerBlockOptin = model.sharedBytes - model.sharedReserved;
    device.reservedSharedMemPerBlock = model.sharedReserved;
    device.numSms = model.multiprocessors;
    for (int threads = 1; threads <= 1024; ++threads)
      for (const int registers : {8, 24, 32, 33, 40, 48, 64, 72, 128, 255})
        for (const int shared : {0, 1, 264, 4096, 4224, 12345, 32768, 49152}) {
          cudaOccFuncAttributes kernel;
          kernel.maxThreadsPerBlock = 1024;
          kernel.numRegs = registers;
          kernel.sharedSizeBytes = shared;
          const cudaOccDeviceState state;
          cudaOccResult result;
          ++all;
          differ += cudaOccMaxActiveBlocksPerMultiprocessor(&result, &device, &kernel, &state, threads, 0) ||
                    result.activeBlocksPerMultiprocessor != int(model.residentBlocks(threads, registers, shared));
        }
  }
  std::printf("%d of %d differ\n", differ, all);
}
