// The front end's entry point: preprocessed tokens in, typed AST out.
#pragma once

#include "frontend/sema/LanguageOptions.h"

namespace ompc {

class Diagnostics;
class Preprocessor;
struct TranslationUnit;

/// The unit is fit for code generation only if no error was reported. Throws Fatal past a limit.
void parse(Preprocessor &preprocessor, TranslationUnit &unit, Diagnostics &diagnostics,
           LanguageOptions options = {});

} // namespace ompc
