# Run by cpack. A tarball cannot ask for other packages, so it carries the libraries that a desktop
# is likely to lack. SDL2, and what graphics and sound drivers also load, must be the system's own.
cmake_minimum_required(VERSION 3.21)
if(CPACK_GENERATOR MATCHES "^(DEB|RPM)$" OR NOT CMAKE_HOST_SYSTEM_NAME STREQUAL Linux)
    return()
endif()
set(root "${CPACK_TEMPORARY_DIRECTORY}")
set(name ${CPACK_QUOIN_PROGRAM})

# Debian keeps each package's licence in a known place. Elsewhere it is the packer's to add.
function(carry_licence library)
    get_filename_component(file "${library}" NAME)
    execute_process(COMMAND dpkg-query --search "*/${file}" OUTPUT_VARIABLE owner ERROR_QUIET)
    string(REGEX MATCH "^[^:]+" package "${owner}")
    if(package AND EXISTS /usr/share/doc/${package}/copyright)
        file(COPY /usr/share/doc/${package}/copyright
             DESTINATION "${root}/share/doc/${name}/${package}")
    else()
        message(WARNING "The tarball holds ${file}: add its licence before you publish it.")
    endif()
endfunction()

file(GET_RUNTIME_DEPENDENCIES EXECUTABLES "${root}/bin/${name}" RESOLVED_DEPENDENCIES_VAR libraries
     PRE_INCLUDE_REGEXES "^lib(cglm|chipmunk|epoxy|jansson|jpeg|lua|vorbisfile|xxhash)"
     PRE_EXCLUDE_REGEXES ".")
foreach(library IN LISTS libraries)
    file(COPY "${library}" DESTINATION "${root}/lib/${name}" FOLLOW_SYMLINK_CHAIN)
    carry_licence("${library}")
endforeach()

file(WRITE "${root}/README.txt" "To play, run bin/${name}.\n\n"
     "It needs SDL2 from your system: libsdl2-2.0-0 on Debian and Ubuntu, SDL2 on Fedora.\n")
