// Makes a handler for 32 lanes from a lambda that says what one lane computes.
#pragma once

#include "simulator/machine/Warp.h"

#include <cmath>
#include <utility>

namespace ompc::simulator {

template <class T> T as(uint64_t word) {
  if constexpr (std::is_same_v<T, float>)
    return std::bit_cast<float>(uint32_t(word));
  else if constexpr (std::is_same_v<T, double>)
    return std::bit_cast<double>(word);
  else if constexpr (std::is_same_v<T, bool>)
    return word & 1;
  else
    return T(word);
}

/// A signed value fills its row, so it may be read as any wider type.
template <class T> uint64_t wordOf(T value) {
  if constexpr (std::is_same_v<T, float>)
    return std::isnan(value) ? 0x7FFFFFFF
                             : std::bit_cast<uint32_t>(value); // The only NaN of floats.
  else if constexpr (std::is_same_v<T, double>)
    return std::bit_cast<uint64_t>(value);
  else
    return uint64_t(value);
}

template <class T> constexpr unsigned bitsOf = 8 * sizeof(T);

template <class T> bool holds(Type type) {
  if constexpr (std::is_same_v<T, bool>)
    return type.kind == Type::Predicate;
  Type::Kind kind = std::is_floating_point_v<T> ? Type::Float
                    : std::is_signed_v<T>       ? Type::Signed
                                                : Type::Unsigned;
  return type == Type{kind, bitsOf<T>} ||
         (kind == Type::Unsigned && type == Type{Type::Bits, bitsOf<T>});
}

inline const bool hostHasAvx2 = (__builtin_cpu_init(), __builtin_cpu_supports("x86-64-v3"));

template <auto operation> struct Lanewise;
template <class Lambda, class Result, class... Inputs, Result (Lambda::*operation)(Inputs...) const>
struct Lanewise<operation> {
  template <size_t... i> struct With {
    using Rows = std::array<const Row *, sizeof...(i)>;

    [[gnu::always_inline]] static uint64_t of(const Rows &rows, unsigned lane) {
      return wordOf((Lambda().*operation)(as<Inputs>((*rows[i])[lane])...));
    }

    [[gnu::target("arch=x86-64-v3")]] static void all(Row &output, Rows rows) {
      Row result; // It cannot overlap the inputs, so the loop becomes vector code.
      for (unsigned lane = 0; lane < warpSize; lane++)
        result[lane] = of(rows, lane);
      output = result;
    }

    static void run(Warp &warp, const Instruction &instruction, Mask lanes) {
      Rows rows = {&warp.in(instruction.inputs[i])...};
      Row &output = warp.out(instruction.outputs[0]);
      if (lanes == allLanes && hostHasAvx2)
        return all(output, rows);
      for (unsigned lane : Lanes(lanes))
        output[lane] = of(rows, lane);
    }
  };

  static constexpr Handler handler = []<size_t... i>(std::index_sequence<i...>) {
    return With<i...>::run;
  }(std::index_sequence_for<Inputs...>());
};

template <class Lambda> Handler lanewise(Lambda) { return Lanewise<&Lambda::operator()>::handler; }

/// The handler for the one of the types T that holds `type`, or null.
template <class... T, class Lambda> Handler lanewise(Type type, Lambda) {
  Handler chosen = nullptr;
  ((chosen = holds<T>(type) ? Lanewise<&Lambda::template operator()<T>>::handler : chosen), ...);
  return chosen;
}

template <class Lambda> Handler forIntegers(Type type, Lambda lambda) {
  return lanewise<int16_t, int32_t, int64_t, uint16_t, uint32_t, uint64_t>(type, lambda);
}

template <class Lambda> Handler forFloats(Type type, Lambda lambda) {
  return lanewise<float, double>(type, lambda);
}

/// For a value that depends on the warp, the instruction's immediate and the lane.
template <class Lambda> Handler byLane(Lambda) {
  return [](Warp &warp, const Instruction &instruction, Mask lanes) {
    Row &output = warp.out(instruction.outputs[0]);
    for (unsigned lane : Lanes(lanes))
      output[lane] = Lambda()(warp, instruction.immediate, lane);
  };
}

inline Handler sum() {
  return lanewise([](uint64_t a, uint64_t b) { return a + b; });
}

} // namespace ompc::simulator
