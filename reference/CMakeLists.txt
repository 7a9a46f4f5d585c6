impulseref_library(reference)
target_link_libraries(impulseref_reference PUBLIC impulseref::lib
                      PRIVATE Arb::Arb MPFR::MPFR $<BUILD_INTERFACE:Boost::headers>
                              $<BUILD_INTERFACE:fmt::fmt-header-only>)
target_compile_definitions(impulseref_reference PRIVATE IMPULSEREF_WITHOUT_KERNELS)
impulseref_compile_together(impulseref_reference rest src/*.cpp src/ops/*.cpp src/ops/shared/*.cpp)
impulseref_compile_together(impulseref_reference derivations src/derivations_*.cpp)
impulseref_compile_together(impulseref_reference scenes src/ops/scene/*.cpp)
impulseref_compile_together(impulseref_reference convex src/ops/convex/*.cpp)
impulseref_compile_together(impulseref_reference doubles src/ops/convex/doubles/*.cpp)
impulseref_compile_together(impulseref_reference pile src/ops/pile/*.cpp)
impulseref_compile_together(impulseref_reference numbers src/real*.cpp src/sensitivity.cpp)

# The derivations are templates, so whatever runs them includes them all.
file(GLOB derivations CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/src src/ops/*.hpp)
list(TRANSFORM derivations REPLACE "(.+)" "#include \"\\1\"\n")
string(JOIN "" includes ${derivations})
file(CONFIGURE OUTPUT generated/all_ops.hpp CONTENT "#pragma once\n\n${includes}")
target_include_directories(impulseref_reference PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

impulseref_test(reference SOURCES tests/*.cpp LINK impulseref::reference rapidcheck)
if(IMPULSEREF_TESTS)
  target_include_directories(reference_test PRIVATE src)
endif()

# With the reference's own definitions, no kernel of lib may get past the preprocessor.
if(IMPULSEREF_TESTS AND NOT MSVC)
  file(GLOB kernels CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/include/impulseref/ops/kernels/*.hpp)
  foreach(kernel IN LISTS kernels)
    get_filename_component(name ${kernel} NAME_WE)
    add_test(NAME reference.cannot_include_${name} COMMAND_EXPAND_LISTS
             COMMAND ${CMAKE_CXX_COMPILER} -std=c++20 -M -x c++ -I${PROJECT_SOURCE_DIR}/lib/include ${kernel}
                     "-D$<JOIN:$<TARGET_PROPERTY:impulseref_reference,COMPILE_DEFINITIONS>,;-D>")
    set_tests_properties(reference.cannot_include_${name} PROPERTIES PASS_REGULAR_EXPRESSION "none of its kernels")
  endforeach()
endif()
