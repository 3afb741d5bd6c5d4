# Turns Tokens.def (INPUT) into an ANTLR vocabulary (OUTPUT) in which a token's type is the value of
# its TokenKind.

file(READ ${INPUT} text)
string(REGEX MATCHALL "\n(TOKEN|PUNCTUATOR|KEYWORD|SOFT_KEYWORD)\\([A-Za-z0-9]+" entries "${text}")
list(POP_FRONT entries) # The end of the file is ANTLR's own.

set(type 0)
foreach(entry IN LISTS entries)
  math(EXPR type "${type} + 1")
  string(REGEX REPLACE ".*\\(" "" kind "${entry}")
  string(APPEND vocabulary "${kind}=${type}\n")
  if(text MATCHES "\n(PUNCTUATOR|KEYWORD|SOFT_KEYWORD)\\(${kind}, \"([^\"]+)\"")
    string(APPEND vocabulary "'${CMAKE_MATCH_2}'=${type}\n")
  endif()
endforeach()
file(WRITE ${OUTPUT} "${vocabulary}")
