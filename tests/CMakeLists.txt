# Each tests/AREA/test_NAME.c is one cmocka program: target test_AREA_NAME, test AREA/NAME.
# Other C files under tests/ are helpers that every test may call.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_package(Threads REQUIRED)

file(GLOB programs CONFIGURE_DEPENDS */test_*.c)
file(GLOB helpers CONFIGURE_DEPENDS */*.c)
list(FILTER helpers EXCLUDE REGEX "/test_[^/]*$")

add_library(quoin_test_support STATIC ${helpers} ${PROJECT_SOURCE_DIR}/cli/movingai.c)
quoin_warnings(quoin_test_support)
target_include_directories(quoin_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}
                           ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/cli)
target_compile_definitions(quoin_test_support PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(quoin_test_support PUBLIC quoin_games quoin_dependencies PkgConfig::CMOCKA
                                                Threads::Threads)
set_source_files_properties(support/support.c PROPERTIES COMPILE_DEFINITIONS
    "SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";BUILD_DIR=\"${PROJECT_BINARY_DIR}\"")

foreach(source IN LISTS programs)
    string(REGEX REPLACE ".*/([^/]+)/test_([^/]+)\\.c$" "\\1/\\2" name ${source})
    string(REPLACE "/" "_" target test_${name})
    add_executable(${target} ${source})
    quoin_warnings(${target})
    target_link_libraries(${target} PRIVATE quoin_test_support)
    add_test(NAME ${name} COMMAND ${target})
    # The leak checker's guess at a driver's thread-local memory can be wrong, and crash it.
    set_property(TEST ${name} PROPERTY ENVIRONMENT "ASAN_OPTIONS=intercept_tls_get_addr=0"
        "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/system_leaks.txt:print_suppressions=0"
        "TSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/system_races.txt")
endforeach()

add_executable(udp_proxy support/proxy/main.c)
quoin_warnings(udp_proxy)
target_link_libraries(udp_proxy PRIVATE quoin_test_support)
add_executable(relay_load EXCLUDE_FROM_ALL net/load/main.c)
quoin_warnings(relay_load)
target_link_libraries(relay_load PRIVATE quoin_test_support)
add_dependencies(relay_load quoin_cli)

target_link_libraries(test_audio_synth PRIVATE quoin_toolkit)
target_link_libraries(test_tools_paint PRIVATE quoin_toolkit)
target_link_options(test_language_screens PRIVATE LINKER:--wrap=qn_typeset)
add_dependencies(test_examples_games example_blocks example_coins example_dungeon example_puzzle)
add_dependencies(test_check_games example_coins example_dungeon example_puzzle)

# Programs that were written for the last release see only the public headers, as a user's do.
foreach(name IN ITEMS coins cube dungeon gallery puzzle starter)
    file(GLOB sources released/programs/${name}*.c)
    add_executable(released_${name} ${sources})
    quoin_warnings(released_${name})
    target_link_libraries(released_${name} PRIVATE quoin)
    add_dependencies(test_released_programs released_${name})
endforeach()

# These run compilers and not the engine, so a sanitizer has nothing to add.
if(CMAKE_C_FLAGS_RELEASE MATCHES -fsanitize OR NOT QUOIN_INSTALL OR CMAKE_CROSSCOMPILING)
    set_tests_properties(manual/install manual/headers manual/snippets manual/api
                         PROPERTIES DISABLED ON)
endif()
# This one builds a game against the library, and crashes it on purpose.
if(CMAKE_C_FLAGS_RELEASE MATCHES -fsanitize OR NOT QUOIN_INSTALL OR CMAKE_CROSSCOMPILING
   OR NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    set_tests_properties(live/run PROPERTIES DISABLED ON)
endif()

quoin_add_shaders(test_shader_effects ${CMAKE_CURRENT_SOURCE_DIR}/shader/effects)
add_library(quoin_test_shaders OBJECT)
quoin_add_shaders(quoin_test_shaders ${CMAKE_CURRENT_SOURCE_DIR}/shader/parts)
foreach(name IN ITEMS canvas files materials)
    target_link_libraries(test_shader_${name} PRIVATE quoin_test_shaders)
endforeach()
