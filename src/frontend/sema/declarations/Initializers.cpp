// Flattens an initializer into values at offsets, following its braces and designators.
#include "frontend/sema/Initializers.h"

#include "frontend/ast/Constant.h"
#include "frontend/ast/Walk.h"
#include "frontend/sema/Declarations.h"
#include "frontend/sema/Tags.h"
#include "frontend/sema/expressions/Conversions.h"
#include "frontend/sema/expressions/Expressions.h"
#include "frontend/source/Limits.h"

#include <map>

namespace ompc {
namespace {

/// A part of the object; an element that has no value yet.
using Slot = InitListExpr::Element;

uint64_t firstBit(const Slot &slot) {
  return slot.offset * 8 + (slot.bitField ? slot.bitField->bitOffset : 0);
}

uint64_t bitCount(const Slot &slot) {
  return slot.bitField ? *slot.bitField->bitWidth : slot.type->size() * 8;
}

/// A position among the elements or members of an aggregate.
class Cursor {
public:
  explicit Cursor(Slot aggregate) : aggregate(aggregate), record(aggregate.type.as<RecordType>()) {
    skipPadding();
  }

  bool isAtEnd() const {
    return index >= (record ? record->fields.size()
                            : aggregate.type.as<ArrayType>()->length.value_or(UINT64_MAX));
  }

  void advance() {
    index = record && record->isUnion ? record->fields.size() : index + 1;
    skipPadding();
  }

  Slot current() const {
    if (!record)
      return {aggregate.offset + index * aggregate.type->element()->size(),
              aggregate.type->element()};
    const Field &field = record->fields[index];
    return {aggregate.offset + field.offset, field.type, field.bitWidth ? &field : nullptr};
  }

  Slot aggregate;
  const RecordType *record;
  uint64_t index = 0;

private:
  void skipPadding() {
    while (record && !isAtEnd() && record->fields[index].bitWidth &&
           record->fields[index].name.empty())
      ++index;
  }
};

/// The aggregates that are open within one pair of braces, outermost first.
using Path = llvm::SmallVector<Cursor, 4>;

/// The string that initializes an array of this type as a whole, if the initializer is one.
const StringExpr *stringFor(QualType type, const Initializer &initializer) {
  const Initializer *text = &initializer;
  if (text->items.size() == 1 && text->items[0].designators.empty())
    text = &text->items[0];
  auto *string = dyn_cast_if_present<StringExpr>(text->value);
  bool fits = string && type->isArray() && type->element()->isInteger() &&
              type->element()->size() == string->type->element()->size();
  return fits ? string : nullptr;
}

/// The list that a constant aggregate was initialized with, for GNU's `static T a = (T){...}`.
const InitListExpr *constantListOf(const Expr &value) {
  const VarDecl *object = nullptr;
  if (auto *literal = dyn_cast<CompoundLiteralExpr>(value.written()))
    object = literal->object;
  else if (auto *name = dyn_cast<NameExpr>(value.written()); name && name->type.isConst)
    object = dyn_cast<VarDecl>(name->decl);
  return object ? dyn_cast_if_present<InitListExpr>(object->initializer) : nullptr;
}

bool hasEffects(const Initializer &initializer) {
  if (!initializer.value)
    return llvm::any_of(initializer.items, hasEffects);
  return hasSideEffects(*initializer.value) && !evaluate(*initializer.value);
}

class Flattener {
public:
  Flattener(Sema &sema, VarDecl &variable) : sema(sema), variable(variable) {}

  const Expr *flatten(const Initializer &initializer);

private:
  void fill(Slot slot, const Initializer &initializer);
  void fillScalar(Slot slot, const Initializer &list);
  void fillAggregate(Slot slot, const Initializer &list);
  void designate(Path &path, llvm::ArrayRef<Designator> designators, const Initializer &item);
  void designateElements(Path &path, llvm::ArrayRef<Designator> designators,
                         const Initializer &item);
  void place(Path &path, const Initializer &item);
  Slot enter(const Cursor &cursor, SourceRange range);
  void storeString(Slot slot, const StringExpr *string);
  void storeValue(Slot slot, const Expr *value);
  void store(Slot slot, const Expr *value);
  void clear(const Slot &slot);
  void warnOfExcess(const Initializer &item, QualType type);

  Sema &sema;
  VarDecl &variable;
  /// By their first bits. A part always comes after the whole that it overrides.
  std::multimap<uint64_t, InitListExpr::Element> elements;
  /// Which member each union holds, by the union's offset and type.
  llvm::DenseMap<std::pair<uint64_t, const RecordType *>, uint64_t> activeMembers;
  /// Of the variable, if it is an array without a length.
  uint64_t length = 0;
  uint64_t repeats = 0;
};

/// Forgets what was said of the slot before (C11 6.7.9p19).
void Flattener::clear(const Slot &slot) {
  uint64_t first = firstBit(slot), count = bitCount(slot);
  for (auto each = elements.lower_bound(first);
       each != elements.end() && each->first < first + count;) {
    bool enclosesSlot = each->second.type->isAggregate() && bitCount(each->second) > count;
    each = enclosesSlot ? std::next(each) : elements.erase(each);
  }
}

void Flattener::store(Slot slot, const Expr *value) {
  clear(slot);
  slot.value = value;
  elements.emplace_hint(elements.end(), firstBit(slot), slot);
}

void Flattener::storeString(Slot slot, const StringExpr *string) {
  uint64_t own = *string->type.as<ArrayType>()->length;
  if (!slot.type->isComplete()) {
    slot.type = arrayOf(sema.arena, slot.type->element(), own);
    length = own;
  }
  // Only the terminator may be left out.
  if (uint64_t room = *slot.type.as<ArrayType>()->length; own - 1 > room)
    sema.warn("string-too-long"_id, string->range,
              "this string has {0} characters, but the array holds only {1}", own - 1, room);
  store(slot, string);
}

void Flattener::storeValue(Slot slot, const Expr *value) {
  bool isArrayCopy =
      slot.type->isArray() && isa<CompoundLiteralExpr>(value) && variable.hasStaticStorage &&
      areCompatible(withoutQualifiers(sema, slot.type), withoutQualifiers(sema, value->type));
  if (isArrayCopy)
    length = *value->type.as<ArrayType>()->length;
  else if (slot.type->isArray())
    throw sema.error("array-initializer"_id, value->range,
                     "an array of '{0}' is initialized with a list in braces, not with '{1}'",
                     slot.type->element(), value->type);
  else
    value = convertAsIfAssigned(sema, value, slot.type,
                                variable.isHidden ? llvm::Twine("in this initializer")
                                                  : "to initialize '" + variable.name + "'");
  if (variable.isAutomatic() || evaluate(*value))
    return store(slot, value);

  const InitListExpr *list = constantListOf(*value);
  if (!list)
    throw sema.error("initializer-not-constant"_id, value->range,
                     "this must be known at compile time, because it initializes {0}",
                     sema.body ? "a 'static' variable" : "a variable outside functions");
  clear(slot);
  for (Slot part : list->elements) {
    part.offset += slot.offset;
    if (auto *string = dyn_cast<StringExpr>(part.value))
      store(part, string);
    else
      storeValue(part, part.value);
  }
}

void Flattener::warnOfExcess(const Initializer &item, QualType type) {
  if (!sema.diagnostics.hasErrors())
    sema.warn("excess-initializers"_id, item.range, "'{0}' has no room for this initializer", type);
}

/// The slot that a cursor points at, about to be initialized.
Slot Flattener::enter(const Cursor &cursor, SourceRange range) {
  Slot slot = cursor.current();
  if (cursor.record && cursor.record->isUnion) {
    uint64_t &active =
        activeMembers.try_emplace({cursor.aggregate.offset, cursor.record}, cursor.index)
            .first->second;
    if (std::exchange(active, cursor.index) != cursor.index)
      clear(cursor.aggregate);
  }
  if (!cursor.aggregate.type->isComplete()) {
    requireSizeWithinLimit(sema, cursor.index + 1, slot.type->size(), range);
    length = std::max(length, cursor.index + 1);
  }
  if (!slot.type->isComplete() && (variable.isAutomatic() || cursor.record != variable.type.type))
    throw sema.error(
        "flexible-array-initializer"_id, range,
        "an array member without a length can be initialized only in a static struct of its own");
  return slot;
}

/// Gives an item to the slot that the path points at, or, if its braces were left out, to the
/// first part of that slot that can take it (C11 6.7.9p20).
void Flattener::place(Path &path, const Initializer &item) {
  Slot slot = enter(path.back(), item.range);
  while (item.value && slot.type->isAggregate() && !stringFor(slot.type, item) &&
         !(slot.type->isRecord() && slot.type.type == item.value->type.type)) {
    if (path.emplace_back(slot).isAtEnd())
      return warnOfExcess(item, slot.type);
    slot = enter(path.back(), item.range);
  }
  fill(slot, item);
  path.back().advance();
}

void Flattener::designateElements(Path &path, llvm::ArrayRef<Designator> designators,
                                  const Initializer &item) {
  const Designator &designator = designators.front();
  auto indexOf = [&](const Expr *bound, uint64_t least) {
    llvm::APSInt index = toIntegerConstant(sema, bound, "the index of a designator");
    path.back().index = index.getLimitedValue();
    if (index.isNegative() || path.back().isAtEnd() || path.back().index < least)
      throw sema.error("designator-range"_id, bound->range,
                       "the index {0} is out of range for '{1}'", index,
                       path.back().aggregate.type);
    return path.back().index;
  };
  uint64_t first = indexOf(designator.first, 0);
  uint64_t last = designator.last ? indexOf(designator.last, first) : first;
  repeats = llvm::SaturatingAdd(repeats, last - first);
  if (repeats > limits::RepeatedElements)
    throw sema.error("too-many-elements"_id, designator.range,
                     "the ranges of one initializer can stand for at most {0} elements",
                     limits::RepeatedElements);
  if (last > first && hasEffects(item))
    throw sema.error(
        "repeated-side-effect"_id, item.range,
        "a value for a range of elements cannot have side effects; compute it beforehand");
  size_t depth = path.size();
  for (uint64_t index = first; index <= last; ++index) {
    path.truncate(depth);
    path.back().index = index;
    if (designators.size() > 1)
      designate(path, designators.drop_front(), item);
    else
      place(path, item);
  }
}

/// Moves the path to where the designators lead, and places the item there.
void Flattener::designate(Path &path, llvm::ArrayRef<Designator> designators,
                          const Initializer &item) {
  const Designator &designator = designators.front();
  bool isOutermost = &designator == item.designators.data();
  Slot whole = isOutermost ? path.back().aggregate : enter(path.back(), designator.range);
  if (designator.field ? !whole.type->isRecord() : !whole.type->isArray())
    throw sema.error("designator-kind"_id, designator.range, "this designator needs {0}, not '{1}'",
                     designator.field ? "a struct or union" : "an array", whole.type);
  if (!isOutermost)
    path.emplace_back(whole);
  if (!designator.field)
    return designateElements(path, designators, item);

  auto fields = findMember(sema, whole.type, designator.field);
  for (auto [step, field] : llvm::enumerate(fields)) {
    if (step > 0)
      path.emplace_back(enter(path.back(), designator.range));
    path.back().index = field - path.back().record->fields.data();
  }
  if (designators.size() > 1)
    designate(path, designators.drop_front(), item);
  else
    place(path, item);
}

void Flattener::fillAggregate(Slot slot, const Initializer &list) {
  clear(slot);
  Path path{Cursor(slot)};
  bool hasWarned = false;
  for (const Initializer &item : list.items) {
    if (!item.designators.empty()) {
      path.truncate(1);
      designate(path, item.designators, item);
      continue;
    }
    while (path.size() > 1 && path.back().isAtEnd()) {
      path.pop_back();
      path.back().advance();
    }
    if (!path.back().isAtEnd())
      place(path, item);
    else if (!std::exchange(hasWarned, true))
      warnOfExcess(item, slot.type);
  }
}

void Flattener::fillScalar(Slot slot, const Initializer &list) {
  if (list.items.empty())
    return storeValue(slot, makeInteger(sema, 0, basicType(TypeKind::Int), list.range));
  if (!list.items[0].designators.empty())
    throw sema.error("designator-kind"_id, list.items[0].designators[0].range,
                     "'{0}' has no parts to designate", slot.type);
  if (list.items.size() > 1)
    warnOfExcess(list.items[1], slot.type);
  fill(slot, list.items[0]);
}

void Flattener::fill(Slot slot, const Initializer &initializer) {
  if (const StringExpr *string = stringFor(slot.type, initializer))
    storeString(slot, string);
  else if (initializer.value)
    storeValue(slot, initializer.value);
  else if (slot.type->isAggregate())
    fillAggregate(slot, initializer);
  else
    fillScalar(slot, initializer);
}

const Expr *Flattener::flatten(const Initializer &initializer) {
  fill({0, variable.type}, initializer);
  bool isOneValue = !variable.type->isAggregate() || stringFor(variable.type, initializer) ||
                    (initializer.value && variable.isAutomatic());
  if (!variable.type->isComplete())
    variable.type = arrayOf(sema.arena, variable.type->element(), length);
  if (isOneValue)
    return elements.begin()->second.value;
  auto *list = sema.make<InitListExpr>(initializer.range, variable.type);
  list->elements.reserve(elements.size());
  llvm::append_range(list->elements, llvm::make_second_range(elements));
  return list;
}

/// A constant's value as a literal, so that reading the constant takes `evaluate` one step.
const Expr *asLiteral(Sema &sema, const Expr *value) {
  std::optional<Constant> constant = evaluate(*value);
  if (auto *integer = constant ? std::get_if<llvm::APSInt>(&*constant) : nullptr) {
    auto *literal = sema.make<IntegerExpr>(value->range, value->type);
    literal->value = *integer;
    return literal;
  }
  auto *real = constant ? std::get_if<llvm::APFloat>(&*constant) : nullptr;
  return real ? makeFloating(sema, *real, value->type, value->range) : value;
}

} // namespace

void initialize(Sema &sema, VarDecl &variable, const Initializer &initializer) {
  if (variable.type->isVariableLength())
    throw sema.error("variable-length-initializer"_id, initializer.range,
                     "an array whose length is computed at run time cannot have an initializer; "
                     "use a loop or memset");
  if (!variable.type->isArray())
    requireComplete(sema, variable.type, variable.range,
                    variable.isHidden ? llvm::Twine("this literal") : "'" + variable.name + "'");
  const Expr *value = Flattener(sema, variable).flatten(initializer);
  variable.initializer = variable.type.isConst ? asLiteral(sema, value) : value;
}

static const Expr *makeLiteral(Sema &sema, QualType type, const Initializer &initializer,
                               SourceRange range) {
  VarDecl *object = makeHiddenVariable(sema, "literal", type, range);
  object->hasStaticStorage = !sema.body && !sema.isInPrototype;
  initialize(sema, *object, initializer);
  auto *node = sema.make<CompoundLiteralExpr>(range, object->type);
  node->object = object;
  node->isLValue = true;
  return node;
}

const Expr *buildCompoundLiteral(Sema &sema, const Declarator &type, const Initializer &initializer,
                                 SourceRange range) {
  return afterLengths(sema, type, makeLiteral(sema, type.type, initializer, range));
}

const Expr *makeUnion(Sema &sema, QualType type, const Field &field, const Expr *value) {
  Initializer item{.value = value,
                   .designators = {{.field = {field.name, value->range}}},
                   .range = value->range};
  return toValue(sema,
                 makeLiteral(sema, type, {.items = {item}, .range = value->range}, value->range));
}

} // namespace ompc
