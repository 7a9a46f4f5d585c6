# Adds the copyright file, the changelog and lintian's overrides to the staged .deb.
set(share "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share")
set(doc "${share}/doc/impulseref")

file(READ "${doc}/LICENSE" licence)
file(REMOVE "${doc}/LICENSE")
file(WRITE "${doc}/copyright" "${licence}
The libraries that this package bundles have their own terms. third-party/README.md
lists them, with their licences and where their source is.
")

string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE "${doc}/changelog" "impulseref (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Package impulseref ${CPACK_PACKAGE_VERSION}.

 -- ${CPACK_PACKAGE_CONTACT}  ${date}
")
execute_process(COMMAND gzip -9n "${doc}/changelog" COMMAND_ERROR_IS_FATAL ANY)

configure_file(${CMAKE_CURRENT_LIST_DIR}/lintian-overrides "${share}/lintian/overrides/impulseref" COPYONLY)
