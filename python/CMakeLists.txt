# The package, ready to import with this build folder on PYTHONPATH. cmake/Install.cmake lays out the wheel.

# The system's Python comes first, since it is the one that sees Debian's packages.
find_program(Python3_EXECUTABLE python3 HINTS /usr/bin REQUIRED)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 2.10 REQUIRED)

Python3_add_library(impulseref_python MODULE WITH_SOABI src/module.cpp)
impulseref_options(impulseref_python)
impulseref_optimise_less(1 impulseref_python)
set_target_properties(impulseref_python PROPERTIES OUTPUT_NAME _core CXX_VISIBILITY_PRESET hidden
                      LIBRARY_OUTPUT_DIRECTORY $<1:${CMAKE_CURRENT_BINARY_DIR}/impulseref>)
target_compile_definitions(impulseref_python PRIVATE IMPULSEREF_VERSION="${PROJECT_VERSION}")
target_include_directories(impulseref_python PRIVATE ../validator/src)
target_link_libraries(impulseref_python PRIVATE impulseref::validator pybind11::headers TBB::tbb)
# Our libraries' symbols stay inside, where they cannot meet another module's.
target_link_options(impulseref_python PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)

file(GLOB files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS impulseref/*.py* impulseref/py.typed)
foreach(file IN LISTS files)
  configure_file(${file} ${file} COPYONLY)
endforeach()

if(IMPULSEREF_TESTS)
  add_test(NAME python.module COMMAND Python3::Interpreter -B -m pytest -q -p no:cacheprovider
                                      ${CMAKE_CURRENT_SOURCE_DIR}/tests)
  set_tests_properties(python.module PROPERTIES TIMEOUT 900
                       ENVIRONMENT "PYTHONPATH=${CMAKE_CURRENT_BINARY_DIR};IMPULSEREF=$<TARGET_FILE:impulseref>")
endif()
