cmake_minimum_required(VERSION 3.22)
project(impulseref VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "Certified answers and property tests for collision response")

include(GNUInstallDirs)
include(cmake/Targets.cmake)
include(cmake/Dependencies.cmake)

# Inside another project, a part is on offer if what it needs is installed, and is built only if it is used.
impulseref_part(IMPULSEREF_SUITE "Build the reference, the judge and the corpus"
                "Boost 1.74" MPFR Arb fmt simdjson Threads)
impulseref_part(IMPULSEREF_PROGRAM "Build the impulseref program"
                CLI11 LibCSV pugixml RapidJSON TBB ZLIB)
impulseref_part(IMPULSEREF_PROPERTIES "Build impulseref::properties" GTest rapidcheck)
option(IMPULSEREF_TESTS "Build our own tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(IMPULSEREF_ADAPTERS "Build adapters for the engines that are installed" ${PROJECT_IS_TOP_LEVEL})
option(IMPULSEREF_WERROR "Treat warnings as errors" $ENV{IMPULSEREF_WERROR})

# Our own tests use every part.
if(NOT (IMPULSEREF_SUITE AND IMPULSEREF_PROGRAM AND IMPULSEREF_PROPERTIES))
  set(IMPULSEREF_TESTS OFF)
endif()
if(IMPULSEREF_TESTS)
  enable_testing()
  # The system's Python comes first, since it is the one that sees Debian's packages.
  find_program(IMPULSEREF_PYTHON python3 HINTS /usr/bin REQUIRED)
endif()

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release)
  endif()
  find_program(IMPULSEREF_CCACHE ccache)
  if(IMPULSEREF_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros
                                    ${IMPULSEREF_CCACHE})
  endif()
  set(on_demand "")
else()
  set(on_demand EXCLUDE_FROM_ALL)
endif()

set(folders lib)
if(IMPULSEREF_SUITE)
  list(APPEND folders reference judge golden)
  if(IMPULSEREF_PROGRAM)
    list(APPEND folders validator)
  endif()
  if(IMPULSEREF_PROPERTIES)
    list(APPEND folders property_tests)
  endif()
endif()
if(IMPULSEREF_ADAPTERS)
  list(APPEND folders adapters)
endif()
if(IMPULSEREF_TESTS)
  list(APPEND folders bench)
endif()
foreach(folder IN LISTS folders)
  add_subdirectory(${folder} ${on_demand})
endforeach()

if(TARGET impulseref)
  add_executable(impulseref::program ALIAS impulseref)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()
