# All that depends on the operating system. It needs no library, so that it can be tried wherever there is a compiler.
if(WIN32)
  set(system windows)
else()
  set(system posix)
endif()
file(GLOB sources CONFIGURE_DEPENDS src/system/${system}/*.cpp)
add_library(impulseref_system STATIC ${sources})
impulseref_options(impulseref_system)
impulseref_position_independent(impulseref_system)
target_include_directories(impulseref_system PUBLIC include)
target_link_libraries(impulseref_system PRIVATE Threads::Threads)

# Everything but main(), so that tests and benchmarks can link it.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/src/system/(posix|windows)/[^/]*$")
add_library(impulseref_validator STATIC ${sources})
add_library(impulseref::validator ALIAS impulseref_validator)
impulseref_options(impulseref_validator)
impulseref_position_independent(impulseref_validator)
impulseref_precompile(impulseref_validator filesystem fmt/format.h impulseref/judge/records.hpp)
target_include_directories(impulseref_validator PUBLIC include)
target_compile_definitions(impulseref_validator PRIVATE IMPULSEREF_VERSION="${PROJECT_VERSION}")
target_link_libraries(impulseref_validator
                      PUBLIC impulseref::judge impulseref::golden fmt::fmt
                      PRIVATE impulseref_system Boost::headers CLI11::CLI11 LibCSV::LibCSV pugixml::pugixml
                              simdjson::simdjson TBB::tbb Threads::Threads ZLIB::ZLIB)
target_include_directories(impulseref_validator SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIRS} ${RapidJSON_INCLUDE_DIRS})
# Parsing a command line takes no time, and optimising CLI11 takes a lot. Not -O0: the linker could then pick
# this file's copies of std::string's functions for the whole program.
impulseref_optimise_less(1 SOURCES src/command_line.cpp)
set_source_files_properties(src/command_line.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
include(page/Embed.cmake)
foreach(folder adapter commands input ops report study)
  impulseref_compile_together(impulseref_validator ${folder} src/${folder}/*.cpp src/${folder}/shared/*.cpp)
endforeach()
impulseref_compile_together(impulseref_validator rest src/*.cpp src/check/*.cpp src/explain/*.cpp src/fuzz/*.cpp)

add_executable(impulseref main.cpp)
impulseref_options(impulseref)
set_target_properties(impulseref PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(impulseref PRIVATE impulseref::validator)

if(NOT IMPULSEREF_TESTS)
  return()
endif()

file(GLOB unit_tests CONFIGURE_DEPENDS tests/*.cpp)
if(unit_tests)
  impulseref_test(validator SOURCES tests/*.cpp LINK impulseref::validator rapidcheck ZLIB::ZLIB)
endif()

add_executable(system_test_child tests/system/child.cpp)
impulseref_options(system_test_child)
impulseref_test(system SOURCES tests/system/*_test.cpp LINK impulseref_system)
target_compile_definitions(system_test PRIVATE CHILD="$<TARGET_FILE:system_test_child>")
add_dependencies(system_test system_test_child)

impulseref_python_tests(validator ${CMAKE_CURRENT_SOURCE_DIR}/tests)

add_executable(released_program tests/released/user.cpp)
impulseref_options(released_program)
impulseref_optimise_less(0 released_program)
target_link_libraries(released_program PRIVATE impulseref::golden)
add_test(NAME validator.released_program COMMAND released_program)
set_tests_properties(validator.released_program PROPERTIES PASS_REGULAR_EXPRESSION "^box 48 1 1 22 995\n$")
