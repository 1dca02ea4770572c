# Programs that time Quoin beside other libraries. `scripts/benchmarks peers` builds and runs them.
function(quoin_peer_program target name)
    add_executable(${target} EXCLUDE_FROM_ALL ${ARGN})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name}
                                               RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    quoin_warnings(${target})
    target_link_libraries(${target} PRIVATE quoin_games quoin_dependencies)
endfunction()

quoin_peer_program(quoin_versus quoin-versus versus.c sdl_scenes.c llvmpipe_scenes.c plain_gl.c)

find_package(blend2d CONFIG QUIET)
if(blend2d_FOUND)
    target_sources(quoin_versus PRIVATE blend2d_scenes.c)
    target_compile_definitions(quoin_versus PRIVATE HAS_BLEND2D)
    target_link_libraries(quoin_versus PRIVATE blend2d::blend2d)
endif()

find_library(QUOIN_LIBTCOD tcod)
if(QUOIN_LIBTCOD)
    quoin_peer_program(quoin_versus_paths quoin-versus-paths versus_paths.c
                       ${PROJECT_SOURCE_DIR}/cli/movingai.c)
    target_include_directories(quoin_versus_paths PRIVATE ${PROJECT_SOURCE_DIR}/cli)
    target_link_libraries(quoin_versus_paths PRIVATE ${QUOIN_LIBTCOD})
endif()
