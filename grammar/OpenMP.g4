// OpenMP's directives. CParser.g4 imports these rules, and they use its expressions and types.
//
// OpenMP reserves no words. So the token buffer sorts the words of a directive's line beforehand
// (src/frontend/parse/DirectiveWords.h), into the tokens below.
parser grammar OpenMP;

tokens {
  ConstructStart, // `#pragma omp`, where a statement must follow; otherwise it is a PragmaOmp
  DirectiveName, DeclareReduction, DeclareMapper,
  ClauseName, InitializerClause, WhenClause, MatchClause, OtherwiseClause, IteratorModifier
}

construct
    : ConstructStart line=directive PragmaEnd body=substatement
    | PragmaOmp line=directive PragmaEnd
    ;

directive
    : ( DirectiveName subject=argumentList?
      | DeclareReduction '(' identifier=reductionIdentifier ':'
        types+=typeName (',' types+=typeName)* ':' combiner=expression ')'
      | DeclareMapper '(' (mapperName=name ':')? mapped=typeName ')'
      )
      (','? clauses+=clause)*
    ;

// Nearly all clauses have one form (OpenMP 5.2, 3.2): `name(modifiers : list : more modifiers)`.
clause
    : ClauseName list=argumentList?
    | InitializerClause '(' (name '=' values=braced | value=assignment) ')'
    | WhenClause '(' context=selector ':' variant=directive? ')'
    | OtherwiseClause '(' variant=directive? ')'
    | MatchClause '(' context=selector ')'
    ;

argumentList : '(' groups+=group (':' groups+=group?)* ')' ;

group : items+=argument (',' items+=argument)* ;

// A keyword such as `tofrom` reads as an expression too. Only its clause can tell.
argument
    : value=assignment
    | IteratorModifier '(' iterators+=iterator (',' iterators+=iterator)* ')'
    | reductionOperator
    | TypeName
    ;

iterator
    : (type=typeName | Identifier) '=' begin=assignment ':' end=assignment (':' step=assignment)?
    ;

reductionIdentifier : reductionOperator | name ;

reductionOperator : '+' | '-' | '*' | '&' | '|' | '^' | '&&' | '||' ;

// Context selectors (OpenMP 5.2, 7.2): `device={kind(gpu)}, user={condition(n > 100)}`.

selector : sets+=traitSet (',' sets+=traitSet)* ;

traitSet : name '=' '{' traits+=trait (',' traits+=trait)* '}' ;

trait : name properties=argumentList? ;
