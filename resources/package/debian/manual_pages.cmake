# Writes the manual pages into the folder OUTPUT. The page of earshot-cli holds the manual's page on the command line.
find_program(lowdown lowdown REQUIRED)
file(READ ${CMAKE_CURRENT_LIST_DIR}/../../../docs/command-line.md command_line)
string(REPLACE "# The command line\n" "" command_line "${command_line}")
# A manual page cannot follow a link, so only the link's text is kept.
string(REGEX REPLACE "\\[([^][]*)\\]\\([a-z#][-a-z.#]*\\)" "\\1" command_line "${command_line}")

foreach(program earshot earshot-cli earshot-import)
  configure_file(${CMAKE_CURRENT_LIST_DIR}/man/${program}.md ${OUTPUT}/${program}.md @ONLY)
  string(TOUPPER ${program} title)
  execute_process(
    COMMAND ${lowdown} -s -Tman --out-no-smarty --nroff-no-numbered -M title=${title} -M section=1
            -M "source=Earshot ${VERSION}" ${OUTPUT}/${program}.md
    # The last column of a table takes the rest of the line.
    COMMAND sed "s/^l l\\.$/l lx./"
    COMMAND gzip -9n
    OUTPUT_FILE ${OUTPUT}/${program}.1.gz COMMAND_ERROR_IS_FATAL ANY)
endforeach()
