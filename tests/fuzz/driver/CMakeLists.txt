# The fuzz build: a libFuzzer program fuzz_NAME for each line of targets.def.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
set(tests ${PROJECT_SOURCE_DIR}/tests)

quoin_sources(targets ${tests}/fuzz)
list(FILTER targets EXCLUDE REGEX "/test_[^/]*$")
add_library(quoin_fuzz_targets STATIC ${targets} ${tests}/support/support.c ${tests}/maps/kit.c
                                      ${tests}/sim/lodge.c ${tests}/sim/toy.c ${tests}/match/arena.c
                                      ${PROJECT_SOURCE_DIR}/cli/movingai.c)
quoin_warnings(quoin_fuzz_targets)
target_include_directories(quoin_fuzz_targets PUBLIC ${tests} ${PROJECT_SOURCE_DIR}/src
                                                     ${PROJECT_SOURCE_DIR}/cli)
target_compile_definitions(quoin_fuzz_targets PRIVATE _XOPEN_SOURCE=700
                           SOURCE_DIR="${PROJECT_SOURCE_DIR}" BUILD_DIR="${PROJECT_BINARY_DIR}")
target_link_libraries(quoin_fuzz_targets PUBLIC quoin_games quoin_dependencies PkgConfig::CMOCKA)

# No target renders, so the code that is slowest to compile is left plain.
file(GLOB_RECURSE unused ${PROJECT_SOURCE_DIR}/src/render/cpu/*.c ${PROJECT_SOURCE_DIR}/src/ui/*.c
     ${PROJECT_SOURCE_DIR}/src/render/gl/*.c ${PROJECT_SOURCE_DIR}/src/editor/*.c
     ${PROJECT_SOURCE_DIR}/bench/*.c)
set_property(SOURCE ${unused} TARGET_DIRECTORY quoin quoin_games APPEND PROPERTY
             COMPILE_OPTIONS -O0 -fno-sanitize=all)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tests}/fuzz/targets.def)
file(STRINGS ${tests}/fuzz/targets.def lines REGEX "^FUZZ\\(")
foreach(line IN LISTS lines)
    string(REGEX REPLACE "FUZZ\\((.*)\\)" "fuzz_\\1" name ${line})
    add_executable(${name} entry.c)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_compile_definitions(${name} PRIVATE FUZZ_TARGET=${name})
    target_link_libraries(${name} PRIVATE quoin_fuzz_targets -fsanitize=fuzzer)
endforeach()
