# Builds the game in the folder GAME for the web or Windows, with its CMakeLists.txt as it is.
# Its find_package(Quoin), or its own FetchContent, gets the engine that this file is part of.
cmake_minimum_required(VERSION 3.24)
project(QuoinGame LANGUAGES C)

# Large libraries go only into a game whose assets need them.
file(GLOB fallback_fonts CONFIGURE_DEPENDS ${GAME}/assets/fonts/fallback/*)
file(GLOB_RECURSE packed_sounds CONFIGURE_DEPENDS ${GAME}/assets/*.[Ff][Ll][Aa][Cc]
     ${GAME}/assets/*.[Mm][Pp]3 ${GAME}/assets/*.[Oo][Pp][Uu][Ss])
set(QUOIN_EXTRAS "")
if(fallback_fonts)
    list(APPEND QUOIN_EXTRAS shaping)
endif()
if(packed_sounds)
    list(APPEND QUOIN_EXTRAS sound)
endif()

include(FetchContent)
get_filename_component(engine ${CMAKE_CURRENT_SOURCE_DIR}/../../.. ABSOLUTE)
FetchContent_Declare(Quoin SOURCE_DIR ${engine} OVERRIDE_FIND_PACKAGE)
FetchContent_MakeAvailable(Quoin)
add_subdirectory(${GAME} game EXCLUDE_FROM_ALL)
if(EMSCRIPTEN)
    include(../Parts.cmake)
    quoin_leave_out_unused_parts(${GAME})
endif()

# The game is the first program that its CMakeLists.txt defines.
get_directory_property(targets DIRECTORY ${GAME} BUILDSYSTEM_TARGETS)
foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL EXECUTABLE)
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL OFF)
        quoin_bundle(${target} ${GAME})
        return()
    endif()
endforeach()
message(FATAL_ERROR "${GAME}/CMakeLists.txt defines no program")
