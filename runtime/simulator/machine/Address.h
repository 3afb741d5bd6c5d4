// The simulator's generic addresses. They are made up, and say what they point into, so that one
// shift finds the bounds of an access, and the host cannot follow them by mistake.
#pragma once

#include <cstdint>

namespace ompc::simulator {

using Address = uint64_t;

/// The top four bits of an address. The host's own addresses have none of them set.
enum class Window : uint8_t { Host, Global, Shared, Local, Parameter, Code };

constexpr Window windowOf(Address address) { return Window(address >> 60); }
constexpr Address startOf(Window window) { return Address(window) << 60; }

/// A global address is the number of an allocation, and an offset in it.
constexpr unsigned allocationShift = 38;
constexpr uint64_t allocationCount = uint64_t(1) << (60 - allocationShift);

/// A shared or local address is the number of its block or thread, and an offset of 32 bits.
constexpr Address nextOwner = Address(1) << 32;
constexpr Address startOf(Window window, uint64_t owner) {
  return startOf(window) | owner * nextOwner % startOf(Window::Global);
}

/// Compilers widen an access to the aligned word or vector around it, so all memory is padded.
constexpr unsigned widestAccess = 32;

/// Memory that nothing has written reads as -1, or as a NaN.
constexpr unsigned char poison = 0xFF;

} // namespace ompc::simulator
