# A script: fills @OPTIONS@ in the man page's TEMPLATE from `OMPC --help`, and writes OUTPUT.

execute_process(COMMAND ${OMPC} --help OUTPUT_VARIABLE OPTIONS COMMAND_ERROR_IS_FATAL ANY)
string(REGEX REPLACE "^.*\nUsage:[^\n]*\n" "" OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n([A-Z][^\n]*):" "\n.SS \\1" OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n  (-[^ \n]*( [^ \n]+)?)[ \n] +" "\n.TP\n.B \\1\n\\\\&" OPTIONS "${OPTIONS}")
string(REGEX REPLACE "\n\n+" "\n" OPTIONS "${OPTIONS}")
string(REPLACE "-" "\\-" OPTIONS "${OPTIONS}")
string(STRIP "${OPTIONS}" OPTIONS)
configure_file(${TEMPLATE} ${OUTPUT} @ONLY)
