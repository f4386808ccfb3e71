# What `cmake --install` puts where, and the .deb packages that CPack makes of it.
set(here ${CMAKE_CURRENT_LIST_DIR})
set(made ${PROJECT_BINARY_DIR}/packaging)
file(MAKE_DIRECTORY ${made})
set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
    GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_CONTACT "The Perigee authors <perigee@perigee.invalid>" CACHE STRING
    "Who answers for the packages")

string(TIMESTAMP today "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE ${made}/changelog "perigee (${PROJECT_VERSION}) unstable; urgency=medium

  * Built from the repository, whose history lists the changes.

 -- ${CPACK_PACKAGE_CONTACT}  ${today}
")

# Each component is a package, and has its name.
function(install_package name)
  install(CODE "execute_process(COMMAND gzip -9n INPUT_FILE [[${made}/changelog]]
                OUTPUT_FILE [[${made}/changelog.gz]] COMMAND_ERROR_IS_FATAL ANY)" COMPONENT ${name})
  install(FILES ${made}/changelog.gz DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${name}
          COMPONENT ${name})
  install(FILES LICENSE RENAME copyright DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${name}
          COMPONENT ${name})
endfunction()

function(install_program name)
  install_package(${name})
  install(TARGETS ${name} COMPONENT ${name})
  install(FILES ${here}/debian/lintian-overrides RENAME ${name} EXCLUDE_FROM_ALL
          DESTINATION ${CMAKE_INSTALL_DATADIR}/lintian/overrides COMPONENT ${name})
  install(FILES ${here}/completion.bash RENAME ${name}
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions COMPONENT ${name})
  install(CODE "execute_process(COMMAND [[${here}/manual]] [[$<TARGET_FILE:${name}>]]
                [[${here}/${name}.6.in]] [[${made}/${name}.6.gz]] COMMAND_ERROR_IS_FATAL ANY)"
          COMPONENT ${name})
  install(FILES ${made}/${name}.6.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man6 COMPONENT ${name})
endfunction()

install_package(perigee-data)
install(DIRECTORY content DESTINATION ${CMAKE_INSTALL_DATADIR}/perigee COMPONENT perigee-data)
install(DIRECTORY docs examples TYPE DOC COMPONENT perigee-data)
install(FILES README.md TYPE DOC COMPONENT perigee-data)

install_program(perigee-server)
install(FILES ${here}/perigee-server.service DESTINATION lib/systemd/system COMPONENT perigee-server)
install(FILES ${here}/perigee-server.conf DESTINATION lib/sysusers.d COMPONENT perigee-server)

if(PERIGEE_GAME)
  install_program(perigee)
  install(FILES ${here}/perigee.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications
          COMPONENT perigee)
  install(FILES ${here}/perigee.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps
          COMPONENT perigee)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS ${CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS})
set(CPACK_PACKAGE_VERSION ${PROJECT_VERSION})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "multiplayer voxel game about keeping a space station alive")
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(same_data "perigee-data (= ${PROJECT_VERSION})")

set(CPACK_DEBIAN_PERIGEE-DATA_PACKAGE_NAME perigee-data)
set(CPACK_DEBIAN_PERIGEE-DATA_PACKAGE_ARCHITECTURE all)
set(CPACK_DEBIAN_PERIGEE-DATA_PACKAGE_SHLIBDEPS OFF)
set(CPACK_DEBIAN_PERIGEE-DATA_DESCRIPTION
    "The packs that the game and the server both load, the manual, and\nexample packs.")

set(CPACK_DEBIAN_PERIGEE-SERVER_PACKAGE_NAME perigee-server)
set(CPACK_DEBIAN_PERIGEE-SERVER_PACKAGE_DEPENDS ${same_data})
set(CPACK_DEBIAN_PERIGEE-SERVER_PACKAGE_CONTROL_EXTRA ${here}/debian/postinst ${here}/debian/prerm
    ${here}/debian/postrm)
set(CPACK_DEBIAN_PERIGEE-SERVER_DESCRIPTION
    "The dedicated server, which needs no graphics libraries, and a systemd\nunit for it.")

# The drivers, the fonts and Assimp are opened as the game runs, so no linker lists them.
set(CPACK_DEBIAN_PERIGEE_PACKAGE_NAME perigee)
set(CPACK_DEBIAN_PERIGEE_PACKAGE_DEPENDS "${same_data}, fonts-dejavu-core, libgl1, libegl1")
set(CPACK_DEBIAN_PERIGEE_PACKAGE_RECOMMENDS "libgl1-mesa-dri, libassimp${assimp_major}")
set(CPACK_DEBIAN_PERIGEE_DESCRIPTION
    "A crew keeps a station alive, flies down to an endless planet to gather\nand build, and dives its sea caves by submarine. This is the game, with\nits editor and importers.")
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
