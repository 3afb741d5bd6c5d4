// C11, with the parts of C23 and GNU C that real programs use.
//
// The grammar has no actions and no predicates. The token buffer calls an identifier a TypeName
// while a typedef of that name is in scope (src/frontend/parse/TypedefScopes.h). Alternatives are
// factored so that one or two tokens decide between them; where two match, the first wins.
//
// The parser keeps no lists of children, so whatever the AST needs has a label.
parser grammar CParser;

options { tokenVocab = CTokens; superClass = ParserBase; }

import OpenMP;

@header {#include "ParserBase.h"}

// AttributeStart is C23's `[[`, and AtomicSpecifier an `_Atomic` before a parenthesis.
// Numbers is a run of them in an initializer, which spares a long table most of its parse tree.
tokens { TypeName, AttributeStart, AtomicSpecifier, Numbers }

// ---- Declarations (C11 6.7, 6.9) ----

externalDeclaration
    : common=specifiers?
      ( items+=initDeclarator
        ( (',' items+=initDeclarator)* ';'
        | oldStyle+=oldStyleDeclaration* body=block
        )
      | ';'
      )
    | assertion=staticAssertion
    | (PragmaOmp | ConstructStart) line=directive PragmaEnd
    ;

declaration
    : common=specifiers (items+=initDeclarator (',' items+=initDeclarator)*)? ';'
    | assertion=staticAssertion
    ;

initDeclarator
    : declared=declarator ('__asm__' '(' symbol=strings ')')? extras+=attributes*
      ('=' value=initializer)?
    ;

// The types of the parameters in `int add(a, b) int a, b; { ... }`.
oldStyleDeclaration
    : (keywords+=('register' | 'const' | 'volatile')+ type=typeSpecifiers? | type=typeSpecifiers)
      items+=declarator (',' items+=declarator)* ';'
    ;

staticAssertion : '_Static_assert' '(' condition=assignment (',' message=strings)? ')' ';' ;

name : Identifier | TypeName ;

// ---- Specifiers ----

specifiers
    : modifiers+=modifier+ type=typeSpecifiers?
    | type=typeSpecifiers
    ;

// A TypeName after another type is the name being declared: `int size_t;`.
typeSpecifiers
    : typedefName=TypeName modifiers+=modifier*
    | types+=typeSpecifier (types+=typeSpecifier | modifiers+=modifier)*
    ;

modifier
    : ( 'typedef' | 'extern' | 'static' | 'auto' | 'register' | '_Thread_local' | 'constexpr'
      | 'inline' | '_Noreturn' | 'const' | 'volatile' | 'restrict' | '_Atomic'
      )
    | '_Alignas' '(' (type=typeName | alignment=assignment) ')'
    | extras=attributes
    ;

typeSpecifier
    : ( 'void' | '_Bool' | 'char' | 'short' | 'int' | 'long' | '__int128' | 'signed' | 'unsigned'
      | 'float' | 'double' | '_Float128' | '_Complex' | '__auto_type' )
    | ('__typeof__' | '__typeof_unqual__' | AtomicSpecifier) '(' (type=typeName | value=expression) ')'
    | record=recordSpecifier
    | enumeration=enumSpecifier
    ;

recordSpecifier : ('struct' | 'union') extras+=attributes* (tag=name body=members? | body=members) ;

members : '{' items+=member* '}' ;

member
    : common=specifiers (items+=memberDeclarator (',' items+=memberDeclarator)*)? ';'
    | assertion=staticAssertion
    | ';'
    ;

memberDeclarator
    : (declared=declarator (':' width=assignment)? | ':' width=assignment) extras+=attributes*
    ;

enumSpecifier : 'enum' extras+=attributes* (tag=name body=enumerators? | body=enumerators) ;

enumerators : (':' base=enumBase)? '{' items+=enumerator (',' items+=enumerator)* ','? '}' ;

enumBase : TypeName | keywords+=('char' | 'short' | 'int' | 'long' | 'signed' | 'unsigned')+ ;

enumerator : declared=name attributes* ('=' value=assignment)? ;

attributes
    : '__attribute__' '(' '(' items+=attribute? (',' items+=attribute?)* ')' ')'
    | AttributeStart items+=attribute? (',' items+=attribute?)* ']' ']'
    ;

attribute
    : word=(Identifier | TypeName | 'const') (':' ':' word=(Identifier | TypeName | 'const'))?
      ('(' (arguments+=assignment (',' arguments+=assignment)*)? ')')?
    ;

// ---- Declarators ----

declarator
    : pointers+=pointer*
      ( declared=name ('(' oldStyle+=Identifier (',' oldStyle+=Identifier)* ')')?
      | '(' extras+=attributes* inner=declarator ')'
      )
      suffixes+=suffix*
    ;

// The name is optional. Parentheses that could hold parameters do (C11 6.7.6.3p11).
abstractDeclarator
    : pointers+=pointer*
      (declared=name | | '(' extras+=attributes* inner=abstractDeclarator ')')
      suffixes+=suffix*
    ;

pointer : '*' (qualifiers+=('const' | 'volatile' | 'restrict' | '_Atomic') | extras+=attributes)* ;

suffix
    : '[' qualifiers+=('const' | 'volatile' | 'restrict' | 'static')*
      (star='*' | length=assignment)? ']'
    | list=parameters
    ;

parameters : '(' (items+=parameter (',' items+=parameter)* (',' more='...')? | more='...')? ')' ;

parameter
    : modifiers+=modifier* type=typeSpecifiers declared=abstractDeclarator extras+=attributes*
    ;

typeName : modifiers+=modifier* type=typeSpecifiers declared=abstractDeclarator ;

// ---- Initializers ----

initializer : value=assignment | list=braced ;

braced : '{' (items+=element (',' items+=element)* ','?)? '}' ;

element : (designators+=designator+ '=')? (value=assignment | list=braced) | Numbers ;

designator : '[' first=assignment ('...' last=assignment)? ']' | '.' field=name ;

// ---- Statements (C11 6.8) ----

block : '{' items+=blockItem* '}' ;

// As in C23, a label in a block stands by itself.
blockItem : marker=label | declared=declaration | executed=statement ;

substatement : markers+=label* executed=statement ;

label
    : declared=name ':'
    | 'case' first=assignment ('...' last=assignment)? ':'
    | 'default' ':'
    ;

statement
    : compound=block
    | value=expression? ';'
    | 'if' '(' value=expression ')' body=substatement ('else' otherwise=substatement)?
    | 'switch' '(' value=expression ')' body=substatement
    | 'while' '(' value=expression ')' body=substatement
    | 'do' body=substatement 'while' '(' value=expression ')' ';'
    | loop=forStatement
    | 'goto' (target=name | '*' value=expression) ';'
    | ('break' | 'continue') ';'
    | 'return' value=expression? ';'
    | pragma=construct
    ;

forStatement
    : 'for' '(' (declared=declaration | first=expression? ';') condition=expression? ';'
      increment=expression? ')' body=substatement
    ;

// ---- Expressions (C11 6.5) ----

expression : items+=assignment (',' items+=assignment)* ;

// A flat chain, folded by precedence afterwards: half the cost of a rule for each level.
assignment : first=cast links+=link* ;

link
    : ( '*' | '/' | '%' | '+' | '-' | '<<' | '>>' | '<' | '>' | '<=' | '>=' | '==' | '!='
      | '&' | '^' | '|' | '&&' | '||'
      | '=' | '*=' | '/=' | '%=' | '+=' | '-=' | '<<=' | '>>=' | '&=' | '^=' | '|=' ) operand=cast
    | '?' then=expression? ':' operand=cast
    ;

cast
    : '(' ( type=typeName ')' (literal=braced postfixes+=postfix* | operand=cast)
          | ('[' extents+=expression ']')+ ')' operand=cast // OpenMP's array shaping
          | (value=expression | statements=block) close=')' postfixes+=postfix*
          )
    | plain=unary
    ;

// Like a cast, but the type may stand alone: `sizeof (T) * x` is a product.
measured
    : '(' ( type=typeName ')' (literal=braced postfixes+=postfix*)?
          | (value=expression | statements=block) close=')' postfixes+=postfix*
          )
    | plain=unary
    ;

unary
    : ('++' | '--' | '&' | '*' | '+' | '-' | '~' | '!' | '__real__' | '__imag__') operand=cast
    | ('sizeof' | '_Alignof') subject=measured
    | '&&' name
    | ( (Identifier | Number | Character | 'true' | 'false' | 'nullptr')
      | text=strings | selection=genericSelection | special=builtin
      ) postfixes+=postfix*
    ;

postfix
    : '[' (index=expression range=section? | range=section) ']'
    | '(' (arguments+=assignment (',' arguments+=assignment)*)? ')'
    | ('.' | '->') name
    | ('++' | '--')
    ;

// The rest of OpenMP's `[lower : length : stride]`.
section : ':' length=expression? (':' stride=expression?)? ;

strings : pieces+=String+ ;

genericSelection : '_Generic' '(' subject=assignment (',' choices+=association)+ ')' ;

association : (type=typeName | 'default') ':' value=assignment ;

// Those whose arguments are not all values.
builtin
    : '__builtin_va_arg' '(' value=assignment ',' type=typeName ')'
    | '__builtin_offsetof' '(' type=typeName ',' field=name steps+=postfix* ')'
    | '__builtin_types_compatible_p' '(' type=typeName ',' other=typeName ')'
    | '__builtin_choose_expr' '(' value=assignment ',' then=assignment ',' otherwise=assignment ')'
    ;
