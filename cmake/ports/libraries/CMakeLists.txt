# Builds the engine's libraries from source, for a system that has no packages of them.
#
# Their own build systems spend minutes probing a cross compiler, and there are only two targets,
# so each recipe here states the answers and names the sources.
cmake_minimum_required(VERSION 3.24)
project(QuoinLibraries LANGUAGES C)

# The engine's promise of equal replays covers the arithmetic of Lua and Chipmunk.
add_compile_options(-O2 -w -ffp-contract=off -ffunction-sections -fdata-sections)
add_compile_definitions(NDEBUG)

include(fetch.cmake)

# library(NAME SOURCES glob... [EXCEPT regex] [PUBLIC folder...] [PRIVATE folder...]
#         [DEFINE macro...] [LINK library...])
# Paths start at the library's source folder. Generated headers go into ${PROJECT_BINARY_DIR}/NAME.
function(library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" EXCEPT "SOURCES;PUBLIC;PRIVATE;DEFINE;LINK")
    foreach(paths arg_SOURCES arg_PUBLIC arg_PRIVATE)
        list(TRANSFORM ${paths} PREPEND ${${name}_SOURCE_DIR}/)
    endforeach()
    file(GLOB files ${arg_SOURCES})
    if(arg_EXCEPT)
        list(FILTER files EXCLUDE REGEX "/(${arg_EXCEPT})\\.c$")
    endif()
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${name})
    add_library(${name} STATIC ${files})
    target_include_directories(${name} PUBLIC ${PROJECT_BINARY_DIR}/${name} ${arg_PUBLIC}
                                       PRIVATE ${arg_PRIVATE})
    target_compile_definitions(${name} PRIVATE ${arg_DEFINE})
    target_link_libraries(${name} PUBLIC ${arg_LINK})
endfunction()

# edit_source(NAME FILE OLD NEW) has the library NAME compile a copy of FILE, with one passage changed.
function(edit_source name file old new)
    set(original ${${name}_SOURCE_DIR}/${file})
    file(READ ${original} text)
    string(REPLACE "${old}" "${new}" edited "${text}")
    if(edited STREQUAL text)
        message(FATAL_ERROR "${original} does not hold \"${old}\"")
    endif()
    set(copy ${PROJECT_BINARY_DIR}/edited/${name}/${file})
    file(WRITE ${copy}.new "${edited}")
    file(COPY_FILE ${copy}.new ${copy} ONLY_IF_DIFFERENT)
    cmake_path(GET original PARENT_PATH folder)
    set_source_files_properties(${original} PROPERTIES HEADER_FILE_ONLY ON)
    set_source_files_properties(${copy} PROPERTIES INCLUDE_DIRECTORIES ${folder})
    target_sources(${name} PRIVATE ${copy})
endfunction()

include(sdl.cmake)
include(formats.cmake)
include(network.cmake)
foreach(extra IN LISTS QUOIN_EXTRAS)
    include(${extra}.cmake)
endforeach()
if(WIN32)
    include(epoxy.cmake)
endif()

library(lua SOURCES src/*.c EXCEPT "lua|luac" PUBLIC src)
library(chipmunk SOURCES src/*.c EXCEPT cpHastySpace PUBLIC include)
library(xxhash SOURCES xxhash.c PUBLIC .)
add_library(cglm INTERFACE)
target_include_directories(cglm INTERFACE ${cglm_SOURCE_DIR}/include)

get_directory_property(libraries BUILDSYSTEM_TARGETS)
if(EMSCRIPTEN)
    include(small.cmake)
endif()
add_library(all_libraries INTERFACE)
target_link_libraries(all_libraries INTERFACE ${libraries})
export(TARGETS all_libraries ${libraries} ${variants} NAMESPACE QuoinLibraries:: FILE libraries.cmake)
