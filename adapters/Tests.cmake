# Each starter must pass as it stands, and each engine that is run here must give exactly its committed list
# of failures and its page. The other engines' pages are checked by their stamps.
set(js ${CMAKE_CURRENT_SOURCE_DIR}/js)
set(run $<TARGET_FILE:impulseref> run)

# A test that is reported as skipped, with the command that installs what it needs, unless the shell
# condition holds when it runs.
function(add_optional_test name condition install)
  add_test(NAME ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
           COMMAND sh -c "${condition} >/dev/null && exec \"$@\"\necho 'To run this test: ${install}'\nexit 77"
                   sh ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
endfunction()

set(check ${IMPULSEREF_PYTHON} ${PROJECT_SOURCE_DIR}/scripts/scoreboard --check --program $<TARGET_FILE:impulseref>
          --adapters ${CMAKE_CURRENT_BINARY_DIR})
set(has_npm_engines "test -d adapters/js/node_modules")
set(get_npm_engines "npm ci --prefix adapters/js")
set(get_debian_engines "scripts/install-packages engines, then configure again")

add_test(NAME engines.pages COMMAND ${check})
foreach(name box2d3 cannon-es jolt matter-js p2-es planck rapier2d rapier3d)
  add_optional_test(engines.${name} ${has_npm_engines} ${get_npm_engines} ${check} --only ${name})
endforeach()
foreach(name box2d chipmunk)
  add_optional_test(engines.${name} "test -x '${CMAKE_CURRENT_BINARY_DIR}/${name}'" ${get_debian_engines}
                    ${check} --only ${name})
endforeach()
# The scoreboard has newer releases of these than Debian's, so here they get only cases that any release passes.
foreach(name bullet ode)
  add_optional_test(engines.${name} "test -x '${CMAKE_CURRENT_BINARY_DIR}/${name}'" ${get_debian_engines}
                    ${run} --op impulse3d,simultaneous3d --tag everyday --tag frictionless --require 400
                    -- ${CMAKE_CURRENT_BINARY_DIR}/${name})
endforeach()
# FCL takes minutes over the whole corpus, and some of its answers depend on a limit of time.
add_optional_test(engines.fcl "test -x '${CMAKE_CURRENT_BINARY_DIR}/fcl'" ${get_debian_engines}
                  ${run} --id contact3d/spheres --id contact3d/skew --id contact3d/pairs/box-plane --require 180
                  -- ${CMAKE_CURRENT_BINARY_DIR}/fcl)
get_directory_property(engine_tests TESTS)
set_tests_properties(${engine_tests} PROPERTIES LABELS engines)

add_optional_test(adapters.js ${has_npm_engines} ${get_npm_engines} npm --prefix ${js} test)

add_test(NAME starters.python
         COMMAND ${run} -- ${IMPULSEREF_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/starters/python/adapter.py)
add_test(NAME starters.python3d
         COMMAND ${run} --require 1000 -- ${IMPULSEREF_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/starters/python/adapter3d.py)
add_optional_test(starters.javascript "command -v node" "scripts/install-packages engines"
                  ${run} -- node ${CMAKE_CURRENT_SOURCE_DIR}/starters/javascript/adapter.mjs)
if(TARGET adapter-starter)
  add_test(NAME starters.cpp COMMAND ${run} -- $<TARGET_FILE:adapter-starter>)
endif()

if(TARGET adapter-starter-scenes)
  add_test(NAME starters.scenes COMMAND ${run} --tag everyday --require 80 -- $<TARGET_FILE:adapter-starter-scenes>)
endif()

impulseref_python_tests(scoreboard ${PROJECT_SOURCE_DIR}/scripts/scoreboard_lib/tests
                        IMPORT_FROM ${PROJECT_SOURCE_DIR}/scripts)
