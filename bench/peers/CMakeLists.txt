# quoin-versus times benches beside other libraries. Only `scripts/benchmarks peers` builds it.
add_executable(quoin_versus EXCLUDE_FROM_ALL versus.c)
set_target_properties(quoin_versus PROPERTIES OUTPUT_NAME quoin-versus
                                              RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
quoin_warnings(quoin_versus)
target_link_libraries(quoin_versus PRIVATE quoin_games)

find_package(blend2d CONFIG QUIET)
if(blend2d_FOUND)
    target_sources(quoin_versus PRIVATE blend2d_scenes.c)
    target_compile_definitions(quoin_versus PRIVATE HAS_BLEND2D)
    target_link_libraries(quoin_versus PRIVATE blend2d::blend2d)
endif()
