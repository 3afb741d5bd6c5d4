// Checks a directive as a whole: its name, and how its clauses go together.
#pragma once

#include "frontend/sema/openmp/Clauses.h"

namespace ompc {

/// Throws for a directive that OpenMP lacks, or that ompc does.
void checkDirectiveName(Sema &sema, const Directive &directive, Name firstWord);

/// The parentheses right after the name, as in `critical(name)`. A list becomes a clause.
void addSubject(Sema &sema, Directive &directive, const Arguments &subject);

void finishDirective(Sema &sema, Directive &directive);

/// Does nothing for null.
void refuseOutsideFunction(Sema &sema, const Directive *executable);

} // namespace ompc
