# Builds the corpus into the library, as the string literals of corpus_files.hpp.
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(padding 64)
string(REPEAT "\\0" ${padding} zeros)

file(GLOB corpus_files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS *.jsonl edition*/*.jsonl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${corpus_files})
set(entries "")
foreach(file IN LISTS corpus_files)
  # A literal is named after its file's hash, so that it is written only when the file changes.
  file(MD5 ${CMAKE_CURRENT_SOURCE_DIR}/${file} hash)
  if(NOT EXISTS ${generated}/${file}.${hash})
    file(GLOB outdated ${generated}/${file}.*)
    file(REMOVE ${generated}/${file} ${outdated})
    file(READ ${CMAKE_CURRENT_SOURCE_DIR}/${file} text)
    impulseref_string_literal(text)
    file(WRITE ${generated}/${file}.${hash} "${text}\n")
  endif()
  string(APPEND entries "CorpusFile{\"${file}\",\n#include \"${file}.${hash}\"\n\"${zeros}\"sv},\n")
endforeach()

file(CONFIGURE OUTPUT ${generated}/corpus_files.hpp @ONLY CONTENT [[
// Made by CMake from the corpus's files.
#pragma once

#include <array>
#include <string_view>

namespace impulseref::golden {

using namespace std::string_view_literals;

struct CorpusFile {
  std::string_view name, padded;  // its text, and then so many zeros:
};
constexpr std::size_t corpus_padding = @padding@;

constexpr std::array corpus_files{
@entries@};

}  // namespace impulseref::golden
]])
target_include_directories(impulseref_golden SYSTEM PRIVATE ${generated})
set_source_files_properties(src/corpus.cpp PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
