# One program for each engine that is installed. Builds alone (cmake -S adapters -B build/adapters) or as part
# of the project; the adapters use nothing else of it.
cmake_minimum_required(VERSION 3.22)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(impulseref_adapters LANGUAGES CXX)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
  endif()
endif()

add_custom_target(adapters)

find_package(nlohmann_json 3.9 QUIET)
if(NOT nlohmann_json_FOUND)
  message(STATUS "C++ adapters: not built. To get them: sudo apt-get install nlohmann-json3-dev")
endif()

# Builds SOURCE as the target adapter-NAME, in a file called NAME.
function(add_adapter_program name source)
  add_executable(adapter-${name} ${source})
  target_compile_features(adapter-${name} PRIVATE cxx_std_20)
  target_include_directories(adapter-${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(adapter-${name} PRIVATE nlohmann_json::nlohmann_json)
  target_compile_options(adapter-${name} PRIVATE -Wall -Wextra -ffp-contract=off
                                                 $<$<BOOL:${IMPULSEREF_WERROR}>:-Werror>)
  # The engines are compiled already, and optimising the JSON library harder only slows the build.
  target_compile_options(adapter-${name} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
  set_target_properties(adapter-${name} PROPERTIES OUTPUT_NAME ${name}
                                                   RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(adapters adapter-${name})
endfunction()

set(IMPULSEREF_CONDA "" CACHE PATH "A conda environment with engines, which is searched first")

# Builds an engine's adapter, and the programs in its bugs/, if its headers and libraries are there, and says
# how to get them if not. An engine without a Debian PACKAGE is sought only in the conda environment.
function(add_engine name)
  cmake_parse_arguments(PARSE_ARGV 1 engine "" "PACKAGE" "HEADERS;LIBRARIES")
  set(where HINTS ${IMPULSEREF_CONDA} PATH_SUFFIXES include include/bullet include/eigen3 bullet eigen3 lib)
  set(install "sudo apt-get install ${engine_PACKAGE}")
  if(NOT engine_PACKAGE)
    list(APPEND where NO_DEFAULT_PATH)
    set(install "scripts/scoreboard --only ${name}")
  elseif(name STREQUAL "fcl")
    list(REMOVE_ITEM where HINTS ${IMPULSEREF_CONDA})  # DART brings another build of the same release
  endif()
  set(folders)
  foreach(header IN LISTS engine_HEADERS)
    string(MAKE_C_IDENTIFIER "found_${name}_${header}" found)
    find_path(${found} ${header} ${where})
    list(APPEND folders ${${found}})
  endforeach()
  set(libraries)
  foreach(library IN LISTS engine_LIBRARIES)
    find_library(found_${name}_${library} ${library} ${where})
    list(APPEND libraries ${found_${name}_${library}})
  endforeach()
  if("${folders};${libraries}" MATCHES "NOTFOUND")
    message(STATUS "Adapter ${name}: not built. To get it: ${install}")
    return()
  endif()

  add_library(engine-${name} INTERFACE)
  target_include_directories(engine-${name} SYSTEM INTERFACE ${folders})
  target_link_libraries(engine-${name} INTERFACE ${libraries})
  if(IMPULSEREF_CONDA AND libraries MATCHES "^${IMPULSEREF_CONDA}/")
    # Its libraries need its own, newer C++ runtime.
    target_link_directories(engine-${name} INTERFACE ${IMPULSEREF_CONDA}/lib)
  endif()
  add_adapter_program(${name} ${name}/main.cpp)
  target_link_libraries(adapter-${name} PRIVATE engine-${name})

  add_custom_target(bugs-${name})
  file(GLOB reproductions CONFIGURE_DEPENDS ${name}/bugs/*.cpp)
  foreach(source IN LISTS reproductions)
    get_filename_component(bug ${source} NAME_WE)
    add_executable(${name}-${bug} EXCLUDE_FROM_ALL ${source})
    target_compile_features(${name}-${bug} PRIVATE cxx_std_20)
    target_compile_options(${name}-${bug} PRIVATE -O0)
    target_link_libraries(${name}-${bug} PRIVATE engine-${name})
    set_target_properties(${name}-${bug} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/bugs)
    add_dependencies(bugs-${name} ${name}-${bug})
  endforeach()
endfunction()

if(nlohmann_json_FOUND)
  add_engine(box2d PACKAGE libbox2d-dev HEADERS box2d/box2d.h LIBRARIES box2d)
  if(TARGET adapter-box2d)
    # The library's own b2_version still says 2.4.0 in 2.4.1.
    find_package(box2d CONFIG QUIET)
    if(box2d_VERSION)
      target_compile_definitions(adapter-box2d PRIVATE BOX2D_PACKAGE_VERSION="${box2d_VERSION}")
    endif()
    add_adapter_program(starter-scenes starters/cpp/scenes.cpp)
    target_link_libraries(adapter-starter-scenes PRIVATE engine-box2d)
  endif()
  add_engine(chipmunk PACKAGE libchipmunk-dev HEADERS chipmunk/chipmunk.h LIBRARIES chipmunk)
  add_engine(bullet PACKAGE libbullet-dev HEADERS btBulletDynamicsCommon.h
             LIBRARIES BulletDynamics BulletCollision LinearMath)
  add_engine(ode PACKAGE "libode-dev libqhull-dev" HEADERS ode/ode.h libqhull_r/qhull_ra.h LIBRARIES ode qhull_r)
  add_engine(fcl PACKAGE "libfcl-dev libqhull-dev" HEADERS fcl/fcl.h Eigen/Core libqhull_r/qhull_ra.h
             LIBRARIES fcl ccd octomap octomath qhull_r)
  add_engine(mujoco HEADERS mujoco/mjspec.h LIBRARIES mujoco)
  add_engine(coal HEADERS coal/distance.h Eigen/Core LIBRARIES coal qhull_r)
  add_engine(dart HEADERS dart/dart.hpp Eigen/Core LIBRARIES dart fmt)
  add_adapter_program(starter starters/cpp/adapter.cpp)
endif()

if(IMPULSEREF_TESTS AND TARGET impulseref)
  include(Tests.cmake)
endif()
