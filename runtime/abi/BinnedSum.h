// A sum of doubles that does not depend on the order or the grouping of its terms, after Demmel and
// Nguyen's binned summation. The host and every device run this same code.
//
// The range of doubles is cut into bins of 40 bits, at fixed places, and a term into one integer
// slice for each bin. Integers add up exactly. Only three bins are kept, from the one that the
// largest term needs downwards, and those three are the same whenever that term arrives.
#pragma once

#include <stdint.h>

namespace ompc::abi {

/// All bytes zero is the empty sum.
class BinnedSum {
public:
  /// So many terms at once are sliced in vector registers.
  static constexpr uint64_t BlockSize = 64;

  [[gnu::always_inline]] void add(double term) {
    if (magnitudeOf(term) >= limit()) [[unlikely]] {
      if (magnitudeOf(term) >= Infinity) {
        nonFinite += term;
        return;
      }
      raiseTo(binOf(term));
    }
    add(slice(term * powerOfTwo(-unitExponent())), 1);
  }

  [[gnu::always_inline]] void add(const double *terms, uint64_t count) {
    if (count != BlockSize || !tryToAddBlock(terms))
      for (uint64_t i = 0; i < count; ++i)
        add(terms[i]);
  }

  [[gnu::always_inline]] void merge(BinnedSum other) {
    raiseTo(other.topBin);
    other.raiseTo(topBin);
    high += other.high;
    middle += other.middle;
    low += other.low;
    nonFinite += other.nonFinite;
  }

  /// Adds the sum to the variable, with a single rounding. An empty sum does not touch it.
  template <class Real> [[gnu::always_inline]] void addTo(Real &variable) {
    if ((high | middle | low) == 0 && nonFinite == 0)
      return;
    add(variable);
    // Machines differ in the NaN that they make.
    variable = nonFinite == 0           ? rounded<Real>()
               : nonFinite == nonFinite ? Real(nonFinite)
                                        : Real(__builtin_nan(""));
  }

private:
  static constexpr int BinBits = 40, FractionBits = 52, ExponentBias = 1023;
  /// The three bins from bin 0 down reach below the smallest double.
  static constexpr int UnitExponentOfBin0 = -1000;
  /// A term fits a bin if it rounds to zero in the next: this is the first exponent field that does
  /// not fit bin 0.
  static constexpr int LimitOfBin0 = UnitExponentOfBin0 + BinBits - 1 + ExponentBias;
  static constexpr int64_t Infinity = int64_t(2047) << FractionBits;

  /// Each is too large by what a zero gives.
  struct Slices {
    uint64_t high, middle, low;
  };

  static int64_t bitsOf(double value) { return __builtin_bit_cast(int64_t, value); }
  /// These order as the absolute values do.
  static int64_t magnitudeOf(double value) { return bitsOf(value) & INT64_MAX; }
  static double powerOfTwo(int exponent) {
    return __builtin_bit_cast(double, int64_t(exponent + ExponentBias) << FractionBits);
  }
  static int binOf(double term) {
    return (int(magnitudeOf(term) >> FractionBits) - LimitOfBin0) / BinBits + 1;
  }

  /// Adding a number whose last place is `unit` rounds to a multiple of that, and leaves the
  /// multiple in the low bits.
  static uint64_t takeMultiple(double &rest, double unit) {
    const double shifter = 0x1.8p52 * unit, shifted = rest + shifter;
    rest -= shifted - shifter;
    return bitsOf(shifted);
  }
  /// Of a term in units of the top bin.
  static Slices slice(double rest) {
    return {takeMultiple(rest, 1), takeMultiple(rest, 0x1p-40), takeMultiple(rest, 0x1p-80)};
  }

  int unitExponent() const { return UnitExponentOfBin0 + topBin * BinBits; }
  /// The smallest magnitude that does not fit the top bin.
  int64_t limit() const {
    const int field = LimitOfBin0 + topBin * BinBits;
    return field < 2047 ? int64_t(field) << FractionBits : Infinity;
  }

  void raiseTo(int bin) {
    if (bin > topBin + 3)
      topBin = bin - 3;
    for (; topBin < bin; ++topBin) {
      low = middle;
      middle = high;
      high = 0;
    }
  }

  /// The slices of so many terms, added up.
  [[gnu::always_inline]] void add(Slices slices, uint64_t terms) {
    const Slices zero = slice(0);
    high += int64_t(slices.high - terms * zero.high);
    middle += int64_t(slices.middle - terms * zero.middle);
    low += int64_t(slices.low - terms * zero.low);
  }

  /// Has no branch, so it vectorises. It fails, and adds nothing, if some term does not fit.
  [[gnu::always_inline]] bool tryToAddBlock(const double *terms) {
    const double scale = powerOfTwo(-unitExponent());
    const int64_t largest = limit() - 1;
    Slices total = {};
    int64_t room = 0;
    for (uint64_t i = 0; i < BlockSize; ++i) {
      const Slices slices = slice(terms[i] * scale);
      total.high += slices.high;
      total.middle += slices.middle;
      total.low += slices.low;
      room |= largest - magnitudeOf(terms[i]);
    }
    if (room >= 0)
      add(total, BlockSize);
    return room >= 0;
  }

  /// Joins the bins into 63 bits or fewer. Setting the last of those if any later bit is lost makes
  /// them round as the whole would.
  template <class Real> Real rounded() const {
    constexpr uint64_t BinMask = (uint64_t(1) << BinBits) - 1;
    const auto fits = [](__int128 value, int bits) { return value >> bits == value >> 127; };
    const __int128 carriedMiddle = middle + (low >> BinBits);
    __int128 joined = high + (carriedMiddle >> BinBits);
    int exponent = unitExponent();
    const auto append = [&](uint64_t digit) {
      if (fits(joined, 62)) {
        joined = joined << BinBits | digit;
        exponent -= BinBits;
      } else {
        joined |= digit != 0;
      }
    };
    append(uint64_t(carriedMiddle) & BinMask);
    append(uint64_t(low) & BinMask);
    for (; !fits(joined, 62); ++exponent)
      joined = joined >> 1 | (joined & 1);
    // The whole power of two need not be a double.
    return Real(Real(int64_t(joined)) * powerOfTwo(exponent / 2) *
                powerOfTwo(exponent - exponent / 2));
  }

  __int128 high, middle, low;
  /// The sum of the infinities and NaNs.
  double nonFinite;
  int topBin;
};

} // namespace ompc::abi
