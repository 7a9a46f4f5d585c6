# Builds the HTML report's styles and scripts into the program, as report_page.hpp.

function(read_page_files variable)
  set(whole "")
  foreach(name IN LISTS ARGN)
    set(path ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/${name})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} text)
    string(APPEND whole "${text}")
  endforeach()
  set(${variable} "${whole}" PARENT_SCOPE)
endfunction()

read_page_files(page_style report.css results.css figure.css)
file(GLOB drawings CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_LIST_DIR} ${CMAKE_CURRENT_LIST_DIR}/ops/*.js)
read_page_files(page_script dom.js address.js space.js canvas.js shapes.js player.js figure.js mass.js contact.js
                cast.js impact.js scene.js
                ${drawings} quantities.js card.js filters.js results.js terms.js summary.js comparison.js main.js)

# The scripts are modules, so that linters can follow them, but the page has them all in one scope.
string(REGEX REPLACE "\nimport [^;]*;" "" page_script "${page_script}")
string(REPLACE "\nexport " "\n" page_script "${page_script}")

impulseref_string_literal(page_style)
impulseref_string_literal(page_script)
configure_file(${CMAKE_CURRENT_LIST_DIR}/report_page.hpp.in page/report_page.hpp @ONLY)
set_source_files_properties(src/report/html.cpp PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/page)
