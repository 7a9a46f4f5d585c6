# Runs at install time. bundle() copies the shared libraries that a program loads, all but the C and C++ runtimes.
# Beside them it puts the full text of each one's licence and a list of where its source is, as it does for the
# libraries that are compiled in, which are named by one header each. The folders are relative to the prefix.

function(bundle program library_dir licence_dir headers)
  set(library_dir "${CMAKE_INSTALL_PREFIX}/${library_dir}")
  set(licence_dir "${CMAKE_INSTALL_PREFIX}/${licence_dir}")
  file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${program}" RESOLVED_DEPENDENCIES_VAR libraries
       PRE_EXCLUDE_REGEXES "^(ld-linux.*|lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+))\\.so")
  list(TRANSFORM headers PREPEND /usr/include/)
  set(rows "")
  # The LGPL 3 is a supplement to the GPL 3, whose text must go with it.
  set(texts GPL-3)
  foreach(path IN LISTS libraries headers)
    get_filename_component(name "${path}" NAME)
    file(REAL_PATH "${path}" file)
    if(name MATCHES "\\.so")
      file(INSTALL "${file}" DESTINATION "${library_dir}" TYPE FILE RENAME "${name}")
    else()
      string(REPLACE /usr/include/ "" name "${path} (compiled in)")
    endif()

    # dpkg may know a file of /usr/lib as one of /lib.
    string(REGEX REPLACE "^/usr/" "*/" pattern "${file}")
    execute_process(COMMAND dpkg-query --search "${pattern}" OUTPUT_VARIABLE owner ERROR_QUIET)
    if(NOT owner MATCHES "^(([^:, ]+)[^, ]*)[:,] ")
      message(WARNING "${file} is not from a Debian package. Add its licence and source before you pass this on.")
      string(APPEND rows "| ${name} | Unknown | Not from a Debian package |\n")
      continue()
    endif()
    set(copyright /usr/share/doc/${CMAKE_MATCH_2}/copyright)
    execute_process(COMMAND dpkg-query --show "--showformat=\${source:Package};\${source:Version}" ${CMAKE_MATCH_1}
                    OUTPUT_VARIABLE source COMMAND_ERROR_IS_FATAL ANY)
    list(POP_FRONT source package version)
    file(REAL_PATH ${copyright} copyright)
    file(INSTALL ${copyright} DESTINATION "${licence_dir}" TYPE FILE RENAME ${package}.txt)
    string(APPEND rows "| ${name} | ${package}.txt | <https://snapshot.debian.org/package/${package}/${version}/> |\n")
    file(READ ${copyright} text)
    string(REGEX MATCHALL "common-licenses/[A-Za-z0-9.-]*[A-Za-z0-9]" cited "${text}")
    list(TRANSFORM cited REPLACE ".*/" "")
    list(APPEND texts ${cited})
  endforeach()

  list(REMOVE_DUPLICATES texts)
  foreach(name IN LISTS texts)
    file(REAL_PATH /usr/share/common-licenses/${name} file)
    file(INSTALL ${file} DESTINATION "${licence_dir}/common-licenses" TYPE FILE RENAME ${name})
  endforeach()
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/third-party.md.in "$ENV{DESTDIR}${licence_dir}/README.md" @ONLY)
  list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${licence_dir}/README.md")
  set(CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_MANIFEST_FILES}" PARENT_SCOPE)
endfunction()
