# CPack reads this before each generator. Only the .deb gets the files that Debian asks for.
if(CPACK_GENERATOR STREQUAL DEB)
  set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/AddFiles.cmake)
endif()
