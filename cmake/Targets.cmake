# How each folder declares its library and its tests.

# Warnings, and arithmetic as it is written. No multiply-add is fused, so that results repeat on every machine.
# -ffast-math, which a game's flags can pass down, would void the error bounds and hide every NaN.
function(impulseref_options target)
  set_target_properties(${target} PROPERTIES CXX_STANDARD 20 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise /utf-8 /bigobj /Zc:preprocessor)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -fno-fast-math -ffp-contract=off
                                             $<$<BOOL:${IMPULSEREF_WERROR}>:-Werror>
                                             $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
  endif()
endfunction()

# Optimises at most to this level, to shorten the build. A target is named, or sources after SOURCES.
function(impulseref_optimise_less level)
  if(MSVC OR NOT "${CMAKE_CXX_FLAGS_RELEASE}" MATCHES "-O[1-3]")
    return()
  elseif(ARGV1 STREQUAL SOURCES)
    set_property(SOURCE ${ARGV2} APPEND PROPERTY COMPILE_OPTIONS -O${level})
  else()
    target_compile_options(${ARGV1} PRIVATE -O${level})
  endif()
endfunction()

# Lets a static library go into a shared one, such as the Python module, and still inline its own functions.
function(impulseref_position_independent target)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endfunction()

# Turns the text in a variable into a C++ string literal, in pieces that are short enough for MSVC. They are cut
# before a comma, and so never within a character.
function(impulseref_string_literal variable)
  string(LENGTH "${${variable}}" size)
  set(literal "\"\"")
  set(start 0)
  while(start LESS size)
    string(SUBSTRING "${${variable}}" ${start} 16000 piece)
    string(FIND "${piece}" "," comma REVERSE)
    if(comma GREATER 0)
      string(SUBSTRING "${piece}" 0 ${comma} piece)
    endif()
    string(APPEND literal "\nR\"embedded(${piece})embedded\"")
    string(LENGTH "${piece}" length)
    math(EXPR start "${start} + ${length}")
  endwhile()
  set(${variable} "${literal}" PARENT_SCOPE)
endfunction()

# Compiles once the headers that nearly every source of a target includes: these, and any that are given.
function(impulseref_precompile target)
  set(headers algorithm array charconv cmath functional map memory optional sstream stdexcept string string_view
              tuple variant vector impulseref/reference/reference.hpp ${ARGN})
  list(TRANSFORM headers REPLACE "(.+)" "<\\1>")
  target_precompile_headers(${target} PRIVATE ${headers})
  # These let a compiler cache work with them.
  if(NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>
                                             "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
  endif()
endfunction()

# impulseref_compile_together(<target> <group> <globs>...) compiles these sources as one unit, so that they share
# the templates over every operation's input, which take most of the time. Their names must then differ even in
# unnamed namespaces. A source joins the last group that names it.
function(impulseref_compile_together target group)
  file(GLOB sources ${ARGN})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# impulseref::<name>, from the calling folder's src/ and include/.
function(impulseref_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
  add_library(impulseref_${name} STATIC ${sources} ${ARGN})
  add_library(impulseref::${name} ALIAS impulseref_${name})
  set_target_properties(impulseref_${name} PROPERTIES EXPORT_NAME ${name})
  impulseref_options(impulseref_${name})
  impulseref_position_independent(impulseref_${name})
  impulseref_precompile(impulseref_${name})
  target_include_directories(impulseref_${name} PRIVATE src)
  target_include_directories(impulseref_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                                       $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  install(TARGETS impulseref_${name} EXPORT impulseref_${name})
  install(DIRECTORY include/ TYPE INCLUDE)
endfunction()

# impulseref_test(<name> SOURCES <globs> LINK <targets>) makes the GoogleTest program <name>_test. Tests are
# built without optimisation, which is quicker overall: the code that they exercise is optimised.
function(impulseref_test name)
  if(NOT IMPULSEREF_TESTS)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  file(GLOB sources CONFIGURE_DEPENDS ${arg_SOURCES})
  add_executable(${name}_test ${sources})
  impulseref_options(${name}_test)
  impulseref_optimise_less(0 ${name}_test)
  target_link_libraries(${name}_test PRIVATE ${arg_LINK} GTest::gmock GTest::gtest_main)
  target_compile_definitions(${name}_test PRIVATE IMPULSEREF_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  include(GoogleTest)
  gtest_discover_tests(${name}_test TEST_PREFIX ${name}. NO_PRETTY_TYPES NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       PROPERTIES TIMEOUT 900 ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

# impulseref_python_tests(<prefix> <folder> [IMPORT_FROM <folder>]) makes a test <prefix>.<name> of each unittest
# module test_*.py in the folder. unittest succeeds when it skips or finds nothing, so its summary decides: a
# suite with any skipped test shows as skipped, and an empty one fails.
function(impulseref_python_tests prefix folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" IMPORT_FROM "")
  if(NOT arg_IMPORT_FROM)
    set(arg_IMPORT_FROM ${folder})
  endif()
  set(program $<TARGET_FILE:impulseref>)
  if(CMAKE_CROSSCOMPILING_EMULATOR)
    list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
    file(GENERATE OUTPUT emulated/impulseref CONTENT "#!/bin/sh\nexec ${emulator} -0 \"$0\" '${program}' \"$@\"\n"
         FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
    set(program ${CMAKE_CURRENT_BINARY_DIR}/emulated/impulseref)
  endif()
  file(GLOB scripts RELATIVE ${arg_IMPORT_FROM} CONFIGURE_DEPENDS ${folder}/test_*.py)
  foreach(script IN LISTS scripts)
    get_filename_component(name ${script} NAME_WE)
    add_test(NAME ${prefix}.${name} COMMAND ${IMPULSEREF_PYTHON} -B -m unittest ${script}
             WORKING_DIRECTORY ${arg_IMPORT_FROM})
    set_tests_properties(${prefix}.${name} PROPERTIES TIMEOUT 900 ENVIRONMENT IMPULSEREF=${program}
                         SKIP_REGULAR_EXPRESSION "\nOK \\(skipped=" FAIL_REGULAR_EXPRESSION "\nRan 0 tests")
  endforeach()
endfunction()
