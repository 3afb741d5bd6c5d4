// A PTX module as it is written. The reader makes it, and the decoder gives it its meaning.
#pragma once

#include "simulator/ptx/Scanner.h"
#include "simulator/ptx/Type.h"

#include <deque>
#include <map>
#include <variant>
#include <vector>

namespace ompc::simulator {

struct Operand {
  enum Kind {
    Integer,
    Single,  ///< The bits of a float: 0f3F800000.
    Double,  ///< The bits of a double.
    Name,    ///< With an offset in `value`.
    Address, ///< [parts[0]]
    List,    ///< {a, b}, (a, b) or a|b
    Applied, ///< In an initializer: generic(parts[0])+value, or the mask 0xFF00(parts[0]).
  };
  Kind kind = Integer;
  uint64_t value = 0;
  std::string name;
  bool negated = false; ///< !p
  std::vector<Operand> parts;

  /// The bits of a literal where an instruction or a variable has type `type`.
  uint64_t literalAs(Type type) const;
};

struct Variable {
  std::string name;
  unsigned line = 0;
  Space space = Space::Register;
  Type type;
  uint64_t bytes = 0; ///< None in an external array of shared memory, which the launch sizes.
  uint64_t alignment = 1;
  uint64_t numbered = 0; ///< %r<95> declares 95 registers.
  bool external = false, managed = false;
  std::vector<Operand> initializer;
};

/// A place in the source from which the PTX was compiled. Line 0 is none.
struct SourceLine {
  unsigned file = 0, line = 0, column = 0;
};

struct Routine;
struct Label {
  size_t statement;
};
using BranchTargets = std::vector<Operand>;
using Symbol = std::variant<const Variable *, Routine *, Label, BranchTargets>;

struct Scope {
  const Scope *parent = nullptr;
  std::map<std::string, Symbol, std::less<>> symbols;

  /// What `name` means here, or null. One of the registers %r<95> gives their declaration.
  const Symbol *find(std::string_view name) const;
};

struct Statement {
  unsigned line = 0;
  SourceLine source;
  const Scope *scope = nullptr;
  std::optional<Operand> guard;
  std::string opcode;
  std::vector<std::string> modifiers; ///< Without their dots.
  std::vector<Operand> operands;
};

/// A .func or an .entry.
struct Routine {
  std::string name;
  unsigned line = 0;
  size_t index = 0;
  bool isKernel = false, defined = false;
  std::vector<const Variable *> results, parameters;
  std::vector<Statement> statements;
  uint64_t maxThreads = 1024, requiredThreads = 0, maxRegisters = 255;
};

struct Syntax {
  unsigned version = 0;    ///< 81 for PTX 8.1.
  unsigned target = 0;     ///< 90 for sm_90.
  bool isSpecific = false; ///< As sm_90a is, which runs on no later GPU.
  std::map<unsigned, std::string> files;
  std::deque<Scope> scopes{1}; ///< The first is the module's.
  std::deque<Variable> variables;
  std::deque<Routine> routines;
};

/// Fills `syntax` from `text`, or throws a Refusal.
void read(std::string_view text, Syntax &syntax);

} // namespace ompc::simulator
