// An image for an NVIDIA GPU is PTX with a NUL at its end. Where ptxas is installed, the cubin that
// it made from that PTX, and a marker, come first. A driver that has no use for the cubin, as on a
// later GPU, is given the PTX.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <elf.h>
#include <string_view>

namespace ompc::abi {

constexpr std::string_view ptxMarker = "\x01PTX";

/// 90 for "sm_90" and "sm_90a", and 0 for a device of another family.
inline unsigned capabilityOf(const char *device) {
  return strncmp(device, "sm_", 3) == 0 ? atoi(device + 3) : 0;
}

inline bool isCubin(const char *image) { return strncmp(image, ELFMAG, SELFMAG) == 0; }

/// The cubin's tables are its last parts.
inline size_t cubinSize(const char *image) {
  Elf64_Ehdr header;
  memcpy(&header, image, sizeof header);
  return std::max(header.e_shoff + size_t(header.e_shnum) * header.e_shentsize,
                  header.e_phoff + size_t(header.e_phnum) * header.e_phentsize);
}

/// Null for a cubin that carries none.
inline const char *ptxIn(const char *image) {
  if (!isCubin(image))
    return image;
  const char *end = image + cubinSize(image);
  return strncmp(end, ptxMarker.data(), ptxMarker.size()) == 0 ? end + ptxMarker.size() : nullptr;
}

} // namespace ompc::abi
