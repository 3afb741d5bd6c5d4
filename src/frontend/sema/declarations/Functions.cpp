// Checks the head of a function definition, in the new style or the old.
#include "frontend/sema/declarations/Functions.h"

#include "frontend/sema/Declarations.h"
#include "frontend/sema/Directives.h"
#include "frontend/sema/expressions/Conversions.h"
#include "frontend/sema/expressions/Expressions.h"

namespace ompc {

/// As in GNU C, an earlier prototype overrides the promotions.
static const FunctionType *earlierPrototype(Sema &sema, const Declarator &function) {
  auto *earlier = dyn_cast_if_present<FunctionDecl>(sema.symbols.lookup(function.name.text));
  bool fits = earlier && earlier->signature().parameters.size() == function.oldStyleNames.size();
  return fits ? &earlier->signature() : nullptr;
}

std::vector<VarDecl *> adoptOldStyleParameters(Sema &sema, Declarator &function,
                                               llvm::ArrayRef<Declarator> declarations) {
  llvm::StringMap<VarDecl *> declared;
  for (const Declarator &declaration : declarations) {
    if (llvm::none_of(function.oldStyleNames,
                      [&](Name name) { return name.text == declaration.name.text; }))
      throw sema.error("not-a-parameter"_id, declaration.name.range,
                       "'{0}' is not a parameter of '{1}'", declaration.name.text,
                       function.name.text);
    declared[declaration.name.text] = declaration.parameters.front();
    llvm::append_range(function.parameterLengths, declaration.lengths);
  }

  const FunctionType *prototype = earlierPrototype(sema, function);
  auto *type = sema.arena.make<FunctionType>();
  type->result = function.type.as<FunctionType>()->result;
  std::vector<VarDecl *> narrowed;
  for (auto [index, name] : llvm::enumerate(function.oldStyleNames)) {
    VarDecl *parameter = declared.lookup(name.text);
    if (!parameter) {
      parameter = sema.make<VarDecl>(name.range, implicitInt(sema, name.range));
      parameter->name = name.text;
    }
    QualType own = parameter->type.unqualified();
    bool isAsDeclared = prototype && areCompatible(prototype->parameters[index], own);
    QualType passed = isAsDeclared ? own : promotedArgumentType(own);
    if (!areCompatible(passed, own)) {
      VarDecl *incoming =
          makeHiddenVariable(sema, sema.arena.save(name.text + ".promoted"), passed, name.range);
      parameter->isParameter = false;
      parameter->initializer = convert(sema, makeName(sema, incoming, name.range), own);
      narrowed.push_back(std::exchange(parameter, incoming));
    }
    parameter->isParameter = true;
    function.parameters.push_back(parameter);
    type->parameters.push_back(passed);
  }
  function.type = type;
  return narrowed;
}

FunctionDecl *defineFunction(Sema &sema, const Declarator &declarator) {
  Name name = declarator.name;
  auto *type = declarator.type ? declarator.type.as<FunctionType>() : nullptr;
  if (!type || declarator.type.alias || declarator.storage == Storage::Typedef)
    throw sema.error("body-without-function"_id, name.range,
                     "'{0}' has a body but no parameter list; is a '()' or a '=' missing?",
                     name.text);
  FunctionDecl *function = defineIfVariant(sema, declarator);
  if (!function)
    function = cast<FunctionDecl>(declare(sema, declarator, true));
  if (function->signature().parameters.size() != type->parameters.size())
    throw sema
        .error("conflicting-types"_id, name.range,
               "'{0}' is defined without parameters, but was declared as '{1}'", name.text,
               function->type)
        .note(function->range, "the earlier declaration is here");
  if (!type->result->isVoid())
    requireComplete(sema, type->result, name.range, "the result of '" + name.text + "'");
  for (const VarDecl *parameter : declarator.parameters)
    requireComplete(sema, parameter->type, parameter->range, "this parameter");
  for (const VarDecl *length : declarator.parameterLengths)
    if (!length->initializer)
      throw sema.error("unspecified-length"_id, length->range,
                       "'[*]' is allowed only in a prototype");

  // The lengths in the parameters' types must be this definition's own.
  if (type->hasPrototype)
    function->type = type;
  function->range = name.range;
  function->parameters.assign(declarator.parameters.begin(), declarator.parameters.end());
  function->parameterLengths = declarator.parameterLengths;
  return function;
}

} // namespace ompc
