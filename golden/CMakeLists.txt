impulseref_library(golden)
target_link_libraries(impulseref_golden PUBLIC impulseref::judge)
impulseref_compile_together(impulseref_golden all src/*.cpp src/ops/*d.cpp src/ops/shared/*.cpp)
impulseref_compile_together(impulseref_golden convex src/ops/cast*.cpp src/ops/*_convex.cpp src/ops/shared/convex_solids.cpp)
impulseref_compile_together(impulseref_golden scenes src/ops/motion*.cpp src/ops/scene/*.cpp)

# src/corpus.cpp embeds these files. A compiler cache cannot see what the assembler includes, so each file's
# symbol is named after its hash.
file(GLOB corpus_files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.jsonl edition*/*.jsonl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${corpus_files})
set(embedded "")
foreach(file IN LISTS corpus_files)
  file(MD5 ${CMAKE_CURRENT_SOURCE_DIR}/${file} hash)
  string(MD5 hash "${file}${hash}")
  string(APPEND embedded " X(impulseref_corpus_${hash}, \"${file}\")")
endforeach()
file(CONFIGURE OUTPUT generated/corpus_files.hpp CONTENT [[
#define IMPULSEREF_CORPUS_DIR "@CMAKE_CURRENT_SOURCE_DIR@"
#define IMPULSEREF_CORPUS_FILES(X) @embedded@
]] @ONLY)
set_source_files_properties(src/corpus.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON
                            INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated)

if(NOT IMPULSEREF_TESTS)
  return()
endif()

# cmake --build build --target corpus
find_package(TBB REQUIRED)
add_executable(regenerate_corpus tools/regenerate.cpp)
impulseref_options(regenerate_corpus)
target_link_libraries(regenerate_corpus PRIVATE impulseref::golden TBB::tbb)
add_custom_target(corpus COMMAND regenerate_corpus ${CMAKE_CURRENT_SOURCE_DIR} USES_TERMINAL)
add_test(NAME golden.files_are_what_the_generators_give COMMAND regenerate_corpus --check ${CMAKE_CURRENT_SOURCE_DIR})

impulseref_test(golden SOURCES tests/*.cpp LINK impulseref::golden)
impulseref_python_tests(golden ${CMAKE_CURRENT_SOURCE_DIR}/tests)
