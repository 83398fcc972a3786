# What `cmake --install` puts where, and the Debian package that `cpack -G DEB` makes of it.
include(GNUInstallDirs)
set(data ${CMAKE_INSTALL_DATADIR})
set(made ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB manual_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tools/manpage/*.cpp)
add_executable(make_manual ${manual_sources})
set_target_properties(make_manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${made})
target_include_directories(make_manual PRIVATE ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(make_manual PRIVATE lockstep_cli)
target_compile_definitions(make_manual PRIVATE LOCKSTEP_VERSION="${PROJECT_VERSION}")
add_custom_command(OUTPUT lockstep.1 lockstep.1.gz lockstep.bash _lockstep lockstep.fish
  COMMAND make_manual
  COMMAND gzip -9 --no-name --keep --force lockstep.1
  DEPENDS make_manual
  COMMENT "Writing the manual page and the shells' completions")
add_custom_target(manual ALL DEPENDS lockstep.1.gz)

install(TARGETS lockstep)
install(FILES ${made}/lockstep.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${made}/lockstep.bash DESTINATION ${data}/bash-completion/completions RENAME lockstep)
install(FILES ${made}/_lockstep DESTINATION ${data}/zsh/vendor-completions)
install(FILES ${made}/lockstep.fish DESTINATION ${data}/fish/vendor_completions.d)
install(FILES lockstep.desktop DESTINATION ${data}/applications)
install(FILES lockstep.xml DESTINATION ${data}/mime/packages)
install(FILES lockstep.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
install(FILES lockstep-48.png DESTINATION ${data}/icons/hicolor/48x48/apps RENAME lockstep.png)
install(FILES ../resources/icons/lockstep.png DESTINATION ${data}/icons/hicolor/256x256/apps)
install(FILES copyright ../README.md ../LICENSE DESTINATION ${data}/doc/lockstep)
install(DIRECTORY ../docs DESTINATION ${data}/doc/lockstep)

# dpkg-shlibdeps finds the libraries. It cannot see what Qt loads by name, which the scripts list.
set(list_of_packages ${PROJECT_SOURCE_DIR}/scripts/packages.sh)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list_of_packages})
execute_process(COMMAND bash -c [[. "$0" && echo "${runtime_packages[@]}"]] ${list_of_packages}
  OUTPUT_VARIABLE runtime_packages OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE " " ", " CPACK_DEBIAN_PACKAGE_DEPENDS "${runtime_packages}")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME lockstep)
set(CPACK_PACKAGE_VENDOR "The Lockstep project")
set(CPACK_PACKAGE_CONTACT "The Lockstep project" CACHE STRING "The package's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "learn Linux kernel concurrency from real threads")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"Lockstep animates real threads as they queue on spinlocks, drift from a
per-CPU counter's exact sum, and wait out RCU grace periods, and measures
them at full speed. It also steps through small concurrent programs, and
searches all their interleavings for races.")
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE) # whatever the umask
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
