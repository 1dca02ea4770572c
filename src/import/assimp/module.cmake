# Only assimp's headers are used here. Linking it would add 6 MB to every game, so the library is
# loaded when the first OBJ or glTF file is.
file(GLOB assimp_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
if(NOT QUOIN_MODELS)
    set_source_files_properties(${assimp_sources} PROPERTIES HEADER_FILE_ONLY ON)
    return()
endif()

pkg_check_modules(QUOIN_ASSIMP REQUIRED assimp>=5.1)
string(REGEX MATCH "^[0-9]+" assimp_major ${QUOIN_ASSIMP_VERSION})
if(WIN32)
    set(assimp_library libassimp-${assimp_major}.dll)
elseif(APPLE)
    set(assimp_library ${QUOIN_ASSIMP_LIBDIR}/libassimp.${assimp_major}.dylib)
else()
    set(assimp_library libassimp.so.${assimp_major})
endif()
target_include_directories(quoin SYSTEM PRIVATE ${QUOIN_ASSIMP_INCLUDE_DIRS})
set_property(SOURCE ${assimp_sources} ${PROJECT_SOURCE_DIR}/src/import/model/model.c APPEND PROPERTY
             COMPILE_DEFINITIONS "QN_ASSIMP_LIBRARY=\"${assimp_library}\"")

# AddressSanitizer can follow assimp's exceptions only if the C++ library is there from the start.
if("${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_RELEASE}" MATCHES "-fsanitize=address")
    target_link_libraries(quoin INTERFACE -Wl,--push-state,--no-as-needed,-lstdc++,--pop-state)
endif()
