# The system libraries that the engine links, gathered in the target quoin_dependencies.
# This file is also part of the installed package.
find_package(PkgConfig REQUIRED)
set(QUOIN_PACKAGES "")
set(quoin_lacking "")

# quoin_need(LEAST[<LIMIT] NAME...) takes the first of a library's pkg-config names whose version
# is in that range. If there is none, it notes what is wrong.
function(quoin_need versions first_name)
    string(REPLACE "<" ";" range "${versions}<99999")
    list(GET range 0 least)
    list(GET range 1 limit)
    set(found "none is installed")
    foreach(name IN ITEMS ${first_name} ${ARGN})
        unset(quoin_probe_FOUND CACHE)
        pkg_check_modules(quoin_probe QUIET ${name})
        if(NOT quoin_probe_FOUND)
            continue()
        elseif(quoin_probe_VERSION VERSION_GREATER_EQUAL least AND quoin_probe_VERSION VERSION_LESS limit)
            set(QUOIN_PACKAGES ${QUOIN_PACKAGES} ${name} PARENT_SCOPE)
            return()
        endif()
        set(found "${quoin_probe_VERSION} is installed")
    endforeach()
    set(needed "${least} or later")
    if(versions MATCHES "<")
        set(needed ${least})
    endif()
    set(quoin_lacking "${quoin_lacking}  ${first_name} ${needed}: ${found}\n" PARENT_SCOPE)
endfunction()

if(APPLE) # Homebrew keeps an older Lua out of the usual places.
    list(APPEND CMAKE_PREFIX_PATH /opt/homebrew/opt/lua@5.4 /usr/local/opt/lua@5.4)
endif()
quoin_need(2.26 sdl2)
quoin_need(1.5 epoxy)
quoin_need(0.8 cglm)
quoin_need(2.13 jansson)
quoin_need(2.2 expat)
quoin_need(1.2 zlib)
quoin_need(1.4 libzstd)
quoin_need(1.6 libpng)
quoin_need(2.0 libjpeg)
quoin_need(23 freetype2) # FreeType 2.10.
quoin_need(1.3 vorbisfile)
quoin_need(5.4<5.5 lua5.4 lua-5.4 lua54 lua)
quoin_need(0.8 libxxhash)
quoin_need(1.3.13 libenet)
quoin_need(1.0.18 libsodium)

find_library(QUOIN_CHIPMUNK chipmunk)
find_path(QUOIN_CHIPMUNK_HEADERS chipmunk/chipmunk_structs.h)
if(NOT QUOIN_CHIPMUNK OR NOT QUOIN_CHIPMUNK_HEADERS)
    string(APPEND quoin_lacking "  chipmunk 7.0 or later: none is installed\n")
endif()
if(quoin_lacking)
    message(FATAL_ERROR "Quoin needs these libraries, with their headers:\n${quoin_lacking}"
                        "Its scripts/setup.sh installs those that this system offers.")
endif()

pkg_check_modules(QUOIN_SYSTEM REQUIRED IMPORTED_TARGET GLOBAL ${QUOIN_PACKAGES})
add_library(quoin_dependencies INTERFACE IMPORTED GLOBAL)
target_include_directories(quoin_dependencies INTERFACE ${QUOIN_CHIPMUNK_HEADERS})
target_link_libraries(quoin_dependencies INTERFACE PkgConfig::QUOIN_SYSTEM ${QUOIN_CHIPMUNK} m)
# A game does not load a library that it never calls, such as Chipmunk. Only some compilers see to
# that by themselves.
target_link_options(quoin_dependencies INTERFACE
                    LINKER:$<IF:$<PLATFORM_ID:Darwin>,-dead_strip_dylibs,--as-needed>)
