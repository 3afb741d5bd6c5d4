// The result of parsing one file: it owns every node of the typed AST.
#pragma once

#include "frontend/ast/Directive.h"

#include <llvm/Support/Allocator.h>
#include <llvm/Support/StringSaver.h>

namespace ompc {

/// Memory for nodes that point at each other freely and all die together.
class Arena {
public:
  Arena() = default;
  Arena(const Arena &) = delete;
  ~Arena() {
    for (auto [node, destroy] : owned)
      destroy(node);
  }

  template <class Node, class... Arguments> Node *make(Arguments &&...arguments) {
    auto *node = new (memory) Node(std::forward<Arguments>(arguments)...);
    if constexpr (!std::is_trivially_destructible_v<Node>)
      owned.emplace_back(node, [](void *dead) { static_cast<Node *>(dead)->~Node(); });
    return node;
  }

  llvm::StringRef save(const llvm::Twine &text) { return llvm::StringSaver(memory).save(text); }

private:
  llvm::BumpPtrAllocator memory;
  std::vector<std::pair<void *, void (*)(void *)>> owned;
};

struct TranslationUnit {
  Arena arena;
  std::string fileName;
  /// A hash of its tokens, and of the name of the file that it is compiled to.
  uint32_t fingerprint = 0;
  /// The functions and variables that have linkage, in the order of their first declarations.
  std::vector<const SymbolDecl *> symbols;
  OpenMPDeclarations openmp;
};

/// void, or a real arithmetic type.
QualType basicType(TypeKind kind);
QualType pointerTo(Arena &arena, QualType pointee);
QualType arrayOf(Arena &arena, QualType element, std::optional<uint64_t> length);
QualType complexOf(Arena &arena, QualType part);

} // namespace ompc
