# The starters that need a compiler of their own. Each is copied out and built as docs/adapters.md says, with
# warnings as errors, and must pass as it stands. Without its compiler or its JSON library, it shows as skipped.

# `needs` is a shell condition. `build` and `adapter` are shell commands.
function(add_starter_test language needs build adapter)
  set(copy ${PROJECT_BINARY_DIR}/starters/${language})
  file(MAKE_DIRECTORY ${copy})
  add_test(NAME starters.${language} WORKING_DIRECTORY ${copy} COMMAND sh -c "
    (${needs}) >/dev/null || { echo 'To run this test: scripts/install-packages starters' && exit 77
    }
    cp -Rp \"$1/.\" . && ${build} && exec \"$2\" run --require 1000 -- ${adapter}"
           sh ${CMAKE_CURRENT_LIST_DIR}/${language} $<TARGET_FILE:impulseref>)
  set_tests_properties(starters.${language} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
endfunction()

set(crates /usr/share/cargo/registry)
add_starter_test(rust "cargo --version && ls -d ${crates}/serde_json-*"
                 "cargo rustc --offline --config 'source.crates-io.replace-with=\"debian\"' \
                  --config 'source.debian.directory=\"${crates}\"' -- -D warnings"
                 target/debug/adapter)

set(gson /usr/share/java/gson.jar)
add_starter_test(java "command -v javac && test -f ${gson}" "javac -Xlint:all -Werror -cp ${gson} Adapter.java"
                 "java -cp ${gson}:. Adapter")

set(json_net /usr/lib/cli/Newtonsoft.Json-5.0/Newtonsoft.Json.dll)
add_starter_test(csharp "command -v mcs && test -f ${json_net}"
                 "cp ${json_net} . && mcs -warn:4 -warnaserror -r:Newtonsoft.Json.dll Adapter.cs"
                 "env LC_ALL=de_DE.UTF-8 mono Adapter.exe")
