# `cmake --install`, `cpack`, and the package that find_package(Quoin) reads.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Quoin)
set(manual_folder ${CMAKE_INSTALL_DATADIR}/doc/quoin)
set(engine_folder ${CMAKE_INSTALL_DATADIR}/quoin/sources/engine)

# Writes QuoinConfig.cmake into `folder`, for a Quoin whose parts are in the places given.
function(quoin_write_package folder library headers modules licences translator engine)
    get_target_property(options quoin INTERFACE_COMPILE_OPTIONS)
    file(READ ${PROJECT_SOURCE_DIR}/cmake/package/QuoinConfig.cmake.in template)
    string(CONFIGURE "${template}" text @ONLY)
    file(GENERATE OUTPUT ${folder}/QuoinConfig.cmake CONTENT "${text}")
    write_basic_package_version_file(${folder}/QuoinConfigVersion.cmake
                                     COMPATIBILITY SameMinorVersion)
endfunction()

get_target_property(translator quoin QUOIN_TRANSLATOR)

# The build folder is a package too, so a game can be made with nothing installed.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS cmake/package/QuoinConfig.cmake.in)
quoin_write_package(${PROJECT_BINARY_DIR} $<TARGET_FILE:quoin> ${PROJECT_SOURCE_DIR}/include
                    ${PROJECT_SOURCE_DIR}/cmake "${quoin_licences}" ${translator}
                    ${PROJECT_SOURCE_DIR})

# The installed package finds everything from its own place, so the whole may be moved.
set(staging ${PROJECT_BINARY_DIR}/to-install)
file(RELATIVE_PATH up /${package_folder} /)
set(prefix "\${CMAKE_CURRENT_LIST_DIR}/${up}")
quoin_write_package(${staging} ${prefix}${CMAKE_INSTALL_LIBDIR}/$<TARGET_FILE_NAME:quoin>
    ${prefix}${CMAKE_INSTALL_INCLUDEDIR} "\${CMAKE_CURRENT_LIST_DIR}"
    "${prefix}${manual_folder}/LICENSE;${prefix}${manual_folder}/Inter-OFL.txt"
    ${prefix}bin/quoin-shader ${prefix}${engine_folder})
file(RELATIVE_PATH pkgconfig_to_prefix /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
list(JOIN QUOIN_PACKAGES " " package_words)
configure_file(packaging/quoin.pc.in ${staging}/quoin.pc @ONLY)

install(TARGETS quoin)
install(PROGRAMS ${translator} DESTINATION bin)
install(DIRECTORY include/quoin TYPE INCLUDE)
install(FILES ${staging}/QuoinConfig.cmake ${staging}/QuoinConfigVersion.cmake
              cmake/Dependencies.cmake DESTINATION ${package_folder})
install(DIRECTORY cmake/package DESTINATION ${package_folder} PATTERN QuoinConfig.cmake.in EXCLUDE)
install(FILES ${staging}/quoin.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
install(FILES ${quoin_licences} CHANGELOG.md DESTINATION ${manual_folder})
install(FILES README.md CONTRIBUTING.md DESTINATION ${manual_folder} OPTIONAL)
install(DIRECTORY docs examples DESTINATION ${manual_folder} PATTERN art EXCLUDE)

# A game for the web or Windows is compiled together with the engine.
install(DIRECTORY cmake include src DESTINATION ${engine_folder})
install(FILES CMakeLists.txt LICENSE DESTINATION ${engine_folder})
install(FILES packaging/Inter-OFL.txt packaging/quoin.svg DESTINATION ${engine_folder}/packaging)
install(PROGRAMS scripts/setup.sh scripts/web scripts/windows DESTINATION ${engine_folder}/scripts)
install(FILES scripts/packages.txt DESTINATION ${engine_folder}/scripts)
install(DIRECTORY scripts/ports DESTINATION ${engine_folder}/scripts)
if(NOT QUOIN_GAMES)
    return()
endif()

# The program looks in ../share/quoin from its own folder, so these two places are fixed.
install(TARGETS quoin_cli DESTINATION bin)
install(DIRECTORY packaging/project DESTINATION share/quoin/sources/packaging)
foreach(folder IN LISTS game_folders)
    if(IS_DIRECTORY ${folder})
        get_filename_component(game ${folder} NAME)
        install(DIRECTORY ${folder}/assets/ DESTINATION share/quoin/${game})
        install(DIRECTORY ${folder} DESTINATION share/quoin/sources/games
                FILES_MATCHING PATTERN "*.[ch]" REGEX "/(art|assets|example_mod)$" EXCLUDE)
    endif()
endforeach()
install(FILES packaging/quoin.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES packaging/quoin.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES packaging/quoin.6 DESTINATION ${CMAKE_INSTALL_MANDIR}/man6)

# The library is static, so building a game takes the -dev package of each library under it.
set(needed_to_link
    libc6-dev pkg-config libsdl2-dev libepoxy-dev libcglm-dev libchipmunk-dev liblua5.4-dev
    libjansson-dev libexpat1-dev zlib1g-dev libzstd-dev libxxhash-dev libpng-dev libjpeg-dev
    libfreetype-dev libvorbis-dev libenet-dev libsodium-dev)
list(JOIN needed_to_link ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1, libegl1, libsndfile1, libgeos-c1v5, cmake, make, gcc, glslang-tools, dpkg-dev, file")
string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", libharfbuzz0b, libfribidi0, libunibreak1, libthai0, libwebsockets17")
set(CPACK_PACKAGE_CONTACT "The Quoin authors")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Five games that can be edited while they are played, rewound and replayed,
and the library, headers and project template for making more.")
quoin_pack(quoin_cli quoin)
