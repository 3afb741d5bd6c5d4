// Reads the signatures in the table of routines, letter by letter.
#include "frontend/sema/expressions/Calls.h"

#include "frontend/library/Routines.h"

#include <llvm/ADT/StringExtras.h>

namespace ompc {

/// `real` is what `r` stands for, and `c` is its complex type.
static QualType typeOf(Sema &sema, char letter, TypeKind real) {
  using enum TypeKind;
  if (llvm::StringRef("pPsS").contains(letter)) {
    QualType pointee = basicType(llvm::toLower(letter) == 'p' ? Void : Char);
    pointee.isConst = llvm::isUpper(letter);
    return pointerTo(sema.arena, pointee);
  }
  if (letter == 'c')
    return complexOf(sema.arena, basicType(real));
  const TypeKind kinds[] = {Void, Int, Long, LongLong, UnsignedLong, real};
  return basicType(kinds[llvm::StringRef("vilLzr").find(letter)]);
}

QualType libraryFunctionType(Sema &sema, llvm::StringRef name) {
  const Routine &routine = routineNamed(name);
  llvm::StringRef letters = routine.signature;
  if (letters.empty())
    return {};
  const bool hasSuffix = !llvm::is_contained(llvm::split(routine.names, ' '), name);
  const TypeKind real = !hasSuffix            ? TypeKind::Double
                        : name.ends_with("f") ? TypeKind::Float
                                              : TypeKind::LongDouble;
  auto *type = sema.arena.make<FunctionType>();
  type->isVariadic = letters.consume_back(".");
  type->result = typeOf(sema, letters.front(), real);
  for (char letter : letters.drop_front())
    type->parameters.push_back(typeOf(sema, letter, real));
  return type;
}

} // namespace ompc
