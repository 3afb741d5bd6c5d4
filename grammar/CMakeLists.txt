# Generates the parser from the grammar, and the grammar's vocabulary from the preprocessor's.

find_program(ANTLR antlr4 REQUIRED)
find_library(ANTLR_RUNTIME NAMES libantlr4-runtime.a antlr4-runtime REQUIRED)
find_path(ANTLR_INCLUDE antlr4-runtime.h PATH_SUFFIXES antlr4-runtime REQUIRED)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(tokens ${PROJECT_SOURCE_DIR}/src/frontend/preprocess/tokens/Tokens.def)
file(GLOB grammars CONFIGURE_DEPENDS *.g4)

add_custom_command(
  OUTPUT ${generated}/CParser.h ${generated}/CParser.cpp
  COMMAND ${CMAKE_COMMAND} -DINPUT=${tokens} -DOUTPUT=${generated}/CTokens.tokens
          -P ${CMAKE_CURRENT_SOURCE_DIR}/Vocabulary.cmake
  COMMAND ${ANTLR} -Dlanguage=Cpp -Werror -no-listener -package ompc -lib ${generated}
          -o ${generated} CParser.g4
  DEPENDS ${grammars} ${tokens} Vocabulary.cmake
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Generating the parser"
  VERBATIM)

add_library(ompc-grammar STATIC ${generated}/CParser.cpp)
target_include_directories(ompc-grammar SYSTEM PUBLIC ${generated} ${ANTLR_INCLUDE})
target_include_directories(ompc-grammar PUBLIC .)
target_link_libraries(ompc-grammar PUBLIC ${ANTLR_RUNTIME})
target_compile_options(ompc-grammar PRIVATE -w)
