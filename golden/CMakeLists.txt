impulseref_library(golden)
target_link_libraries(impulseref_golden PUBLIC impulseref::judge)
impulseref_compile_together(impulseref_golden all src/*.cpp src/ops/*d.cpp src/ops/shared/*.cpp)
impulseref_compile_together(impulseref_golden convex src/ops/cast*.cpp src/ops/*_convex.cpp src/ops/shared/convex_solids.cpp)
impulseref_compile_together(impulseref_golden scenes src/ops/motion*.cpp src/ops/scene/*.cpp)

include(Embed.cmake)

if(NOT IMPULSEREF_TESTS)
  return()
endif()

# cmake --build build --target corpus
add_executable(regenerate_corpus tools/regenerate.cpp)
impulseref_options(regenerate_corpus)
target_link_libraries(regenerate_corpus PRIVATE impulseref::golden TBB::tbb)
add_custom_target(corpus COMMAND regenerate_corpus ${CMAKE_CURRENT_SOURCE_DIR} USES_TERMINAL)
add_test(NAME golden.files_are_what_the_generators_give COMMAND regenerate_corpus --check ${CMAKE_CURRENT_SOURCE_DIR})

impulseref_test(golden SOURCES tests/*.cpp LINK impulseref::golden)
impulseref_python_tests(golden ${CMAKE_CURRENT_SOURCE_DIR}/tests)
