# What `cmake --install` and CPack deliver, beside the libraries and headers that each folder installs.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/impulseref)
foreach(part lib reference judge golden properties)
  if(TARGET impulseref_${part})
    install(EXPORT impulseref_${part} NAMESPACE impulseref:: DESTINATION ${package_dir})
  endif()
endforeach()
write_basic_package_version_file(impulseref-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/impulseref-config.cmake cmake/FindArb.cmake cmake/FindMPFR.cmake
              ${PROJECT_BINARY_DIR}/impulseref-config-version.cmake
        DESTINATION ${package_dir})

install(DIRECTORY golden/ DESTINATION ${CMAKE_INSTALL_DATADIR}/impulseref/golden FILES_MATCHING
        PATTERN *.jsonl PATTERN *.json PATTERN README.md REGEX "/golden/(include|src|tests|tools)$" EXCLUDE)
install(DIRECTORY adapters/starters DESTINATION ${CMAKE_INSTALL_DATADIR}/impulseref
        REGEX "/(Tests.cmake|__pycache__|Cargo.lock|target)$" EXCLUDE)
install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)

# Only Debian's packages tell us the licence and the source of a library, so elsewhere nothing is bundled.
find_program(IMPULSEREF_DPKG_QUERY dpkg-query)
include(CMakeDependentOption)
cmake_dependent_option(IMPULSEREF_BUNDLE "Install copies of the program's shared libraries" ON
                       "IMPULSEREF_DPKG_QUERY;NOT CMAKE_CROSSCOMPILING;NOT APPLE" OFF)
set(bundle_dir ${CMAKE_INSTALL_LIBDIR}/impulseref)
set(compiled_in boost/version.hpp CLI/CLI.hpp rapidjson/writer.h)

# Lets an installed binary find its libraries. An RPATH, unlike a RUNPATH, also serves what they load in turn.
function(impulseref_find_bundle target relative_path)
  if(IMPULSEREF_BUNDLE)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN/${relative_path})
    target_link_options(${target} PRIVATE LINKER:--disable-new-dtags)
  else()
    set_target_properties(${target} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  endif()
endfunction()

# See Bundle.cmake. Further arguments are those of install().
function(impulseref_install_bundle libraries licences headers)
  if(IMPULSEREF_BUNDLE)
    install(CODE "include([[${PROJECT_SOURCE_DIR}/cmake/Bundle.cmake]])
                  bundle([[$<TARGET_FILE:impulseref>]] [[${libraries}]] [[${licences}]] [[${headers}]])" ${ARGN})
  endif()
endfunction()

if(TARGET impulseref)
  file(RELATIVE_PATH to_bundle ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/impulseref)
  impulseref_find_bundle(impulseref ${to_bundle})
  set_target_properties(impulseref PROPERTIES EXPORT_NAME program)
  install(TARGETS impulseref EXPORT impulseref_program)
  install(EXPORT impulseref_program NAMESPACE impulseref:: DESTINATION ${package_dir})
  impulseref_install_bundle(${bundle_dir} ${CMAKE_INSTALL_DOCDIR}/third-party "${compiled_in}")
endif()

# The files of the wheel, which python/build_wheel.py zips.
if(TARGET impulseref_python)
  set(wheel COMPONENT wheel EXCLUDE_FROM_ALL)
  set(info impulseref-${PROJECT_VERSION}.dist-info)
  impulseref_find_bundle(impulseref_python ${bundle_dir})
  configure_file(python/METADATA.in METADATA)
  install(TARGETS impulseref_python DESTINATION impulseref ${wheel})
  install(TARGETS impulseref DESTINATION impulseref/bin ${wheel})
  install(DIRECTORY python/impulseref DESTINATION . ${wheel} PATTERN __pycache__ EXCLUDE)
  install(FILES ${PROJECT_BINARY_DIR}/METADATA python/entry_points.txt DESTINATION ${info} ${wheel})
  install(FILES LICENSE DESTINATION ${info}/licenses ${wheel})
  impulseref_install_bundle(impulseref/${bundle_dir} ${info}/licenses/third-party
                            "${compiled_in};pybind11/pybind11.h" ${wheel})
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/cmake/debian/Options.cmake)
set(CPACK_PACKAGE_CONTACT "The impulseref authors <impulseref@example.invalid>" CACHE STRING
    "The .deb's maintainer: whoever publishes it")
set(CPACK_PACKAGE_VENDOR "The impulseref authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Checks a physics engine's masses, contacts, impulses and motion against\ncertified answers, and names the formula that is wrong.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6 (>= 2.36), libgcc-s1, libstdc++6 (>= 12)")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libflint-arb-dev, libgtest-dev, libmpfr-dev, librapidcheck-dev, libsimdjson-dev")
include(CPack)
