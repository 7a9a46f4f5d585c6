# The audit of the judge, which scripts/audit runs. See docs/audit.md.
foreach(engine box2d chipmunk)
  find_path(AUDIT_${engine}_HEADERS ${engine}/${engine}.h)
  find_library(AUDIT_${engine}_LIBRARY ${engine})
  if(NOT AUDIT_${engine}_HEADERS OR NOT AUDIT_${engine}_LIBRARY)
    message(STATUS "Audit: not built, so its test fails. To get it: sudo apt-get install lib${engine}-dev")
    add_test(NAME audit.needs_${engine} COMMAND ${CMAKE_COMMAND} -E false)
    return()
  endif()
endforeach()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(audit ${sources})
impulseref_options(audit)
target_include_directories(audit PRIVATE .)
target_include_directories(audit SYSTEM PRIVATE ${AUDIT_box2d_HEADERS} ${AUDIT_chipmunk_HEADERS})
target_link_libraries(audit PRIVATE impulseref::judge CLI11::CLI11 fmt::fmt TBB::tbb ${AUDIT_box2d_LIBRARY}
                                    ${AUDIT_chipmunk_LIBRARY})
# Optimising CLI11 takes long and gains nothing.
impulseref_optimise_less(1 SOURCES main.cpp)

add_test(NAME audit.small_run COMMAND audit --records 10000 --seed 1)
set_tests_properties(audit.small_run PROPERTIES TIMEOUT 900)
