# The examples, and the programs that generate each game's art and sound.
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.c)
foreach(source IN LISTS examples)
    get_filename_component(name ${source} NAME_WE)
    add_executable(example_${name} ${source})
    set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name}
                                                     RUNTIME_OUTPUT_DIRECTORY examples)
    quoin_warnings(example_${name})
    target_link_libraries(example_${name} PRIVATE quoin)
endforeach()
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/examples)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/examples/assets ${PROJECT_BINARY_DIR}/examples/assets SYMBOLIC)

pkg_check_modules(QUOIN_ENCODER REQUIRED IMPORTED_TARGET vorbisenc vorbis ogg libpng)
quoin_sources(toolkit_sources ${PROJECT_SOURCE_DIR}/tools)
if(toolkit_sources)
    add_library(quoin_toolkit STATIC EXCLUDE_FROM_ALL ${toolkit_sources})
    quoin_warnings(quoin_toolkit)
    target_include_directories(quoin_toolkit PUBLIC ${PROJECT_SOURCE_DIR}/tools)
    target_link_libraries(quoin_toolkit PUBLIC quoin PkgConfig::QUOIN_ENCODER)
endif()

# `cmake --build build --target art_GAME` writes games/GAME/assets from games/GAME/art/*.c.
# art_examples does the same for examples/.
foreach(folder IN LISTS game_folders ITEMS ${PROJECT_SOURCE_DIR}/examples)
    get_filename_component(game ${folder} NAME)
    quoin_sources(art_sources ${folder}/art)
    if(art_sources)
        add_executable(artist_${game} EXCLUDE_FROM_ALL ${art_sources})
        quoin_warnings(artist_${game})
        target_link_libraries(artist_${game} PRIVATE quoin_toolkit)
        add_custom_target(art_${game} artist_${game} ${folder}/assets USES_TERMINAL)
    endif()
endforeach()
