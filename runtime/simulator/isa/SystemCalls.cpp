// The four functions that the driver gives every module (PTX Writer's Guide to Interoperability),
// and the mathematics of libdevice, for a module that was built without it.
#include "simulator/isa/Decoder.h"
#include "simulator/isa/Lanewise.h"
#include "simulator/machine/Access.h"
#include "simulator/machine/Block.h"
#include "support/Format.h"

#include <cmath>
#include <cstdio>
#include <regex>

namespace ompc::simulator {
namespace {

/// One lane's call.
struct Caller {
  Warp &warp;
  const Instruction &instruction;
  unsigned lane;

  uint64_t argument(size_t index) const { return warp.in(instruction.inputs[index])[lane]; }

  std::string text(Address address) const {
    std::string text;
    while (char c = char(*reach(warp, lane, address++, 1, Use::Read)))
      text += c;
    return text;
  }
};

template <class T> std::string formatted(const std::string &conversion, T value) {
  std::string text(std::max(snprintf(nullptr, 0, conversion.c_str(), value), 0), '\0');
  snprintf(text.data(), text.size() + 1, conversion.c_str(), value);
  return text;
}

/// CUDA's printf knows fewer conversions than C's, and prints any other as it stands.
uint64_t print(Caller caller) {
  static const std::regex conversion(
      R"(%%|%([-+ #0]*)(\*|\d{0,4})((?:\.\d{0,4})?)(h|l|ll|)([cdiouxXpeEfgGaAs]))");
  if (!caller.argument(0))
    return -1;
  Address next = caller.argument(1);
  uint64_t taken = 0;
  auto take = [&]<class T>(T value) {
    next = roundUp(next, sizeof value) + sizeof value;
    memcpy(&value, reach(caller.warp, caller.lane, next - sizeof value, sizeof value, Use::Read),
           sizeof value);
    taken++;
    return value;
  };
  std::string rest = caller.text(caller.argument(0)), output;
  for (std::smatch part; std::regex_search(rest, part, conversion); rest = part.suffix()) {
    output += part.prefix();
    std::string start = "%" + part.str(1);
    start += (part[2] == "*" ? std::to_string(take(0) % 10000) : part.str(2)) + part.str(3);
    std::string letter = part.str(5);
    if (letter.empty())
      output += '%';
    else if (letter == "s")
      output += formatted(
          start + letter,
          [&](Address at) { return at ? caller.text(at) : "(null)"; }(take(Address())).c_str());
    else if (std::string_view("eEfgGaA").find(letter) != rest.npos)
      output += formatted(start + letter, take(0.0));
    else if (letter == "p" || (letter != "c" && part.str(4).starts_with('l')))
      output += formatted(start + (letter == "p" ? "" : "l") + letter, take(0L));
    else
      output += formatted(start + (letter == "c" ? "" : part.str(4)) + letter, take(0));
  }
  output += rest;
  fwrite(output.data(), 1, output.size(), stdout);
  return taken;
}

uint64_t allocate(Caller caller) {
  caller.warp.block.tookHeap(caller.warp);
  return caller.warp.launch.memory().allocate(caller.argument(0), Memory::Origin::Heap);
}

uint64_t release(Caller caller) {
  Address address = caller.argument(0);
  if (address && !caller.warp.launch.memory().release(address, Memory::Origin::Heap))
    caller.warp.fault(cuda::Result::IllegalAddress, caller.lane,
                      "a thread frees memory that malloc has not given, or that is free already");
  return 0;
}

uint64_t failAssertion(Caller caller) {
  caller.warp.fault(cuda::Result::Assert, caller.lane,
                    format("the assertion '{}' at {}:{} failed", caller.text(caller.argument(0)),
                           caller.text(caller.argument(1)), uint32_t(caller.argument(2))));
}

template <auto serve> void eachLane(Warp &warp, const Instruction &instruction, Mask lanes) {
  warp.block.core.watch.noteProgress();
  for (unsigned lane : Lanes(lanes)) {
    uint64_t result = serve(Caller{warp, instruction, lane});
    for (Slot output : instruction.outputs)
      warp.out(output)[lane] = result;
  }
}

template <class T> T parameterOf(Caller caller, size_t index) {
  if constexpr (std::is_pointer_v<T>)
    return reinterpret_cast<T>(
        reach(caller.warp, caller.lane, caller.argument(index), sizeof(*T()), Use::Write));
  else
    return as<T>(caller.argument(index));
}

template <class Result, class... Parameter>
uint64_t compute(Caller caller, Result (*function)(Parameter...)) {
  size_t next = 0;
  return wordOf(std::apply(function, std::tuple{parameterOf<Parameter>(caller, next++)...}));
}

/// The host's C library stands in for libdevice.
Handler mathFunction(std::string_view name) {
#define HOSTS(function, result, parameters)                                                        \
  {"__nv_" #function, eachLane<[](Caller caller) {                                                 \
     return compute(caller, static_cast<result(*) parameters>(::function));                        \
   }>},
#define WITH_POINTERS(suffix)                                                                      \
  HOSTS(frexp##suffix, Real, (Real, int *))                                                        \
  HOSTS(modf##suffix, Real, (Real, Real *)) HOSTS(remquo##suffix, Real, (Real, Real, int *))
  static const auto functions = [] {
    std::map<std::string_view, Handler> all;
    {
      using Real = double;
#define MATH(result, name, parameters, arguments) HOSTS(name, result, parameters)
      all.insert({
#include "device/Math.def"
          WITH_POINTERS()});
    }
    using Real = float;
#define MATH(result, name, parameters, arguments) HOSTS(name##f, result, parameters)
    all.insert({
#include "device/Math.def"
        WITH_POINTERS(f)});
    return all;
  }();
  return functions.contains(name) ? functions.at(name) : nullptr;
}

} // namespace

Handler systemCall(const Routine &routine) {
  size_t count = std::ranges::count_if(routine.parameters, &Variable::bytes);
  return routine.name == "vprintf" && count == 2        ? eachLane<print>
         : routine.name == "malloc" && count == 1       ? eachLane<allocate>
         : routine.name == "free" && count == 1         ? eachLane<release>
         : routine.name == "__assertfail" && count == 5 ? eachLane<failAssertion>
                                                        : mathFunction(routine.name);
}

} // namespace ompc::simulator
