// The functions of math.h that follow from the basic ones.
#include "device/Math.h"

#define DEFINE_FOR(Part, suffix)                                                                   \
  long lround##suffix(Part x) { return long(round(x)); }                                           \
  long llround##suffix(Part x) { return long(round(x)); }                                          \
  long lrint##suffix(Part x) { return long(rint(x)); }                                             \
  long llrint##suffix(Part x) { return long(rint(x)); }                                            \
  void sincos##suffix(Part x, Part *sineOfX, Part *cosineOfX) {                                    \
    *sineOfX = sin##suffix(x);                                                                     \
    *cosineOfX = cos##suffix(x);                                                                   \
  }

extern "C" {
DEFINE_FOR(double, )
DEFINE_FOR(float, f)
}
#undef DEFINE_FOR
