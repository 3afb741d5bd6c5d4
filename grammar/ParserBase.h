// The base of the generated parser. ANTLR lets a subclass see a rule begin but not end, short of a
// listener, which would cost a node for every token.
#pragma once

#include <antlr4-runtime.h>

namespace ompc {

class ParserBase : public antlr4::Parser {
public:
  using Parser::Parser;
  virtual void exitRule() { Parser::exitRule(); }
};

} // namespace ompc
