# What a game's CMakeLists.txt calls (docs/shipping.md). NAME is also the game's `tables.game`.
include(${CMAKE_CURRENT_LIST_DIR}/QuoinLive.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/QuoinPack.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/QuoinShaders.cmake)

# quoin_add_game(NAME SOURCE...) builds the program NAME. A link beside it leads to the folder
# assets/ next to the CMakeLists.txt, so it runs from anywhere and sees each edit at once. The shaders
# there are compiled in, and another link leads to the program that compiles them as they are saved.
function(quoin_add_game name)
    if(QUOIN_LIVE AND NOT TARGET quoin-live) # `quoin run` plays a project's first game.
        quoin_add_live_game(${name} ${ARGN})
        return()
    endif()
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE Quoin::quoin)
    set(assets "${CMAKE_CURRENT_SOURCE_DIR}/assets")
    set(link "${CMAKE_CURRENT_BINARY_DIR}/assets")
    quoin_add_shaders(${name} "${assets}")
    get_target_property(translator Quoin::quoin QUOIN_TRANSLATOR)
    if(NOT CMAKE_CROSSCOMPILING AND NOT translator STREQUAL "${CMAKE_CURRENT_BINARY_DIR}/quoin-shader")
        file(CREATE_LINK "${translator}" "${CMAKE_CURRENT_BINARY_DIR}/quoin-shader" SYMBOLIC)
    endif()
    if(NOT QUOIN_PORT AND NOT assets STREQUAL link)
        # As an expression, the folder gets no subfolder for each configuration.
        set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY
                                                 "$<TARGET_PROPERTY:${name},BINARY_DIR>")
        file(CREATE_LINK "${assets}" "${link}" SYMBOLIC)
    endif()
endfunction()

# quoin_ship_game(NAME) sets up `cmake --install` and `cpack`, and the targets ship-web and
# ship-windows. Call it once, last.
function(quoin_ship_game name)
    if(QUOIN_PORT OR QUOIN_LIVE) # The web and Windows builds pack the game themselves.
        return()
    endif()
    get_target_property(engine Quoin::quoin QUOIN_ENGINE)
    foreach(port IN ITEMS web windows)
        add_custom_target(ship-${port} "${engine}/scripts/${port}" "${CMAKE_CURRENT_SOURCE_DIR}"
                          USES_TERMINAL VERBATIM)
    endforeach()

    install(TARGETS ${name} DESTINATION bin)
    install(DIRECTORY assets/ DESTINATION share/quoin/${name} OPTIONAL)
    # A game that finds this beside its assets gives players only the tools that it asks for.
    file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/.packaged" "This game was packaged for players.\n")
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/.packaged" DESTINATION share/quoin/${name})
    get_target_property(licences Quoin::quoin QUOIN_LICENCES)
    install(FILES ${licences} DESTINATION share/doc/${name}/quoin)

    set(icon applications-games)
    if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/icon.png")
        set(icon ${name})
        install(FILES icon.png DESTINATION share/pixmaps RENAME ${name}.png)
    endif()
    configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/game.desktop.in" ${name}.desktop @ONLY)
    install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${name}.desktop" DESTINATION share/applications)
    quoin_pack(${name} ${name})
endfunction()
