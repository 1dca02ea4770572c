# The bundled games and benchmarks, which see the public headers only, and the quoin program.
file(GLOB game_folders CONFIGURE_DEPENDS LIST_DIRECTORIES true ${PROJECT_SOURCE_DIR}/games/*)
file(GLOB game_parts CONFIGURE_DEPENDS LIST_DIRECTORIES true ${PROJECT_SOURCE_DIR}/games/*/*)
list(FILTER game_parts EXCLUDE REGEX "(/art|\\.[a-z]+)$") # Those are programs of their own, and files.
quoin_sources(game_sources ${PROJECT_SOURCE_DIR}/games ${game_folders} ${game_parts}
              ${PROJECT_SOURCE_DIR}/bench)
# A bench makes its own animated model.
file(GLOB puppet_sources ${PROJECT_SOURCE_DIR}/tools/puppet*.c ${PROJECT_SOURCE_DIR}/tools/tubes.c)
list(APPEND game_sources ${puppet_sources})
add_library(quoin_games STATIC ${game_sources})
set_target_properties(quoin_games PROPERTIES LINKER_LANGUAGE C)
quoin_warnings(quoin_games)
target_include_directories(quoin_games PUBLIC ${PROJECT_SOURCE_DIR}/games ${PROJECT_SOURCE_DIR}/bench
                                              ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(quoin_games PUBLIC quoin)

# Nothing refers to a compiled shader, so a static library would leave it behind.
add_library(quoin_game_shaders OBJECT)
quoin_add_shaders(quoin_game_shaders ${PROJECT_SOURCE_DIR}/games)
target_sources(quoin_games INTERFACE $<TARGET_OBJECTS:quoin_game_shaders>)
add_dependencies(quoin_games quoin_game_shaders)

quoin_sources(cli_sources ${PROJECT_SOURCE_DIR}/cli)
add_executable(quoin_cli ${cli_sources})
set_target_properties(quoin_cli PROPERTIES OUTPUT_NAME quoin)
quoin_warnings(quoin_cli)
target_link_libraries(quoin_cli PRIVATE quoin_games)
# Where `quoin new` finds its templates and the library when the program is not installed.
set_property(SOURCE ${PROJECT_SOURCE_DIR}/cli/new.c PROPERTY COMPILE_DEFINITIONS
             "QUOIN_SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\""
             "QUOIN_BUILD_FOLDER=\"${PROJECT_BINARY_DIR}\"")

if(QUOIN_PORT)
    file(STRINGS ${PROJECT_SOURCE_DIR}/games/games.def bundled REGEX "^GAME")
    list(TRANSFORM bundled REPLACE "^GAME.(.*).$" "${PROJECT_SOURCE_DIR}/games/\\1")
    quoin_bundle(quoin_cli ${bundled})
endif()

if(NOT QUOIN_PORT)
    add_subdirectory(${PROJECT_SOURCE_DIR}/bench/peers)
endif()
