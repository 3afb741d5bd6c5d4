// Reads PTX text into its syntax: directives (PTX ISA, chapter 11), declarations and statements.
#include "simulator/ptx/Syntax.h"
#include "support/Format.h"

#include <bit>
#include <charconv>
#include <utility>

namespace ompc::simulator {
namespace {

constexpr unsigned deepestNesting = 64;
constexpr uint64_t largestVariable = uint64_t(1) << 36;

class Reader : Scanner {
public:
  Reader(std::string_view text, Syntax &syntax) : Scanner(text), syntax(syntax) {}

  void module() {
    expect(".version");
    const std::string_view version = expect(Token::Number, "a version");
    std::from_chars(version.begin(), version.end(), syntax.version);
    syntax.version = 10 * syntax.version + (version.back() - '0');
    expect(".target");
    std::string_view target = expect(Token::Name, "a target such as sm_90");
    if (target.starts_with("sm_"))
      std::from_chars(target.begin() + 3, target.end(), syntax.target);
    syntax.isSpecific = target.ends_with('a');
    if (syntax.target == 0)
      refuse(format("'{}' is not a target such as sm_90", target));
    while (accept(","))
      expect(Token::Name, "an option of the target");
    expect(".address_size");
    expect("64");
    while (peek().kind != Token::End)
      if (!annotation())
        definition();
  }

private:
  /// The directives that may stand anywhere, and change nothing that a program does.
  bool annotation() {
    if (accept(".file")) {
      std::string &name = syntax.files[expectInteger()];
      name = string();
      if (peek().kind == Token::String) // The first was the directory.
        name = string();
      while (accept(","))
        expectInteger();
    } else if (accept(".loc")) {
      source = place();
      while (accept(","))
        if (accept("inlined_at"))
          place();
        else
          expect("function_name"), operand();
    } else if (accept(".pragma")) {
      skipPast(";");
    } else if (accept(".section")) {
      skipPast("}");
    } else {
      return false;
    }
    return true;
  }

  SourceLine place() {
    return {unsigned(expectInteger()), unsigned(expectInteger()), unsigned(expectInteger())};
  }

  /// LLVM writes each byte outside ASCII as three octal digits.
  std::string string() {
    std::string_view quoted = expect(Token::String, "a string");
    std::string text;
    for (const char *c = quoted.begin() + 1; c < quoted.end() - 1; c++) {
      unsigned char byte = *c;
      if (byte == '\\') {
        byte = *++c;
        auto [end, error] = std::from_chars(c, std::min(c + 3, quoted.end()), byte, 8);
        c = std::max(c, end - 1);
      }
      text += char(byte);
    }
    return text;
  }

  void skipPast(std::string_view mark) {
    while (!accept(mark))
      if (take().kind == Token::End)
        expect(mark);
  }

  void definition() {
    bool external = accept(".extern");
    if (!external && !accept(".visible") && !accept(".weak"))
      accept(".common");
    if (accept(".entry")) {
      routine(true);
    } else if (accept(".func")) {
      routine(false);
    } else if (accept(".alias")) {
      std::string alias(expect(Token::Name, "a name"));
      expect(",");
      const Symbol *meant = scope->find(peek().text);
      if (!meant)
        expected("a function");
      scope->symbols.insert_or_assign(alias, Symbol(*meant));
      skipPast(";");
    } else {
      variables(external);
    }
  }

  /// What the variables of one declaration share: .global .align 8 .b8
  Variable qualifiers() {
    Variable variable{.line = peek().line};
    auto space = peek().kind == Token::Dotted ? spaceNamed(peek().text.substr(1)) : std::nullopt;
    if (!space)
      expected("a declaration");
    take();
    variable.space = *space;
    uint64_t elements = 1;
    for (bool pointee = false; peek().kind == Token::Dotted;) {
      std::string_view word = take().text.substr(1);
      if (auto type = typeNamed(word)) {
        variable.type = *type;
      } else if (word == "align") {
        uint64_t alignment = expectInteger();
        if (!std::has_single_bit(alignment) || alignment > largestVariable)
          refuse("an alignment must be a power of two, and at most 64 GiB");
        variable.alignment = pointee ? variable.alignment : alignment;
      } else if (word == "attribute") {
        expect("("), expect(".managed"), expect(")");
        variable.managed = true;
      } else if ((word == "v2" || word == "v4") && space != Space::Register) {
        elements = word[1] - '0';
      } else if (word == "ptr" || (pointee && spaceNamed(word))) {
        pointee = true;
      } else {
        refuse(format("a variable of the kind '.{}' is not simulated", word));
      }
    }
    variable.bytes = std::max(variable.type.bytes(), 1u) * elements;
    variable.alignment = std::max(variable.alignment, variable.bytes);
    return variable;
  }

  const Variable *declarator(const Variable &qualified) {
    Variable &variable = syntax.variables.emplace_back(qualified);
    variable.name = expect(Token::Name, "a name");
    if (accept("<")) {
      variable.numbered = expectInteger();
      variable.name += "<>";
      expect(">");
    }
    while (accept("[")) {
      uint64_t length = peek().text == "]" ? 0 : expectInteger();
      if (__builtin_mul_overflow(variable.bytes, length, &variable.bytes) ||
          variable.bytes > largestVariable)
        refuse("a variable may have at most 64 GiB");
      expect("]");
    }
    if (accept("="))
      initializer(variable.initializer);
    uint64_t initialized = variable.initializer.size() * variable.type.bytes();
    if (variable.bytes == 0)
      variable.bytes = initialized;
    if (initialized > variable.bytes)
      refuse(format("'{}' has more values than room", variable.name));
    // A definition takes the place of an external declaration.
    auto [entry, fresh] = scope->symbols.emplace(variable.name, &variable);
    auto *earlier = std::get_if<const Variable *>(&entry->second);
    if (!fresh && !(earlier && (*earlier)->external))
      refuse(format("'{}' is declared twice", variable.name));
    return *earlier = &variable;
  }

  void variables(bool external) {
    Variable qualified = qualifiers();
    qualified.external = external;
    do
      declarator(qualified);
    while (accept(","));
    expect(";");
  }

  void initializer(std::vector<Operand> &values) {
    Operand value = operand();
    if (value.kind == Operand::List)
      values = std::move(value.parts);
    else
      values = {std::move(value)};
  }

  std::vector<const Variable *> parameters() {
    std::vector<const Variable *> list;
    if (!accept("(") || accept(")"))
      return list;
    do
      list.push_back(declarator(qualifiers()));
    while (accept(","));
    expect(")");
    return list;
  }

  void routine(bool isKernel) {
    Scope *outer = enterScope();
    Routine routine{.line = peek().line, .index = syntax.routines.size(), .isKernel = isKernel};
    routine.results = parameters();
    routine.name = expect(Token::Name, "a name");
    routine.parameters = parameters();
    tuning(routine);
    auto [entry, fresh] = outer->symbols.emplace(routine.name, Label{});
    if (fresh)
      entry->second = &syntax.routines.emplace_back(routine);
    if (!accept(";")) {
      Routine **declared = std::get_if<Routine *>(&entry->second);
      if (!declared || (*declared)->defined)
        refuse(format("'{}' is defined twice", routine.name));
      routine.index = (*declared)->index;
      routine.defined = true;
      source = {};
      expect("{");
      block(routine);
      **declared = std::move(routine);
    }
    leaveScope(outer);
  }

  void tuning(Routine &routine) {
    auto threads = [&] {
      uint64_t product = expectInteger();
      while (accept(","))
        product *= expectInteger();
      return product;
    };
    while (peek().kind == Token::Dotted) {
      if (accept(".maxntid"))
        routine.maxThreads = std::min(routine.maxThreads, threads());
      else if (accept(".reqntid"))
        routine.requiredThreads = threads();
      else if (accept(".maxnreg"))
        routine.maxRegisters = expectInteger();
      else if (accept(".minnctapersm") || accept(".maxnctapersm"))
        expectInteger();
      else if (!accept(".noreturn") && !annotation())
        refuse(format("'{}' is not simulated", peek().text));
    }
  }

  Scope *enterScope() {
    nest();
    return std::exchange(scope, &syntax.scopes.emplace_back(scope));
  }

  void leaveScope(Scope *outer) {
    scope = outer;
    depth--;
  }

  void nest() {
    if (++depth > deepestNesting)
      refuse(format("brackets may be nested at most {} deep", deepestNesting));
  }

  /// Reads up to the closing brace.
  void block(Routine &routine) {
    while (!accept("}")) {
      if (annotation())
        continue;
      if (accept("{")) {
        Scope *outer = enterScope();
        block(routine);
        leaveScope(outer);
      } else if (peek().kind == Token::Dotted) {
        variables(accept(".extern"));
      } else {
        statement(routine);
      }
    }
  }

  void statement(Routine &routine) {
    Statement statement{peek().line, source, scope};
    if (accept("@"))
      statement.guard = operand();
    statement.opcode = expect(Token::Name, "an instruction");
    if (accept(":"))
      return label(statement.opcode, routine);
    while (peek().kind == Token::Dotted)
      statement.modifiers.emplace_back(take().text.substr(1));
    statement.operands = operandsUpTo(";");
    routine.statements.push_back(std::move(statement));
  }

  void label(const std::string &name, const Routine &routine) {
    Symbol symbol = Label{routine.statements.size()};
    if (accept(".branchtargets"))
      symbol = operandsUpTo(";");
    else if (accept(".callprototype") || accept(".calltargets"))
      skipPast(";");
    if (!scope->symbols.emplace(name, std::move(symbol)).second)
      refuse(format("'{}' is declared twice", name));
  }

  std::vector<Operand> operandsUpTo(std::string_view end) {
    std::vector<Operand> list;
    if (accept(end))
      return list;
    nest();
    do {
      list.push_back(operand());
      if (accept("|"))
        list.back() = {.kind = Operand::List, .parts = {list.back(), operand()}};
    } while (accept(","));
    expect(end);
    depth--;
    return list;
  }

  Operand operand() {
    if (accept("{"))
      return {.kind = Operand::List, .parts = operandsUpTo("}")};
    if (accept("("))
      return {.kind = Operand::List, .parts = operandsUpTo(")")};
    if (accept("["))
      return {.kind = Operand::Address, .parts = operandsUpTo("]")};
    Operand result;
    if (peek().kind == Token::Number || peek().text == "-") {
      result = literal();
    } else {
      result = {.kind = Operand::Name, .negated = accept("!")};
      result.name = expect(Token::Name, "an operand");
      if (peek().kind == Token::Dotted)
        result.name += take().text;
    }
    if (accept("(")) {
      result.kind = Operand::Applied;
      result.parts = operandsUpTo(")");
    }
    if (accept("+") || peek().text == "-")
      result.value += literal().value;
    return result;
  }

  Operand literal() {
    bool negative = accept("-");
    std::string_view text = peek().text;
    char radix = text.size() > 2 && text[0] == '0' ? text[1] | 0x20 : 0;
    Operand result{radix == 'f' ? Operand::Single : Operand::Double};
    const char *end = nullptr;
    if (radix == 'f' || radix == 'd') {
      end = std::from_chars(text.begin() + 2, text.end(), result.value, 16).ptr;
    } else if (radix != 'x' && text.find_first_of(".eE") != text.npos) {
      double real = 0;
      end = std::from_chars(text.begin(), text.end(), real).ptr;
      result.value = std::bit_cast<uint64_t>(real);
    } else {
      return {Operand::Integer, negative ? -expectInteger() : expectInteger()};
    }
    if (end != text.end())
      expected("a number");
    take();
    result.value ^= uint64_t(negative) << (radix == 'f' ? 31 : 63);
    return result;
  }

  Syntax &syntax;
  Scope *scope = &syntax.scopes.front();
  unsigned depth = 0;
  SourceLine source;
};

} // namespace

void read(std::string_view text, Syntax &syntax) { Reader(text, syntax).module(); }

} // namespace ompc::simulator
