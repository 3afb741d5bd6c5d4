// Gives each declared name its node, its linkage and its place in a scope.
#include "frontend/sema/Declarations.h"

#include "frontend/sema/Directives.h"
#include "frontend/sema/FunctionBody.h"
#include "frontend/sema/RecordLayout.h"
#include "frontend/sema/expressions/Conversions.h"
#include "frontend/source/SourceManager.h"

namespace ompc {

Reported refuseRedefinition(Sema &sema, Name name, SourceRange earlier) {
  Reported reported =
      sema.error("redefinition"_id, name.range, "'{0}' is already defined", name.text);
  return earlier.begin ? reported.note(earlier, "the first definition is here") : reported;
}

static Decl *declaredInThisScope(Sema &sema, llvm::StringRef name) {
  Binding *binding = sema.names.findInInnermost(name);
  return binding ? binding->decl : nullptr;
}

/// <omp.h> includes <stdlib.h>, but a program that has not asked for that may have its own `div`.
static void takeNameFromOmpHeader(Sema &sema, Name name) {
  const SourceManager &sources = sema.diagnostics.sources;
  const Decl *earlier = declaredInThisScope(sema, name.text);
  if (!earlier || !name.range.begin || sources.isInSystemHeader(name.range.begin))
    return;
  for (SourceLocation place = sources.outermost(earlier->range).begin; place;) {
    place = sources.file(place).includedAt;
    if (place && sources.file(place).name.ends_with("/omp.h")) {
      sema.names.findInInnermost(name.text)->decl = nullptr;
      sema.symbols.erase(name.text);
    }
  }
}

void bindNew(Sema &sema, Decl *decl, bool isUsed) {
  takeNameFromOmpHeader(sema, {decl->name, decl->range});
  if (Decl *earlier = declaredInThisScope(sema, decl->name))
    throw refuseRedefinition(sema, {decl->name, decl->range}, earlier->range);
  sema.names.bind(decl->name, {decl, isUsed});
}

VarDecl *makeHiddenVariable(Sema &sema, llvm::StringRef name, QualType type, SourceRange range) {
  auto *variable = sema.make<VarDecl>(range, type);
  variable->name = name;
  variable->isHidden = true;
  return variable;
}

template <class Node> static Node *makeDecl(Sema &sema, const Declarator &declarator) {
  auto *decl = sema.make<Node>(declarator.name.range, declarator.type);
  decl->name = declarator.name.text;
  return decl;
}

static Reported refuseConflict(Sema &sema, const Declarator &declarator, const Decl &earlier) {
  return sema
      .error("conflicting-types"_id, declarator.name.range,
             "'{0}' is declared as '{1}' here, but as '{2}' before", earlier.name, declarator.type,
             earlier.type)
      .note(earlier.range, "the earlier declaration is here");
}

static Decl *declareTypedef(Sema &sema, const Declarator &declarator) {
  auto *alias = makeDecl<TypedefDecl>(sema, declarator);
  const TypedefDecl *base = declarator.type.alias;
  alias->alignment = declarator.attributes.alignment ? declarator.attributes.alignment
                     : base                          ? base->alignment
                                                     : 0;
  if (declarator.attributes.isTransparentUnion)
    if (auto *record = declarator.type.as<RecordType>(); record && record->isUnion)
      const_cast<RecordType *>(record)->isTransparent = true;
  // C11 6.7p3: a typedef may be repeated.
  if (auto *earlier = dyn_cast_if_present<TypedefDecl>(declaredInThisScope(sema, alias->name))) {
    if (!areCompatible(earlier->type, alias->type))
      throw refuseConflict(sema, declarator, *earlier);
    return earlier;
  }
  bindNew(sema, alias);
  return alias;
}

/// Whether a type leaves nothing open that a compatible one could add (C11 6.2.7p3).
static bool isFullyKnown(QualType type) {
  if (auto *function = type.as<FunctionType>())
    return function->hasPrototype;
  return type->isPointer() ? isFullyKnown(type->element()) : !type->isArray() || type->isComplete();
}

static void mergeInto(Sema &sema, SymbolDecl &symbol, const Declarator &declarator) {
  if (!areCompatible(symbol.type, declarator.type))
    throw refuseConflict(sema, declarator, symbol);
  bool inheritsLinkage = declarator.storage == Storage::Extern ||
                         (declarator.storage == Storage::None && isa<FunctionDecl>(symbol));
  bool isStatic = declarator.storage == Storage::Static;
  auto *variable = dyn_cast<VarDecl>(&symbol);
  auto refuse = [&](const char *keyword, bool isHere) {
    return sema
        .error("conflicting-storage"_id, declarator.name.range,
               "'{0}' is declared {1} '{2}' here, but {3} it before", symbol.name,
               isHere ? "with" : "without", keyword, isHere ? "without" : "with")
        .note(symbol.range, "the earlier declaration is here");
  };
  if (!inheritsLinkage && isStatic != (symbol.linkage == Linkage::Internal))
    throw refuse("static", isStatic);
  if (variable && variable->isThreadLocal != declarator.isThreadLocal)
    throw refuse("_Thread_local", declarator.isThreadLocal);
  if (!isFullyKnown(symbol.type))
    symbol.type = declarator.type;
}

static SymbolDecl *addSymbol(Sema &sema, const Declarator &declarator) {
  SymbolDecl *symbol;
  if (declarator.type->isFunction()) {
    symbol = makeDecl<FunctionDecl>(sema, declarator);
  } else {
    auto *variable = makeDecl<VarDecl>(sema, declarator);
    variable->hasStaticStorage = true;
    variable->isThreadLocal = declarator.isThreadLocal;
    variable->isDefined = false;
    symbol = variable;
  }
  bool isInternal = declarator.storage == Storage::Static || declarator.isConstexpr;
  symbol->linkage = isInternal ? Linkage::Internal : Linkage::External;
  sema.unit.symbols.push_back(symbol);
  return sema.symbols[symbol->name] = symbol;
}

/// Finds or makes the one node of a name that has linkage.
static SymbolDecl *declareSymbol(Sema &sema, const Declarator &declarator) {
  SymbolDecl *symbol = sema.symbols.lookup(declarator.name.text);
  Decl *neighbour = declaredInThisScope(sema, declarator.name.text);
  if (neighbour && neighbour != symbol)
    throw refuseRedefinition(sema, declarator.name, neighbour->range);
  if (symbol)
    mergeInto(sema, *symbol, declarator);
  else
    symbol = addSymbol(sema, declarator);
  if (!neighbour)
    sema.names.bind(symbol->name, {symbol});
  if (!declarator.asmLabel.empty())
    symbol->asmLabel = declarator.asmLabel;
  applyAttributes(declarator.attributes, *symbol);
  return symbol;
}

FunctionDecl *declareImplicitly(Sema &sema, Name name, QualType type) {
  Declarator declarator{name, type};
  SymbolDecl *symbol = sema.symbols.lookup(name.text);
  if (!symbol)
    applyAttributes({}, *(symbol = addSymbol(sema, declarator)));
  if (!isa<FunctionDecl>(symbol))
    throw refuseConflict(sema, declarator, *symbol);
  return cast<FunctionDecl>(symbol);
}

/// C11 6.7.4p7: a body is only for inlining while every declaration says `inline` and none says
/// `extern`. In GNU's older rule, that is what `extern inline` means.
static void noteInlining(Sema &sema, FunctionDecl &function, const Declarator &declarator,
                         bool isFirst, bool isDefinition) {
  function.isInline |= declarator.isInline;
  if (function.linkage == Linkage::Internal || !sema.isAtFileScope())
    return;
  bool isExtern = declarator.storage == Storage::Extern;
  if (declarator.attributes.isGnuInline || sema.options.isC89) {
    if (isDefinition)
      function.isInlineDefinitionOnly = declarator.isInline && isExtern;
    if (isDefinition && function.isInlineDefinitionOnly)
      sema.gnuInlineBodies.insert(&function);
  } else if (!sema.gnuInlineBodies.contains(&function)) {
    function.isInlineDefinitionOnly =
        (isFirst || function.isInlineDefinitionOnly) && declarator.isInline && !isExtern;
  }
}

static Decl *declareFunction(Sema &sema, const Declarator &declarator, bool isDefinition) {
  bool isLocalStatic = declarator.storage == Storage::Static && !sema.isAtFileScope();
  if (isLocalStatic || declarator.isThreadLocal || declarator.storage == Storage::Auto ||
      declarator.storage == Storage::Register)
    throw sema.error("storage-class-not-allowed"_id, declarator.name.range,
                     "a function can only be 'extern', or 'static' at file scope");
  bool isFirst = !sema.symbols.contains(declarator.name.text);
  auto *function = cast<FunctionDecl>(declareSymbol(sema, declarator));
  if (isDefinition && function->body && !sema.gnuInlineBodies.erase(function))
    throw refuseRedefinition(sema, declarator.name, function->range);
  noteInlining(sema, *function, declarator, isFirst, isDefinition);
  if (!declarator.noEscapeParameters.empty())
    function->noEscapeParameters = declarator.noEscapeParameters;
  return function;
}

static Decl *declareGlobal(Sema &sema, const Declarator &declarator, bool isDefinition) {
  SourceRange range = declarator.name.range;
  if (declarator.storage == Storage::Register ||
      (declarator.storage == Storage::Auto && !isDefinition))
    throw sema.error("storage-class-not-allowed"_id, range,
                     "a variable outside functions cannot be 'auto' or 'register'");
  if (isDefinition && !sema.isAtFileScope())
    throw sema.error("initializer-not-allowed"_id, range,
                     "inside a function, an 'extern' variable cannot have an initializer");
  auto *variable = cast<VarDecl>(declareSymbol(sema, declarator));
  if (isDefinition && variable->initializer)
    throw refuseRedefinition(sema, declarator.name, variable->range);
  if (isDefinition || (declarator.storage != Storage::Extern && !variable->isDefined)) {
    variable->isDefined = true;
    variable->range = range;
  }
  return variable;
}

static Decl *declareLocal(Sema &sema, const Declarator &declarator) {
  auto *variable = makeDecl<VarDecl>(sema, declarator);
  variable->hasStaticStorage = declarator.storage == Storage::Static;
  variable->isThreadLocal = declarator.isThreadLocal;
  if (variable->isThreadLocal && variable->isAutomatic())
    throw sema.error("storage-class-not-allowed"_id, variable->range,
                     "inside a function, a thread-local variable must be 'static' or 'extern'");
  if (variable->hasStaticStorage)
    variable->asmLabel = declarator.asmLabel;
  applyAttributes(declarator.attributes, *variable);
  bindNew(sema, variable, declarator.attributes.mayBeUnused || variable->cleanup);
  return variable;
}

static Decl *declareVariable(Sema &sema, const Declarator &declarator, bool isDefinition) {
  bool hasLinkage = sema.isAtFileScope() || declarator.storage == Storage::Extern;
  if ((hasLinkage && declarator.type->isVariablyModified()) ||
      (declarator.storage == Storage::Static && declarator.type->isVariableLength()))
    throw sema.error("static-variable-length"_id, declarator.name.range,
                     "'{0}' lasts as long as the program, so its length must be known at compile "
                     "time",
                     declarator.name.text);
  return hasLinkage ? declareGlobal(sema, declarator, isDefinition)
                    : declareLocal(sema, declarator);
}

Decl *declare(Sema &sema, const Declarator &declarator, bool isDefinition) {
  takeNameFromOmpHeader(sema, declarator.name);
  Decl *decl = declarator.storage == Storage::Typedef ? declareTypedef(sema, declarator)
               : declarator.type->isFunction() ? declareFunction(sema, declarator, isDefinition)
                                               : declareVariable(sema, declarator, isDefinition);
  if (sema.body && (decl->type->isVariablyModified() || declarator.attributes.cleanup))
    sema.body->forbidJumpsPast(*decl);
  applyOpenDirectives(sema, *decl, declarator);
  return decl;
}

void finishVariable(Sema &sema, const VarDecl &variable) {
  if (variable.linkage != Linkage::None || variable.type->isComplete())
    return;
  if (Binding *binding = sema.names.findInInnermost(variable.name))
    binding->decl = nullptr;
  requireComplete(sema, variable.type, variable.range, "'" + variable.name + "'");
}

void finishTranslationUnit(Sema &sema) {
  checkDirectivesClosed(sema);
  for (const SymbolDecl *symbol : sema.unit.symbols) {
    auto *variable = const_cast<VarDecl *>(dyn_cast<VarDecl>(symbol));
    if (!variable || !variable->isDefined || variable->type->isComplete())
      continue;
    if (variable->type->isArray())
      variable->type = arrayOf(sema.arena, variable->type->element(), 1);
    else if (sema.names.find(variable->name)->decl)
      sema.attempt([&] {
        requireComplete(sema, variable->type, variable->range, "'" + variable->name + "'");
      });
  }
}

/// System V ABI 3.5.7.
static QualType makeVaList(Sema &sema) {
  QualType offset = basicType(TypeKind::UnsignedInt);
  QualType area = pointerTo(sema.arena, basicType(TypeKind::Void));
  auto *state = sema.arena.make<RecordType>();
  state->tag = "__va_list_tag";
  state->isDefined = true;
  MemberToPlace members[] = {{{"gp_offset", offset}},
                             {{"fp_offset", offset}},
                             {{"overflow_arg_area", area}},
                             {{"reg_save_area", area}}};
  layOut(*state, members, 0, 0);
  return arrayOf(sema.arena, state, 1);
}

void declarePredefinedTypes(Sema &sema) {
  sema.vaList = makeVaList(sema);
  declareTypedef(sema, {{"__builtin_va_list"}, sema.vaList});
  declareTypedef(sema, {{"__int128_t"}, basicType(TypeKind::Int128)});
  declareTypedef(sema, {{"__uint128_t"}, basicType(TypeKind::UnsignedInt128)});
}

void checkStaticAssertion(Sema &sema, const Expr *condition, const StringExpr *message) {
  if (toIntegerConstant(sema, condition, "a static assertion").isZero())
    throw sema.error("static-assertion"_id, condition->range, "static assertion failed: {0}",
                     message ? message->bytes.c_str()
                             : sema.diagnostics.sources.text(condition->range));
}

} // namespace ompc
