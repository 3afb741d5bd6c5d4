// Reads conversion specifications (C11 7.21.6.1, 7.21.6.2).
#include "frontend/sema/expressions/Calls.h"

#include "frontend/library/Routines.h"
#include "frontend/sema/Types.h"

namespace ompc {
namespace {

using enum TypeKind;
using llvm::StringRef;

class FormatChecker {
public:
  FormatChecker(Sema &sema, const StringExpr &format, llvm::ArrayRef<const Expr *> arguments,
                bool isScan)
      : sema(sema), format(format), arguments(arguments), isScan(isScan) {}

  void check();

private:
  bool checkConversion(StringRef &rest);
  QualType expectedType(StringRef length, char letter);
  bool takeArgument(StringRef conversion, QualType expected);

  Sema &sema;
  const StringExpr &format;
  llvm::ArrayRef<const Expr *> arguments;
  bool isScan;
};

/// Signs are not compared, and `void *` takes any pointer.
bool suits(QualType given, QualType expected) {
  if (given->isPointer() && expected->isPointer())
    return expected->element()->isVoid() || suits(given->element(), expected->element());
  if (given->isInteger() && expected->isInteger())
    return given->size() == expected->size();
  return given->kind == expected->kind;
}

/// Null for a letter that this does not know.
QualType FormatChecker::expectedType(StringRef length, char letter) {
  bool isStored = isScan || letter == 'n';
  QualType type;
  if (StringRef("diouxXbn").contains(letter)) {
    bool isShort = length.starts_with('h');
    uint64_t size = isShort && isStored         ? 2 / length.take_front(2).size()
                    : isShort || length.empty() ? 4
                                                : 8;
    type = integerType(size, StringRef("din").contains(letter));
  } else if (StringRef("aAeEfFgG").contains(letter)) {
    type = basicType(length == "L" ? LongDouble : isScan && length.empty() ? Float : Double);
  } else if (letter == 'c' && !isScan) {
    type = basicType(Int);
  } else if (letter == 'c' || letter == 's' || letter == '[') {
    type = basicType(length.empty() ? Char : Int);
    isStored = true;
  } else if (letter == 'p') {
    type = pointerTo(sema.arena, basicType(Void));
  }
  return type && isStored ? pointerTo(sema.arena, type) : type;
}

bool FormatChecker::takeArgument(StringRef conversion, QualType expected) {
  if (arguments.empty()) {
    sema.diagnostics.advise("format"_id, format.range, "there is no argument for '{0}'",
                            conversion);
    return false;
  }
  const Expr *argument = arguments.consume_front();
  if (!suits(argument->type, expected))
    sema.diagnostics.advise("format"_id, argument->range, "'{0}' needs '{1}', but this is '{2}'",
                            conversion, expected, argument->written()->type.unqualified());
  return true;
}

/// Consumes one specification, and says whether the rest can still be followed.
bool FormatChecker::checkConversion(StringRef &rest) {
  StringRef start = rest;
  auto takeAny = [&](StringRef letters) {
    StringRef taken = rest.take_front(rest.find_first_not_of(letters));
    rest = rest.drop_front(taken.size());
    return taken;
  };
  rest = rest.drop_front();
  size_t stars = takeAny("-+ #'.*0123456789").count('*');
  StringRef length = takeAny("hlLjztq");
  if (rest.consume_front("%"))
    return true;
  QualType expected = rest.empty() ? QualType() : expectedType(length, rest.front());
  if (!expected)
    return false;
  // The first member of a scan set may be its closing bracket.
  size_t end = rest.starts_with('[') ? rest.find(']', rest.starts_with("[^") ? 3 : 2) : 0;
  if (end == StringRef::npos)
    return false;
  rest = rest.drop_front(end + 1);
  StringRef conversion = start.drop_back(rest.size());
  if (isScan && stars > 0)
    return true;
  for (; stars > 0; --stars)
    if (!takeArgument("*", basicType(Int)))
      return false;
  return takeArgument(conversion, expected);
}

void FormatChecker::check() {
  StringRef rest = format.bytes.c_str();
  while (!(rest = rest.substr(rest.find('%'))).empty())
    if (!checkConversion(rest))
      return;
  if (!arguments.empty())
    sema.diagnostics.advise("format"_id, arguments.front()->range,
                            "the format does not use this argument");
}

} // namespace

void checkFormatString(Sema &sema, const CallExpr &call) {
  const FunctionDecl &callee = *call.directCallee();
  const Routine &routine = routineOf(callee);
  const bool isScan = routine.has(Routine::Scans);
  size_t named = callee.signature().parameters.size();
  if (!routine.has(Routine::Prints | Routine::Scans) || named == 0)
    return;
  if (auto *format = dyn_cast<StringExpr>(call.arguments[named - 1]->written()))
    FormatChecker(sema, *format, llvm::ArrayRef(call.arguments).drop_front(named), isScan).check();
}

} // namespace ompc
