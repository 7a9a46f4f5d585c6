# Builds the project for Windows where its dependencies have no Windows binaries. Their headers are the same on
# every system, so each source can be compiled against Debian's. Only what needs none of them can be linked.
cmake_minimum_required(VERSION 3.22)
project(impulseref_for_windows LANGUAGES C CXX)
enable_testing()

# Links to these alone, since /usr/include also holds Linux's C library.
set(headers ${PROJECT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
foreach(pattern boost CLI flint fmt oneapi rapidcheck* rapidjson tbb acb*.h arb*.h arf.h csv.h fmpr.h fmpz_extras.h
        mag.h mpfr.h pugi* simdjson* zconf.h zlib.h x86_64-linux-gnu/gmp.h)
  file(GLOB paths /usr/include/${pattern})
  foreach(path IN LISTS paths)
    get_filename_component(name ${path} NAME)
    file(CREATE_LINK ${path} ${headers}/${name} SYMBOLIC)
  endforeach()
endforeach()
include_directories(SYSTEM ${headers})
# As GMP configures itself for 64-bit Windows, where a long has 32 bits.
add_compile_definitions(_LONG_LONG_LIMB)

# impulseref_part() does not look for a package whose name is a target.
foreach(name Arb Boost CLI11 LibCSV MPFR RapidJSON TBB ZLIB fmt pugixml rapidcheck simdjson
        Arb::Arb Boost::headers CLI11::CLI11 LibCSV::LibCSV MPFR::MPFR TBB::tbb ZLIB::ZLIB fmt::fmt
        fmt::fmt-header-only pugixml::pugixml simdjson::simdjson)
  add_library(${name} INTERFACE IMPORTED GLOBAL)
endforeach()
target_compile_definitions(fmt::fmt-header-only INTERFACE FMT_HEADER_ONLY)

add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL)
set(IMPULSEREF_TESTS ON)
add_subdirectory(../../.. impulseref)
# Without optimisation, the names of their templates' instances overflow an object file's table.
foreach(part reference judge)
  target_compile_options(impulseref_${part} PRIVATE -O1)
endforeach()
set_property(SOURCE ${impulseref_SOURCE_DIR}/property_tests/tests/lib_test.cpp TARGET_DIRECTORY properties_test
             APPEND PROPERTY COMPILE_OPTIONS -O1)
