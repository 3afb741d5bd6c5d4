// Checks the entries of a clause's list: variables, members and array sections.
#pragma once

#include "frontend/sema/openmp/Clauses.h"

namespace ompc {

/// The modifiers whose meaning depends on each item's type.
struct ListModifiers {
  Name reduction, mapper;
};

void addListItem(Sema &sema, Clause &clause, omp::Directive owner, const Argument &argument,
                 const ListModifiers &modifiers = {});

} // namespace ompc
