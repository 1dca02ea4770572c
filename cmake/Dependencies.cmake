# The system libraries that the engine links, gathered in the target quoin_dependencies.
# This file is also part of the installed package.
find_package(PkgConfig REQUIRED)
set(QUOIN_PACKAGES sdl2 epoxy cglm jansson expat zlib libzstd libpng libjpeg freetype2 vorbisfile
                   lua5.4 libxxhash)
pkg_check_modules(QUOIN_SYSTEM REQUIRED IMPORTED_TARGET GLOBAL ${QUOIN_PACKAGES})
find_library(QUOIN_CHIPMUNK chipmunk REQUIRED)

add_library(quoin_dependencies INTERFACE IMPORTED GLOBAL)
target_link_libraries(quoin_dependencies INTERFACE PkgConfig::QUOIN_SYSTEM ${QUOIN_CHIPMUNK} m)
