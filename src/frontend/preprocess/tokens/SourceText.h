// Translation phase 1 (C11 5.1.1.2): from a file's bytes to the text that is scanned.
#pragma once

#include "frontend/source/Diagnostics.h"
#include "frontend/source/SourceManager.h"

namespace ompc {

/// Drops a byte-order mark, and replaces trigraphs if asked. The result lives in `sources`.
llvm::StringRef prepareText(std::unique_ptr<llvm::MemoryBuffer> contents, bool hasTrigraphs,
                            SourceManager &sources);

/// Throws Fatal, with the cause, if the file is not text that ompc can read.
void checkIsText(const SourceFile &file, Diagnostics &diagnostics);

} // namespace ompc
